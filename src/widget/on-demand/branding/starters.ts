import { element } from '../../dom.ts';
import type { Panel } from '../../panel.ts';

/** Buttons that each send a first message. The conversation itself says whether the visitor has written, in any tab. */
export class Starters {
  readonly #panel: Panel;
  readonly #send: (text: string) => Promise<void>;
  readonly #node = element('div', { class: 'cc-starters', part: 'starters', hidden: '' });
  readonly #failure = element('p', { class: 'cc-failure', part: 'failure', role: 'alert' });
  readonly #observer = new MutationObserver(() => this.#update());
  #texts: readonly string[] = [];
  /** From a tap until it fails, or the conversation is left. */
  #tapped = false;

  constructor(panel: Panel, send: (text: string) => Promise<void>) {
    this.#panel = panel;
    this.#send = send;
    panel.labels.bind(this.#failure, { text: 'notSent' });
    ignoreRestOfDoubleClick(this.#node, panel.scroller);
    (panel.scroller.querySelector(':scope > .cc-empty') ?? panel.list).after(this.#node);
  }

  offer(texts: readonly string[]): void {
    if (JSON.stringify(texts) === JSON.stringify(this.#texts)) return;
    this.#texts = texts;
    this.#tapped = false;
    if (texts.length > 0)
      this.#observer.observe(this.#panel.list, { childList: true, attributeFilter: ['data-has-older'] });
    else this.#observer.disconnect();
    this.#update();
    this.#node.replaceChildren(...texts.map((text) => this.#button(text)));
  }

  #button(text: string): HTMLElement {
    const button = element('button', { class: 'cc-starter', part: 'starter', dir: 'auto' }, text);
    button.onclick = ({ detail }): void => void this.#tap(text, detail === 0);
    return button;
  }

  async #tap(text: string, byKeyboard: boolean): Promise<void> {
    if (this.#node.hidden) return;
    const offered = this.#texts;
    // After a touch, focusing the message box would raise a phone's keyboard over the reply.
    if (byKeyboard) this.#panel.frame.querySelector<HTMLElement>('.cc-composer textarea')?.focus();
    this.#tapped = true;
    this.#failure.remove();
    this.#update();
    try {
      await this.#send(text);
    } catch {
      if (offered !== this.#texts) return;
      this.#tapped = false;
      this.#update();
      this.#node.append(this.#failure);
    }
  }

  #update(): void {
    const hasWritten = this.#panel.list.querySelector('[data-role=user]') !== null;
    // A conversation that expires is replaced by an empty one, where the starters are offered again.
    if (hasWritten) this.#tapped = false;
    // The visitor's lines may all be among the entries that have not been fetched.
    const mayHaveWritten = hasWritten || 'hasOlder' in this.#panel.list.dataset;
    const hidden = this.#texts.length === 0 || this.#tapped || mayHaveWritten;
    if (hidden && this.#node.matches(':focus-within')) this.#panel.scroller.focus({ preventScroll: true });
    this.#node.hidden = hidden;
  }
}

/** The starters go at the first click, so a second would select or press whatever has taken their place. */
function ignoreRestOfDoubleClick(starters: HTMLElement, scroller: HTMLElement): void {
  let beganOnStarters = false;
  const onMouse = (event: MouseEvent): void => {
    if (event.detail < 2) beganOnStarters = event.composedPath().includes(starters);
    else if (beganOnStarters) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ['mousedown', 'click'] as const) scroller.addEventListener(type, onMouse, true);
}
