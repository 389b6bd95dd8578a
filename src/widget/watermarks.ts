type Watermark = 'shown' | 'reported' | 'told';

/**
 * The highest sequence numbers that this page has shown and reported in each conversation. They keep a redraw from
 * speaking an entry, or calling `onToolResult`, a second time.
 */
export class Watermarks {
  readonly #byEpoch = new Map<string, Record<Watermark, number>>();
  #current = { shown: Infinity, reported: Infinity, told: Infinity };
  /**
   * When the page first caught up, by the server's clock, which sequence numbers follow. Anything earlier is history.
   */
  #openedAt = Infinity;

  /** What the stream's `reports` and `news` parameters take. */
  since(mark: Watermark): string {
    return this.#current[mark] === Infinity ? 'new' : String(this.#current[mark]);
  }

  select(epoch: string): void {
    this.#current = this.#byEpoch.get(epoch) ?? {
      shown: this.#openedAt,
      reported: this.#openedAt,
      told: this.#openedAt,
    };
    this.#byEpoch.set(epoch, this.#current);
  }

  /** Makes all that follows `seq` count as new. A store restored from a backup may be behind the watermarks. */
  caughtUp(seq: number, now: number): void {
    this.#openedAt = Math.min(this.#openedAt, now);
    for (const mark of ['shown', 'reported', 'told'] as const) this.#current[mark] = Math.min(this.#current[mark], seq);
  }

  /** Raises the watermark to `seq`. Returns false if it was already there or higher. */
  advance(mark: Watermark, seq: number): boolean {
    if (seq <= this.#current[mark]) return false;
    this.#current[mark] = seq;
    return true;
  }
}
