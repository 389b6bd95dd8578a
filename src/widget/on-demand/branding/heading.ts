import { element } from '../../dom.ts';
import type { Panel } from '../../panel.ts';

/** The logo and title. A bubble or popup has a top already; a standard widget gets one only while it has either. */
export class Heading {
  readonly #top: HTMLElement;
  readonly #ownTitle: HTMLElement | undefined;
  readonly #logo = element('img', { class: 'cc-logo', part: 'logo', alt: '', referrerpolicy: 'no-referrer' });
  #title = '';
  #logoUrl = '';
  #hasLogo = false;

  constructor({ frame }: Panel) {
    const top = frame.querySelector<HTMLElement>('.cc-top');
    this.#top = top ?? element('div', { class: 'cc-top cc-own-top', part: 'top' });
    if (!top) {
      this.#ownTitle = element('span', { part: 'name' });
      this.#top.append(this.#ownTitle);
      frame.prepend(this.#top);
    }
    this.#logo.onerror = (): void => {
      console.warn(`Cuecard: the logo could not be loaded from ${this.#logo.src}.`);
      this.#hasLogo = false;
      this.#draw();
    };
  }

  show(title = '', logoUrl = ''): void {
    this.#title = title;
    if (logoUrl !== this.#logoUrl) {
      this.#logoUrl = logoUrl;
      this.#hasLogo = Boolean(logoUrl);
      if (logoUrl) this.#logo.src = logoUrl;
    }
    this.#draw();
  }

  #draw(): void {
    if (this.#hasLogo) this.#top.prepend(this.#logo);
    else this.#logo.remove();
    if (!this.#ownTitle) return;
    this.#ownTitle.textContent = this.#title;
    this.#top.hidden = !this.#title && !this.#hasLogo;
  }
}
