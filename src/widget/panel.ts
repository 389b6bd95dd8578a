import cardCss from '../views/card.css';
import tokensCss from '../views/tokens.css';
import type { ConnectionState } from './connection.ts';
import { element, icon, shadowRootOf, styleSheet } from './dom.ts';
import { rescueFocus } from './focus.ts';
import { Labels } from './labels.ts';
import { runLayoutScript, type ScriptContext } from './on-demand.ts';
import { isolateEvents } from './page-state.ts';
import panelCss from './panel.css';

const MAX_LIVE_LINES = 5;

/** What surrounds the cards: the scrolling area, its empty state, and the bar below. It can move to another host. */
export class Panel {
  readonly frame = element('div', { class: 'cc-theme cc-panel', part: 'panel' });
  readonly labels = new Labels(this.frame);
  readonly list = element('div', { class: 'cc-list' });
  readonly emptyText = this.labels.bind(element('span', {}), { text: 'empty' });
  readonly scroller = element(
    'div',
    { class: 'cc-scroller', part: 'conversation', role: 'region', tabindex: '0' },
    this.list,
    element('div', { class: 'cc-empty', part: 'empty' }, icon('M4 6h16v12H4zM8 10.5h8M8 14h5'), this.emptyText),
  );
  readonly #status = element('p', { class: 'cc-connection', part: 'connection', role: 'status' });
  readonly bar = element('div', { class: 'cc-bar', part: 'bar' }, this.#status);
  /** The live region. It is outside the frame, so that screen readers still announce it while a bubble is closed. */
  readonly live = element('div', { class: 'cc-hidden', 'aria-live': 'polite' });
  readonly #failure = this.labels.bind(element('p', { class: 'cc-failure', part: 'failure', role: 'alert' }), {
    text: 'notSent',
  });
  readonly #styles = new Map<string, CSSStyleSheet>();
  readonly #scripts = new Set<string>();
  readonly #scriptContext: ScriptContext;
  #root: ShadowRoot | undefined;

  constructor(widget: Omit<ScriptContext, 'labels' | 'announce'>, baseCss: string) {
    this.adoptStyle('', baseCss + tokensCss + cardCss + panelCss);
    this.#scriptContext = { ...widget, labels: this.labels, announce: (text) => this.announce(text) };
    this.frame.append(this.labels.bind(this.scroller, { 'aria-label': 'conversation' }), this.bar);
    isolateEvents(this.frame);
    rescueFocus(this.frame, this.scroller);
    this.list.addEventListener('htmx:before:request', () => this.#failure.remove());
    for (const type of ['htmx:error', 'htmx:response:error']) {
      this.list.addEventListener(type, ({ target }) => (target as Element).closest('article')?.append(this.#failure));
    }
  }

  moveTo(host: HTMLElement, content: HTMLElement): void {
    const isNew = host.shadowRoot !== this.#root;
    const root = shadowRootOf(host);
    this.#root = root;
    root.adoptedStyleSheets = [...this.#styles.values()];
    // Inserting a bubble's box again would take the focus, or a click that has begun, from its launcher.
    if (content.parentNode === root) root.append(this.live);
    else root.replaceChildren(content, this.live);
    if (isNew) for (const name of this.#scripts) runLayoutScript(root, name, this.#scriptContext);
    if (this.frame.dataset.status) host.dataset.connection = this.frame.dataset.status;
  }

  showConnection(state: ConnectionState, serverFailed: boolean): void {
    this.#root?.host.setAttribute('data-connection', state);
    this.frame.dataset.status = state;
    this.labels.bind(this.#status, { text: state === 'retrying' && serverFailed ? 'unreadable' : state });
  }

  adoptStyle(name: string, css: string): void {
    this.#styles.set(name, styleSheet(css));
    if (this.#root) this.#root.adoptedStyleSheets = [...this.#styles.values()];
  }

  /** Each connection names a script again, and running it twice on one root would double its listeners. */
  addScript(name: string): void {
    if (this.#root && !this.#scripts.has(name)) runLayoutScript(this.#root, name, this.#scriptContext);
    this.#scripts.add(name);
  }

  announce(text: string): void {
    this.live.append(element('p', {}, text));
    if (this.live.children.length > MAX_LIVE_LINES) this.live.firstChild?.remove();
  }

  emit(type: string): void {
    const host = this.#root?.host;
    (host?.isConnected ? host : document).dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }
}
