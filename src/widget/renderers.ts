import type { Answer, UiRenderer } from './api.ts';
import { runCallback } from './callbacks.ts';
import type { StreamEvents } from './connection.ts';
import { element } from './dom.ts';
import type { Requests } from './requests.ts';

/**
 * The nodes that the host's `uiRenderers` return. They stay in the host's DOM, with its styles, and show through each
 * entry's slot.
 */
export class Renderers {
  readonly #drawn = new Map<number, HTMLElement | undefined>();
  readonly #answered = new Set<number>();
  /** The sequence number of the call that each place shows. */
  readonly #calls = new Map<number, number>();
  #host: HTMLElement | undefined;

  moveTo(host: HTMLElement): void {
    this.#host = host;
    // A page restored from a snapshot of its HTML, as Turbo does, holds copies of these nodes that have no listeners.
    for (const copy of host.querySelectorAll(':scope > [slot^="cuecard-"]')) copy.remove();
    for (const wrapper of this.#drawn.values()) if (wrapper) host.append(wrapper);
  }

  /** A result is final, so however often it is sent it is drawn once, and once more with its answer. */
  draw(
    { at: place, seq, result, call, answer }: StreamEvents['output'],
    renderer: UiRenderer | undefined,
    requests: Requests,
  ): void {
    this.showsCall(place, seq);
    if (answer ? this.#answered.has(place) : this.#drawn.has(place)) return;
    const request = (action: Answer['action'], value?: unknown): Promise<Answer> =>
      call ? requests.answer(call, action, value) : Promise.reject(new Error('This card takes no answer.'));
    const context = {
      answer,
      requestSubmit: (value: unknown) => request('submit', value),
      requestCancel: () => request('cancel'),
    };
    const node = runCallback('A renderer', () => renderer?.(result, context));
    this.remove(place);
    if (answer) this.#answered.add(place);
    const usable = typeof node === 'string' || node instanceof Node;
    const wrapper = usable
      ? runCallback('A renderer', () => element('div', { slot: `cuecard-${place}` }, node))
      : undefined;
    this.#drawn.set(place, wrapper);
    if (wrapper) this.#host?.append(wrapper);
  }

  /** Removes a place's node if another call has taken that place. */
  showsCall(place: number, seq: number): void {
    if (this.#calls.get(place) !== seq) this.remove(place);
    this.#calls.set(place, seq);
  }

  fills(place: number): boolean {
    return this.#drawn.get(place) !== undefined;
  }

  remove(place: number): void {
    this.#drawn.get(place)?.remove();
    this.#drawn.delete(place);
    this.#answered.delete(place);
  }
}
