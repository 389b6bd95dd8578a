import { element, icon } from './dom.ts';
import type { Panel } from './panel.ts';

/** How much of an entry must show for it to count as seen. */
const GLIMPSE_PX = 32;

/** The button that offers entries which arrived below what the visitor can see. */
export class NewBelowButton {
  readonly #scroller: HTMLElement;
  readonly #button: HTMLElement;
  #unseen: HTMLElement[] = [];

  constructor({ scroller, labels }: Panel, onPress: (entry: HTMLElement) => void) {
    const label = labels.bind(element('span', {}), { text: 'newBelow' });
    this.#scroller = scroller;
    this.#button = element(
      'button',
      { class: 'cc-pill', part: 'marker', hidden: '' },
      icon('M12 5v14M6 13l6 6 6-6'),
      label,
    );
    this.#button.onclick = (): void => this.#unseen[0] && onPress(this.#unseen[0]);
    scroller.after(element('div', { class: 'cc-new-below' }, this.#button));
    scroller.addEventListener('scroll', () => this.update());
  }

  /** Forgets the entries that have come into view, and offers those of `added` that have not. */
  update(added: HTMLElement[] = []): void {
    const scroller = this.#scroller;
    this.#unseen = [...new Set([...this.#unseen, ...added])].filter(
      ({ offsetTop, offsetHeight }) =>
        offsetTop + Math.min(GLIMPSE_PX, offsetHeight) > scroller.scrollTop + scroller.clientHeight,
    );
    this.#button.hidden = this.#unseen.length === 0;
  }
}
