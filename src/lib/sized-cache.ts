/** Keeps the most recently used values whose sizes fit a total, each until it has been unused for `maxIdleMs`. */
export class SizedCache<T> {
  /** The least recently used comes first. */
  readonly #entries = new Map<string, { value: T; size: number; usedAt: number }>();
  readonly #maxSize: number;
  readonly #maxIdleMs: number;
  #size = 0;

  constructor(maxSize: number, maxIdleMs: number) {
    this.#maxSize = maxSize;
    this.#maxIdleMs = maxIdleMs;
  }

  get(key: string): T | undefined {
    this.#evict();
    const entry = this.#entries.get(key);
    if (entry) this.set(key, entry.value, entry.size);
    return entry?.value;
  }

  set(key: string, value: T, size: number): void {
    this.delete(key);
    if (size > this.#maxSize) return;
    this.#entries.set(key, { value, size, usedAt: performance.now() });
    this.#size += size;
    this.#evict();
  }

  delete(key: string): void {
    this.#size -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }

  #evict(): void {
    const oldest = performance.now() - this.#maxIdleMs;
    for (const [key, { usedAt }] of this.#entries) {
      if (this.#size <= this.#maxSize && usedAt >= oldest) return;
      this.delete(key);
    }
  }
}
