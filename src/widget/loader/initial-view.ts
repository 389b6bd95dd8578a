import type { AgentOptions } from '../api.ts';
import { element, icon, shadowRootOf, styleSheet } from '../dom.ts';
import { fetchTranslation } from '../translation.ts';
import hostCss from './host.css';
import launcherCss from './launcher.css';
import { placeBubble } from './place-bubble.ts';

export type Shape = 'standard' | 'bubble' | 'popup';

/** A copy of the label `show` in locales/en.ts. Importing it would put all the other labels in widget.js. */
const ENGLISH_NAME = 'Open the conversation';

/** What a page shows before widget-core.js has come: the room for a standard widget, or a bubble's button. */
export class InitialView {
  readonly css: string;
  /** Holds the launcher, and later the dialog of a bubble or popup. */
  readonly box = element('div', { class: 'cc-theme cc-shell' });
  readonly launcher = element(
    'button',
    { class: 'cc-launcher', part: 'launcher', 'aria-expanded': 'false', 'aria-label': ENGLISH_NAME },
    icon('M5 5h14a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-7l-4 3v-3H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8 9.5h8M8 12.5h5'),
  );
  #locale = 'en';
  readonly #isBubble: boolean;

  constructor(shape: Shape) {
    this.#isBubble = shape === 'bubble';
    this.css = hostCss + (shape === 'standard' ? '' : launcherCss);
    if (this.#isBubble) this.box.append(this.launcher);
  }

  moveTo(host: HTMLElement): void {
    const root = shadowRootOf(host);
    root.adoptedStyleSheets = [styleSheet(this.css)];
    root.replaceChildren(this.box);
  }

  place(options: AgentOptions): void {
    this.box.dataset.theme = options.theme;
    if (this.#isBubble) placeBubble(options, this.box, this.launcher);
  }

  /** Names the launcher in the visitor's language, until widget-shell.js takes it over. */
  async translate({ locale = navigator.language }: AgentOptions): Promise<void> {
    if (!this.#isBubble || locale === this.#locale) return;
    this.#locale = locale;
    const translation = await fetchTranslation(locale).catch(() => {});
    const hasUnreadBadge = this.launcher.children.length > 1;
    // widget-shell.js adds the badge, and from then on names the button itself.
    if (locale === this.#locale && !hasUnreadBadge)
      this.launcher.ariaLabel = translation?.strings?.show ?? ENGLISH_NAME;
  }
}
