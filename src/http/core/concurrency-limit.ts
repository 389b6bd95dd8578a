import { type Limits, tooMany } from '../../config/limits.ts';

/** Bounds how many of something, such as streams, one conversation has open on this replica. */
export class ConcurrencyLimit {
  readonly #open = new Map<string, number>();
  readonly #limit: number;
  readonly #refusal: () => Error;

  constructor(limits: Limits, limit: keyof Limits, what: string) {
    this.#limit = limits[limit];
    this.#refusal = (): Error => tooMany(limits, limit, what, 1);
  }

  acquire(conversation: string): Disposable {
    if (this.#open.get(conversation) === this.#limit) throw this.#refusal();
    this.#count(conversation, 1);
    return { [Symbol.dispose]: (): void => this.#count(conversation, -1) };
  }

  #count(conversation: string, change: number): void {
    const open = (this.#open.get(conversation) ?? 0) + change;
    if (open > 0) this.#open.set(conversation, open);
    else this.#open.delete(conversation);
  }
}
