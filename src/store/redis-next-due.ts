/** Remembers when the earliest job falls due, so that an idle replica need not ask Redis at every poll. */
export class NextDue {
  readonly #read: () => Promise<number>;
  #dueAt = Infinity;
  #readAt = -Infinity;

  constructor(read: () => Promise<number>) {
    this.#read = read;
  }

  /** Call it after anything that may have scheduled a job. A claim needs no call, since it only postpones jobs. */
  forget(): void {
    this.#readAt = -Infinity;
  }

  async hasCome(now: number, maxAgeMs: number): Promise<boolean> {
    if (now < this.#dueAt && performance.now() - this.#readAt < maxAgeMs) return false;
    // Set before the read, so that a `forget` during it still counts.
    this.#readAt = performance.now();
    try {
      this.#dueAt = await this.#read();
    } catch (error) {
      this.forget();
      throw error;
    }
    return this.#dueAt <= now;
  }
}
