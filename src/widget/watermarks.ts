type Watermark = 'shown' | 'reported';

/**
 * The highest sequence numbers that this page has shown and reported in each conversation. They keep a redraw from
 * speaking an entry, or calling `onToolResult`, a second time.
 */
export class Watermarks {
  readonly #byEpoch = new Map<string, Record<Watermark, number>>();
  #current = { shown: Infinity, reported: Infinity };
  /**
   * When the page first caught up, by the server's clock, which sequence numbers follow. Anything earlier is history.
   */
  #openedAt = Infinity;

  get reported(): number {
    return this.#current.reported;
  }

  select(epoch: string): void {
    this.#current = this.#byEpoch.get(epoch) ?? { shown: this.#openedAt, reported: this.#openedAt };
    this.#byEpoch.set(epoch, this.#current);
  }

  /** Makes all that follows `seq` count as new. A store restored from a backup may be behind the watermarks. */
  caughtUp(seq: number, now: number): void {
    this.#openedAt = Math.min(this.#openedAt, now);
    for (const mark of ['shown', 'reported'] as const) this.#current[mark] = Math.min(this.#current[mark], seq);
  }

  /** Raises the watermark to `seq`. Returns false if it was already there or higher. */
  advance(mark: Watermark, seq: number): boolean {
    if (seq <= this.#current[mark]) return false;
    this.#current[mark] = seq;
    return true;
  }
}
