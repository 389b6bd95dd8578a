/** The characters that may be written for a new text before it has earned any, which lets a short one stream smoothly. */
const ALLOWANCE = 64 * 1024;
/** The characters that each arriving character earns. A long text is thus written when it has grown by an eighth. */
const EARNED = 8;
const PAUSE_TICKS = 5;
/**
 * Until the text has doubled, this many pauses cause a write after `PAUSE_TICKS`. Each later one must be
 * twice as long.
 */
const PROMPT_PAUSES = 4;

/**
 * Decides when streamed text is stored. Each write holds the whole text, so writing on every tick would be
 * quadratic.
 */
export class TextPace {
  readonly #lengths = new Map<string, number>();
  #credit = 0;
  #quietTicks = 0;
  #pauses = 0;
  #lengthAtFirstPause = 0;

  arrived(id: string, length: number): void {
    const earlier = this.#lengths.get(id);
    if (earlier === undefined) {
      this.#credit = Math.max(this.#credit, ALLOWANCE);
      this.#pauses = 0;
    }
    this.#lengths.set(id, length);
    this.#credit += EARNED * Math.max(0, length - (earlier ?? 0));
    this.#quietTicks = 0;
  }

  /** Asked once a tick, while texts of this total length wait. True means that they are to be written. */
  tick(length: number): boolean {
    if (length <= this.#credit) {
      this.#credit -= length;
      return true;
    }
    if (length >= 2 * this.#lengthAtFirstPause) this.#pauses = 0;
    if (++this.#quietTicks < PAUSE_TICKS * 2 ** Math.max(0, this.#pauses + 1 - PROMPT_PAUSES)) return false;
    if (this.#pauses++ === 0) this.#lengthAtFirstPause = length;
    return true;
  }
}
