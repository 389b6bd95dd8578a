import { memory } from './page-state.ts';
import { SharedWatermark } from './shared-watermark.ts';

export interface UnreadHooks {
  /** Whether the visitor has the conversation before them. */
  isInView(): boolean;
  onCount(count: number): void;
}

/** Counts the cards and messages on show that the visitor has seen in no tab. */
export class Unread {
  readonly #list: HTMLElement;
  readonly #hooks: UnreadHooks;
  #conversation: { seen: SharedWatermark; joined: number } | undefined;
  #epoch = '';
  #count = 0;

  constructor(list: HTMLElement, hooks: UnreadHooks) {
    this.#list = list;
    this.#hooks = hooks;
  }

  /** `historyEnd` counts only if the conversation is new to this browser. */
  select(epoch: string, historyEnd: number): void {
    if (epoch === this.#epoch) return;
    const joined = (memory.isDurable ? memory.mark('joined', epoch) : undefined) ?? historyEnd;
    memory.setMark('joined', epoch, joined);
    this.#epoch = epoch;
    this.#conversation = { seen: new SharedWatermark('seen', epoch), joined };
  }

  clear(): void {
    this.#epoch = '';
    this.#conversation = undefined;
    this.update();
  }

  includes(entry: HTMLElement): boolean {
    return Number(entry.dataset.seq) > this.readUpTo;
  }

  update(): void {
    const readUpTo = this.readUpTo;
    const entries = this.#list.querySelectorAll<HTMLElement>(':scope > [data-news]:not([hidden])');
    const unread = [...entries].map(({ dataset }) => Number(dataset.seq)).filter((seq) => seq > readUpTo);
    if (unread.length > 0 && this.#hooks.isInView()) this.#conversation?.seen.advance(Math.max(...unread.splice(0)));
    if (unread.length === this.#count) return;
    this.#count = unread.length;
    this.#hooks.onCount(this.#count);
  }

  get readUpTo(): number {
    return this.#conversation ? Math.max(this.#conversation.joined, this.#conversation.seen.value) : Infinity;
  }
}
