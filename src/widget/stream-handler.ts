import type { AgentOptions } from './api.ts';
import { emitEvent, runCallback } from './callbacks.ts';
import type { StreamEvent } from './connection.ts';
import { EndedState } from './ended-state.ts';
import { Feed, type Morph } from './feed.ts';
import { HistoryLoader } from './history-loader.ts';
import { reportMissing } from './on-demand.ts';
import { memory } from './page-state.ts';
import type { Panel } from './panel.ts';
import { Renderers } from './renderers.ts';
import type { Requests } from './requests.ts';
import type { SpeechElection } from './speech/election.ts';
import type { Narrator } from './speech/narrator.ts';
import { drawingQuery, streamUrl } from './stream-url.ts';
import { conversationKey } from './token.ts';
import { Unread, type UnreadHooks } from './unread.ts';
import { Watermarks } from './watermarks.ts';

interface StreamHandlerHooks extends UnreadHooks {
  options(): AgentOptions;
  /** A card that is new to this tab, and that the visitor has seen in no other. */
  onNewCard(): void;
  swap(html: string, signal: AbortSignal): Promise<void>;
}

/** After this long without a stream, only the newest of the missed entries is spoken. */
const LONG_ABSENCE_MS = 60_000;

/** Draws what the stream sends. What is new to this tab is also spoken, and reported to the host. */
export class StreamHandler {
  readonly feed: Feed;
  readonly renderers = new Renderers();
  readonly #watermarks = new Watermarks();
  readonly #panel: Panel;
  readonly #narrator: Narrator;
  readonly #election: SpeechElection;
  readonly #unread: Unread;
  readonly #ended: EndedState;
  readonly #requests: Requests;
  readonly #hooks: StreamHandlerHooks;
  readonly #history: HistoryLoader;
  /** Whether the stream is sending the whole conversation again, with no older entries left out. */
  #isFullRedraw = false;
  #epoch = '';
  #lastEventAt = 0;
  #wasAwayLong = false;
  #skipsMissed = false;
  /** While the stream is catching up: the new entries, to act on once it has. */
  #backlog: HTMLElement[] | undefined;

  constructor(
    panel: Panel,
    narrator: Narrator,
    election: SpeechElection,
    requests: Requests,
    hooks: StreamHandlerHooks,
  ) {
    this.feed = new Feed(panel, (place) => this.renderers.remove(place));
    this.#panel = panel;
    this.#narrator = narrator;
    this.#election = election;
    this.#unread = new Unread(panel.list, hooks);
    this.#ended = new EndedState(panel);
    this.#requests = requests;
    this.#hooks = hooks;
    this.#history = new HistoryLoader(
      {
        panel,
        feed: this.feed,
        requests,
        query: () => drawingQuery(hooks.options()),
        receive: (event) => this.receive(event),
        swap: hooks.swap,
      },
      (cause) => reportMissing(hooks.options(), 'widget-history.js', 'Show earlier', cause),
    );
  }

  streamUrl(token = ''): string {
    this.#watermarks.select(conversationKey(token));
    if (this.#skipsMissed) this.#watermarks.skipMissed();
    // A redraw keeps all that the visitor has scrolled up to.
    const from = this.#panel.list.firstChild ? (this.feed.older?.before ?? 0) : undefined;
    return streamUrl(this.#hooks.options(), (mark) => this.#watermarks.since(mark), from);
  }

  receive({ name, data }: StreamEvent): void {
    const { uiRenderers, onToolResult } = this.#hooks.options();
    if (name === 'hello') {
      this.#ended.enableControls();
      if (data.epoch !== this.#epoch) this.#replaceConversation(data.epoch);
      this.#election.select(data.epoch);
      this.#wasAwayLong ||= Date.now() - Math.max(this.#lastEventAt, memory.leftAt) > LONG_ABSENCE_MS;
      this.#backlog ??= [];
      this.#isFullRedraw ||= data.redraw;
      this.#history.stop();
      if (data.redraw) this.feed.beginRedraw();
    } else if (name === 'older') {
      this.#isFullRedraw = false;
      this.feed.setOlder(data);
    } else if (name === 'style') {
      this.#panel.adoptStyle(data.layout, data.css);
      if (data.script) this.#panel.addScript(data.script);
    } else if (name === 'output') {
      this.renderers.draw(data, uiRenderers?.[data.result.toolName], this.#requests);
    } else if (name === 'answered') {
      this.#requests.confirm(data);
    } else if (name === 'report') {
      if (this.#watermarks.advance('reported', data.at)) runCallback('onToolResult', () => onToolResult?.(data.result));
    } else if (name === 'news') {
      const { at, event } = data;
      if (
        this.#watermarks.advance('told', at) &&
        (event.type !== 'answer' || this.#watermarks.addAnswer(event.answer.id))
      )
        emitEvent(this.#hooks.options(), event);
    } else if (name === 'ready') {
      this.#unread.select(this.#epoch, Math.min(this.#watermarks.openedAt, data.seq));
      this.#watermarks.caughtUp(data.seq, data.now);
      if (this.#isFullRedraw) this.feed.setOlder();
      this.#isFullRedraw = false;
      this.feed.caughtUp();
      this.#history.start(this.#unread.readUpTo);
      const missed = this.#backlog ?? [];
      this.#backlog = undefined;
      // Sequence numbers follow the clock. A conversation that this page has only now joined may have run for a while.
      this.#wasAwayLong ||= missed.some(({ dataset }) => data.now - Number(dataset.seq) > LONG_ABSENCE_MS);
      this.#present(missed, true);
      this.#wasAwayLong = false;
      this.#skipsMissed = false;
    }
    this.#lastEventAt = Date.now();
  }

  place(fragment: DocumentFragment, morph: Morph): HTMLElement {
    const sent = (fragment.firstElementChild as HTMLElement).dataset;
    // Only a final result has a renderer's node, so a place that is no longer final was withdrawn.
    if ('blank' in sent && !sent.news) this.renderers.remove(Number(sent.place));
    if ('tookPlace' in sent) this.renderers.showsCall(Number(sent.place), Number(sent.seq));
    const entry = this.feed.place(fragment, morph, (place) => this.renderers.fills(place));
    const { news, seq, speech } = entry.dataset;
    this.#lastEventAt = Date.now();
    const isNew = news && !entry.hidden && this.#watermarks.advance('shown', Number(seq));
    if (isNew && !speech && news === 'text') this.#narrator.announce(entry);
    if (!this.#backlog) this.#present(isNew ? [entry] : []);
    else if (isNew) this.#backlog.push(entry);
    return entry;
  }

  /** Call it when the widget comes into view, or another tab may have seen more. */
  updateUnread(): void {
    if (!this.#backlog) this.#unread.update();
  }

  /** The stream is closed, and other pages of this tab may go on from here. */
  pause(): void {
    if (this.#lastEventAt > memory.leftAt) memory.leftAt = this.#lastEventAt;
    this.#watermarks.release();
    this.#election.cancel();
  }

  /** For a restored page that cannot know what other pages have spoken and reported meanwhile. */
  skipMissed(): void {
    this.#skipsMissed = true;
    this.#watermarks.openedAt = Infinity;
    this.#unread.clear();
  }

  /** The conversation is over, but stays on show. */
  end(): void {
    this.#history.stop();
    this.#ended.disableControls();
    this.#unread.clear();
  }

  /** Removes the entries and stops their speech, before another conversation is shown. */
  clear(): void {
    this.#ended.hideRestart();
    this.feed.clear();
    this.#history.stop();
    this.#panel.live.replaceChildren();
    this.#backlog = undefined;
    this.#election.cancel();
    this.#unread.clear();
  }

  /** A `reset()` has cleared the screen by now. Any entries that are left are of a conversation that ended. */
  #replaceConversation(epoch: string): void {
    const hadEntries = this.#panel.list.childElementCount > 0;
    this.clear();
    this.#epoch = epoch;
    if (hadEntries) this.#ended.showRestart();
  }

  #present(entries: HTMLElement[], wereMissed = false): void {
    const spoken = entries.filter(({ dataset }) => dataset.speech);
    for (const entry of spoken.slice(this.#wasAwayLong ? -1 : 0)) this.#election.offer(entry, wereMissed);
    if (entries.some((entry) => entry.dataset.news === 'card' && this.#unread.includes(entry))) this.#hooks.onNewCard();
    this.#unread.update();
  }
}
