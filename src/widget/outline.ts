import tokensCss from '../views/tokens.css';
import type { AgentOptions } from './api.ts';
import { element, icon, styleSheet } from './dom.ts';
import hostCss from './host.css';
import { Labels } from './labels.ts';
import launcherCss from './launcher.css';
import { placeBubble } from './placement.ts';

export type Shape = 'standard' | 'bubble' | 'popup';

/** What a page shows before the rest has come: the room for a standard widget, or a bubble's button. */
export class Outline {
  readonly css: string;
  /** Holds the launcher, and later the dialog of a bubble or popup. */
  readonly box = element('div', { class: 'cc-theme cc-shell' });
  readonly launcher = element(
    'button',
    { class: 'cc-launcher', part: 'launcher', 'aria-expanded': 'false' },
    icon('M5 5h14a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-7l-4 3v-3H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8 9.5h8M8 12.5h5'),
  );
  // The box keeps the page's direction, so the language goes on a node that is never shown.
  readonly #labels = new Labels(element('div', {}));
  readonly #isBubble: boolean;

  constructor(shape: Shape) {
    this.#isBubble = shape === 'bubble';
    this.css = tokensCss + hostCss + (shape === 'standard' ? '' : launcherCss);
    if (this.#isBubble) this.box.append(this.#labels.bind(this.launcher, { 'aria-label': 'show' }));
  }

  moveTo(host: HTMLElement): void {
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [styleSheet(this.css)];
    root.replaceChildren(this.box);
  }

  place(options: AgentOptions): void {
    this.box.dataset.theme = options.theme;
    if (this.#isBubble) placeBubble(options, this.box, this.launcher);
  }

  translate({ locale }: AgentOptions): void {
    if (this.#isBubble) void this.#labels.setLocale(locale ?? navigator.language);
  }
}
