import { element, icon, STOP_ICON } from '../../dom.ts';
import type { LabelKey } from '../../labels.ts';
import type { Panel } from '../../panel.ts';

interface ComposerHooks {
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
  readonly #stop = element('button', { class: 'cc-tool cc-stop-reply', part: 'stop-reply' }, icon(STOP_ICON));
  readonly #field = element('fieldset', { class: 'cc-compose', role: 'none' }, this.#sizer, this.#stop, this.#send);
  readonly #error = element('p', { class: 'cc-composer-error', part: 'failure', role: 'alert' });
  readonly #frame = element('div', { class: 'cc-composer', part: 'composer' }, this.#field);
  readonly #dots = element(
    'div',
    { class: 'cc-replying', part: 'replying', role: 'img' },
    ...Array.from({ length: 3 }, () => element('span', {})),
  );
  #running = false;

  constructor(panel: Panel, hooks: ComposerHooks) {
    const { labels } = panel;
    this.#panel = panel;
    this.#hooks = hooks;
    labels.bind(this.#send, { 'aria-label': 'send', title: 'send' });
    labels.bind(this.#stop, { 'aria-label': 'stopReply', title: 'stopReply' });
    panel.scroller.append(labels.bind(this.#dots, { 'aria-label': 'replying' }));
    panel.bar.before(this.#frame);
    this.prompt('placeholder');
    this.show(false);
    this.#update();

    this.#box.oninput = (): void => {
      hooks.onType();
      this.#update();
    };
    this.#box.onkeydown = (event): void => this.#onKey(event);
    // Keeps the focus in the box, so that a phone's keyboard does not close.
    this.#send.onmousedown = (event): void => event.preventDefault();
    this.#send.onclick = (): void => this.#submit();
    // Stop appears where Send was, so the second click of a double click must not stop the reply.
    this.#stop.onclick = ({ detail }): unknown => detail > 1 || hooks.onStop();
  }

  addButton(button: HTMLElement): void {
    this.#sizer.after(button);
  }

  show(shown: boolean): void {
    this.#frame.hidden = !shown;
    this.#dots.hidden = !shown;
    this.#panel.labels.bind(this.#panel.emptyText, { text: shown ? 'greeting' : 'empty' });
  }

  disable(disabled: boolean): void {
    this.#field.disabled = disabled;
  }

  showTurn(running: boolean): void {
    this.#running = running;
    this.#update();
  }

  /** Sets the placeholder to a label, or to the speech that has been recognised so far. */
  prompt(label: LabelKey, transcript?: string): void {
    this.#panel.labels.bind(this.#box, { 'aria-label': 'message', placeholder: label });
    if (transcript) this.#box.placeholder = transcript;
    this.#sizer.dataset.text = this.#box.value || transcript || '';
  }

  /** Puts unsent text back, ahead of what has been typed since. */
  restore(text: string): void {
    this.#box.value = `${text}\n${this.#box.value}`.trim();
    this.#update();
  }

  /** Shows an error above the box. With no label, removes it. */
  showError(label?: LabelKey): void {
    if (label) this.#frame.prepend(this.#panel.labels.bind(this.#error, { text: label }));
    else this.#error.remove();
  }

  clear(): void {
    this.#box.value = '';
    this.showError();
    this.#update();
  }

  #onKey(event: KeyboardEvent): void {
    const composing = event.isComposing || event.keyCode === IME_KEY;
    // Safari's Escape from a composition must not close the widget.
    if (composing) event.stopPropagation();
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
    // Hiding the focused button would send the keyboard focus out of the widget.
    if (focused?.hidden) (focused === this.#send ? this.#stop : this.#send).focus();
  }
}
