import { element, icon } from './dom.ts';
import css from './earlier-button.css';
import type { Feed } from './feed.ts';
import type { Panel } from './panel.ts';

type State = 'ready' | 'busy' | 'failed' | 'stopped';

/** "Show earlier", which heads the feed while there are older entries, and the line that says when they did not come. */
export class EarlierButton {
  readonly node = element('div', { class: 'cc-older' });
  readonly #panel: Panel;
  readonly #feed: Feed;
  readonly #label = element('span', {});
  readonly #button = element(
    'button',
    { class: 'cc-pill', part: 'earlier' },
    icon('M12 19V5M6 11l6-6 6 6'),
    this.#label,
  );
  readonly #failure = element('p', { class: 'cc-failure', part: 'failure', role: 'alert' });

  constructor(panel: Panel, feed: Feed, onPress: () => void) {
    this.#panel = panel;
    this.#feed = feed;
    panel.adoptStyle('cc-history', css);
    panel.labels.bind(this.#failure, { text: 'earlierFailed' });
    this.node.append(this.#button);
    this.#button.onclick = (): unknown => this.#button.ariaDisabled || onPress();
  }

  get hasFailed(): boolean {
    return this.#failure.isConnected;
  }

  get hasFocus(): boolean {
    return this.#button.matches(':focus');
  }

  /** The entries below stay where they are on the screen, also through `change`. */
  show(state: State, change?: () => void): void {
    const { labels, list } = this.#panel;
    this.#feed.holdStill(() => {
      change?.();
      labels.bind(this.#label, { text: state === 'busy' ? 'earlierBusy' : 'earlier' });
      // A button that is really disabled would lose the focus.
      this.#button.ariaDisabled = state === 'busy' || state === 'stopped' ? 'true' : null;
      if (state === 'failed') this.node.append(this.#failure);
      else this.#failure.remove();
      if (!this.#feed.older) this.node.remove();
      else if (!this.node.parentNode) list.before(this.node);
    });
  }
}
