const MAX_HELD_BYTES = 64 * 1024 * 1024;

interface Reader {
  chunks: Buffer[];
  cut(): void;
}

/** The readers on this replica whose sockets are full. It bounds the bytes that are held for all of them together. */
export class WaitingReaders {
  readonly #maxBytes: number;
  /** The one that has taken nothing for longest comes first. */
  readonly #readers = new Set<Reader>();
  /** Streams share chunks, and a shared one takes its memory once. */
  readonly #holders = new Map<Buffer, number>();
  #bytes = 0;

  constructor(maxBytes = MAX_HELD_BYTES) {
    this.#maxBytes = maxBytes;
  }

  /** Counts a reader until the result is disposed of. To make room, it cuts those that have waited longest. */
  add(reader: Reader): Disposable {
    this.#readers.add(reader);
    this.#count(reader, 1);
    for (const oldest of this.#readers) {
      if (this.#bytes <= this.#maxBytes || oldest === reader) break;
      this.#remove(oldest);
      oldest.cut();
    }
    return { [Symbol.dispose]: () => this.#remove(reader) };
  }

  #remove(reader: Reader): void {
    if (this.#readers.delete(reader)) this.#count(reader, -1);
  }

  #count({ chunks }: Reader, change: 1 | -1): void {
    for (const chunk of chunks) {
      const before = this.#holders.get(chunk) ?? 0;
      const after = before + change;
      if (after > 0) this.#holders.set(chunk, after);
      else this.#holders.delete(chunk);
      if (before === 0 || after === 0) this.#bytes += change * chunk.length;
    }
  }
}
