import { element } from './dom.ts';
import type { Panel } from './panel.ts';

const CONTROLS = ':is(button, input, select, textarea):enabled:not(.cc-replay)';
const ATTRIBUTES = ['disabled', 'data-ended'];

/** Shows that a conversation is over: its controls are disabled, and a line heads the one that takes its place. */
export class EndedState {
  readonly #panel: Panel;
  readonly #line: HTMLElement;
  #disabled: Element[] = [];

  constructor(panel: Panel) {
    this.#panel = panel;
    this.#line = panel.labels.bind(element('p', { class: 'cc-restarted', part: 'restarted' }), { text: 'restarted' });
  }

  disableControls(): void {
    const { list, scroller } = this.#panel;
    // Disabling the focused control would send the keyboard focus out of the widget.
    if (list.matches(':focus-within')) scroller.focus({ preventScroll: true });
    for (const control of list.querySelectorAll(CONTROLS)) {
      for (const name of ATTRIBUTES) control.toggleAttribute(name, true);
      this.#disabled.push(control);
    }
  }

  /** A new token may open the same conversation. */
  enableControls(): void {
    for (const control of this.#disabled.splice(0)) for (const name of ATTRIBUTES) control.removeAttribute(name);
  }

  showRestart(): void {
    this.#panel.scroller.prepend(this.#line);
    this.#panel.announce(this.#line.textContent);
  }

  hideRestart(): void {
    this.#line.remove();
  }
}
