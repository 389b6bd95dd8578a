import { memory } from './page-state.ts';

/** How far the visitor has seen or heard a conversation, in any tab. It never goes down. */
export class SharedWatermark {
  readonly #mark: 'seen' | 'heard';
  readonly #epoch: string;
  #highest = 0;

  constructor(mark: 'seen' | 'heard', epoch: string) {
    this.#mark = mark;
    this.#epoch = epoch;
  }

  get value(): number {
    this.advance(0);
    return this.#highest;
  }

  /** Returns false if it was already at `seq` or higher. */
  advance(seq: number): boolean {
    const stored = memory.mark(this.#mark, this.#epoch) ?? 0;
    const before = Math.max(this.#highest, stored);
    this.#highest = Math.max(before, seq);
    // Also mends a mark that was overwritten by a tab which wrote at the same moment.
    if (this.#highest > stored) memory.setMark(this.#mark, this.#epoch, this.#highest);
    return seq > before;
  }
}
