import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { StreamEvent } from '../connection.ts';
import type { EarlierButton } from '../earlier-button.ts';
import type { Feed, Older } from '../feed.ts';
import { focusEntry } from '../focus.ts';
import type { Panel } from '../panel.ts';
import type { Requests } from '../requests.ts';

export interface HistoryParts {
  panel: Panel;
  feed: Feed;
  requests: Requests;
  /** What the page asks of any drawing, such as its renderers' output. */
  query(): URLSearchParams;
  receive(event: StreamEvent): void;
  swap(html: string, signal: AbortSignal): Promise<void>;
}

/** How near the top the visitor comes before the next batch is fetched. */
const AHEAD_PX = 800;
const TIMEOUT_MS = 20_000;

/** Fetches the entries above those with which a long conversation opened, as the visitor scrolls up or asks for them. */
export default class History {
  readonly #parts: HistoryParts;
  readonly #button: EarlierButton;
  readonly #observer: IntersectionObserver;
  #loading: AbortController | undefined;
  #readUpTo = Infinity;

  constructor(parts: HistoryParts, button: EarlierButton) {
    this.#parts = parts;
    this.#button = button;
    this.#observer = new IntersectionObserver(
      // After a failure only the button tries again, so a server that is down is not asked over and over.
      (changes) => changes.at(-1)?.isIntersecting && !button.hasFailed && this.load(),
      { root: parts.panel.scroller, rootMargin: `${AHEAD_PX}px 0px` },
    );
  }

  start(readUpTo: number): void {
    this.stop();
    this.#readUpTo = readUpTo;
    this.#goOn();
  }

  stop(): void {
    this.#loading?.abort();
    this.#loading = undefined;
    this.#observer.disconnect();
  }

  #goOn(): void {
    const { older } = this.#parts.feed;
    this.#observer.disconnect();
    if (older && older.before - 1 > this.#readUpTo) void this.load();
    else if (older) this.#observer.observe(this.#button.node);
  }

  async load(): Promise<void> {
    const { feed } = this.#parts;
    if (this.#loading || !feed.older) return;
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#button.show('busy');
    const next = await this.#fetchBatch(feed.older, signal).catch((error) => {
      if (!signal.aborted) console.debug('Cuecard: older entries could not be loaded.', error);
    });
    if (signal.aborted) return;
    this.#loading = undefined;
    if (!next) return this.#button.show('failed');
    this.#reveal(next);
    this.#goOn();
  }

  /** The feed keeps these entries out of sight until all are in. Resolves to what is older still. */
  async #fetchBatch({ before }: Older, signal: AbortSignal): Promise<Older | undefined> {
    const { panel, feed, requests, query, receive, swap } = this.#parts;
    const response = await fetch(requests.url(`v1/widget/history?${query()}&before=${before}`), {
      headers: { Authorization: requests.authorization },
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const messages: EventSourceMessage[] = [];
    createParser({ onEvent: (message) => messages.push(message) }).feed(await response.text());
    // A pick that was made while its card was away must not pull the visitor to it now.
    for (const mark of panel.list.querySelectorAll<HTMLElement>('[data-mark][data-live]')) delete mark.dataset.live;
    for (const { event, id, data } of messages) {
      signal.throwIfAborted();
      if (event === 'older') return JSON.parse(data);
      // The page may have a later state of this place, such as a card's receipt.
      if (event !== 'style' && feed.seqAt(Number(id)) >= before) continue;
      if (event) receive({ name: event, data: JSON.parse(data) } as StreamEvent);
      else await swap(data, signal);
    }
    return undefined;
  }

  #reveal(next: Older): void {
    const { panel, feed } = this.#parts;
    const hadFocus = this.#button.hasFocus;
    const waiting = [...panel.list.querySelectorAll<HTMLElement>(':scope > [data-older]:not([hidden])')];
    this.#button.show('ready', () => feed.setOlder(next.before ? next : undefined));
    // The button is now far above, or gone, so the keyboard goes on from the nearest of the new entries.
    const nearest = waiting.findLast(({ dataset }) => !('older' in dataset));
    if (hadFocus && nearest) focusEntry(nearest);
  }
}
