type Mark = 'shown' | 'reported';

/** How far this page has got in each conversation, so that even a full redraw repeats nothing. */
export class Marks {
  readonly #byEpoch = new Map<string, Record<Mark, number>>();
  #current = { shown: Infinity, reported: Infinity };
  /** By the server's clock, which sequence numbers follow. All before it is history. */
  #openedAt = Infinity;

  get reported(): number {
    return this.#current.reported;
  }

  enter(epoch: string): void {
    this.#current = this.#byEpoch.get(epoch) ?? { shown: this.#openedAt, reported: this.#openedAt };
    this.#byEpoch.set(epoch, this.#current);
  }

  /** Whatever follows `seq` is new, on the first connection as after a store has been restored. */
  caughtUp(seq: number, now: number): void {
    this.#openedAt = Math.min(this.#openedAt, now);
    for (const mark of ['shown', 'reported'] as const) this.#current[mark] = Math.min(this.#current[mark], seq);
  }

  /** Moves the mark, and says whether `seq` was beyond it. */
  pass(mark: Mark, seq: number): boolean {
    if (seq <= this.#current[mark]) return false;
    this.#current[mark] = seq;
    return true;
  }
}
