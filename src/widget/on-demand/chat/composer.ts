import { element, icon } from '../../dom.ts';
import type { Word } from '../../labels.ts';
import type { Panel } from '../../panel.ts';

export interface ComposerHooks {
  onSend(text: string): void;
  onType(): void;
  onStop(): void;
}

/** Safari ends a composition before the Enter that confirms it, which only this key code gives away. */
const IME_KEY = 229;

/** The message box and its buttons. */
export class Composer {
  readonly #panel: Panel;
  readonly #hooks: ComposerHooks;
  readonly #box = element('textarea', { part: 'input', rows: '1', dir: 'auto', enterkeyhint: 'send' });
  /** Holds an unseen copy of the text, which gives the box its height. */
  readonly #sizer = element('div', { class: 'cc-sizer' }, this.#box);
  readonly #send = element('button', { class: 'cc-tool cc-send', part: 'send' }, icon('M12 19V5M6 11l6-6 6 6'));
  readonly #stop = element('button', { class: 'cc-tool cc-halt', part: 'stop-reply' }, icon('M7 7h10v10H7z'));
  readonly #field = element('fieldset', { class: 'cc-compose', role: 'none' }, this.#sizer, this.#stop, this.#send);
  readonly #complaint = element('p', { class: 'cc-complaint', part: 'failure', role: 'alert' });
  readonly #frame = element('div', { class: 'cc-composer', part: 'composer' }, this.#field);
  readonly #dots = element(
    'div',
    { class: 'cc-replying', part: 'replying', role: 'img' },
    ...Array.from({ length: 3 }, () => element('span', {})),
  );
  #running = false;

  constructor(panel: Panel, hooks: ComposerHooks) {
    const { words } = panel;
    this.#panel = panel;
    this.#hooks = hooks;
    words.on(this.#send, { 'aria-label': 'send', title: 'send' });
    words.on(this.#stop, { 'aria-label': 'stopReply', title: 'stopReply' });
    panel.scroller.append(words.on(this.#dots, { 'aria-label': 'replying' }));
    panel.bar.before(this.#frame);
    this.prompt('message');
    this.#update();

    this.#box.oninput = (): void => {
      hooks.onType();
      this.#update();
    };
    this.#box.onkeydown = (event): void => this.#onKey(event);
    // To the page this is no text field, so its one-key shortcuts would fire.
    for (const type of ['keyup', 'keypress']) this.#box.addEventListener(type, (event) => event.stopPropagation());
    // The focus stays in the box, and a phone keeps its keyboard.
    this.#send.onmousedown = (event): void => event.preventDefault();
    this.#send.onclick = (): void => this.#submit();
    // It takes the place of Send, perhaps in the middle of a double click.
    this.#stop.onclick = ({ detail }): unknown => detail > 1 || hooks.onStop();
  }

  addButton(button: HTMLElement): void {
    this.#sizer.after(button);
  }

  show(shown: boolean): void {
    this.#frame.hidden = !shown;
    this.#dots.hidden = !shown;
    this.#panel.words.on(this.#panel.emptyText, { text: shown ? 'greeting' : 'empty' });
  }

  disable(disabled: boolean): void {
    this.#field.disabled = disabled;
  }

  showTurn(running: boolean): void {
    this.#running = running;
    this.#update();
  }

  /** What the empty box says: a word of ours, or what has been heard so far. */
  prompt(word: Word, heard?: string): void {
    this.#panel.words.on(this.#box, { 'aria-label': 'message', placeholder: word });
    if (heard) this.#box.placeholder = heard;
    this.#sizer.dataset.text = this.#box.value || heard || '';
  }

  /** Puts unsent text back, ahead of what has been typed since. */
  restore(text: string): void {
    this.#box.value = `${text}\n${this.#box.value}`.trim();
    this.#update();
  }

  /** Without a word, takes the line away. */
  complain(word?: Word): void {
    if (word) this.#frame.prepend(this.#panel.words.on(this.#complaint, { text: word }));
    else this.#complaint.remove();
  }

  clear(): void {
    this.#box.value = '';
    this.complain();
    this.#update();
  }

  #onKey(event: KeyboardEvent): void {
    const composing = event.isComposing || event.keyCode === IME_KEY;
    if (event.key !== 'Escape' || composing) event.stopPropagation();
    if (event.key !== 'Enter' || event.shiftKey || composing) return;
    event.preventDefault();
    this.#submit();
  }

  #submit(): void {
    const text = this.#box.value.trim();
    if (!text) return;
    this.clear();
    this.#hooks.onSend(text);
  }

  #update(): void {
    const empty = !this.#box.value.trim();
    const focused = [this.#send, this.#stop].find((button) => button.matches(':focus'));
    this.#sizer.dataset.text = this.#box.value;
    this.#dots.classList.toggle('cc-on', this.#running);
    this.#stop.hidden = !this.#running;
    this.#send.hidden = this.#running && empty;
    this.#send.ariaDisabled = String(empty);
    // A button that hides would drop the keyboard out of the widget.
    if (focused?.hidden) (focused === this.#send ? this.#stop : this.#send).focus();
  }
}
