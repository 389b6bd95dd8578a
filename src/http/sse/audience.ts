import { paced } from '../../lib/paced.ts';
import type { Page, Store } from '../../store/store.ts';

const MAX_KEPT_BYTES = 8 * 1024 * 1024;

/** What a stream can share with the others of its conversation during its step. */
export interface Shared {
  read(after: number): Promise<Page | undefined>;
  /** `draw` runs only if no other stream has just drawn under this key. */
  drawOnce<T extends { bytes: number }>(key: string, draw: () => Promise<T>): Promise<T>;
}

/**
 * The streams of one conversation that have work to do. They take their steps one at a time, so that each can use what
 * the last one read and drew, and so that a crowd gets no more of the server than a lone viewer. It lasts only as long
 * as there is work.
 */
export class Audience {
  readonly #store: Store;
  readonly #conversation: string;
  readonly #onIdle: () => void;
  #drawings = new Map<string, { bytes: number }>();
  #keptBytes = 0;
  #lastRead: { after: number; stepsAsked: number; page: Promise<Page | undefined> } | undefined;
  #lastStep: Promise<unknown> | undefined;
  #stepsAsked = 0;

  constructor(store: Store, conversation: string, onIdle: () => void) {
    this.#store = store;
    this.#conversation = conversation;
    this.#onIdle = onIdle;
  }

  step<T>(work: (shared: Shared) => Promise<T>): Promise<T> {
    const number = ++this.#stepsAsked;
    const shared: Shared = {
      read: (after) => this.#read(after, number),
      drawOnce: (key, draw) => this.#drawOnce(key, draw),
    };
    const run = async (): Promise<T> => paced(() => work(shared));
    const step = this.#lastStep?.then(run) ?? run();
    const done = (): void => {
      if (number === this.#stepsAsked) this.#end();
    };
    this.#lastStep = step.then(done, done);
    return step;
  }

  /**
   * A `Map` that once held this audience keeps it alive until the next full garbage collection, through the tables that
   * it has outgrown. Each minor one would copy its cards, and `clear` would only leave one more such table.
   */
  #end(): void {
    this.#drawings = new Map();
    this.#lastRead = undefined;
    this.#onIdle();
  }

  /** A read serves only the steps that were asked for before it began. A later one may be for a newer commit. */
  #read(after: number, step: number): Promise<Page | undefined> {
    if (this.#lastRead?.after !== after || this.#lastRead.stepsAsked < step)
      this.#lastRead = { after, stepsAsked: this.#stepsAsked, page: this.#store.read(this.#conversation, after) };
    return this.#lastRead.page;
  }

  async #drawOnce<T extends { bytes: number }>(key: string, draw: () => Promise<T>): Promise<T> {
    const kept = this.#drawings.get(key);
    if (kept) return kept as T;
    const drawing = await paced(draw);
    for (const [oldKey, { bytes }] of this.#drawings) {
      if (this.#keptBytes + drawing.bytes <= MAX_KEPT_BYTES) break;
      this.#drawings.delete(oldKey);
      this.#keptBytes -= bytes;
    }
    this.#drawings.set(key, drawing);
    this.#keptBytes += drawing.bytes;
    return drawing;
  }
}
