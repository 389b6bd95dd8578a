import type { AgentOptions } from './api.ts';
import { guarded } from './callbacks.ts';
import type { StreamEvent } from './connection.ts';
import { Feed } from './feed.ts';
import type { Morph } from './htmx.ts';
import type { Narrator } from './narrator.ts';
import type { Panel } from './panel.ts';
import { Renderers } from './renderers.ts';
import type { Requests } from './requests.ts';
import type { Tabs } from './tabs.ts';
import { Marks } from './watermarks.ts';

export interface ArrivalHooks {
  options(): AgentOptions;
  /** A card or a line that this page has not seen before. */
  onNews(entry: HTMLElement): void;
}

const LONG_ABSENCE_MS = 60_000;

/** What happens to all that the stream brings: it is drawn, and, if it is new to this page, spoken and reported. */
export class Arrivals {
  readonly feed: Feed;
  readonly renderers = new Renderers();
  readonly #marks = new Marks();
  readonly #panel: Panel;
  readonly #narrator: Narrator;
  readonly #tabs: Tabs;
  readonly #requests: Requests;
  readonly #hooks: ArrivalHooks;
  #epoch = '';
  #lastHeardAt = 0;
  #wasAwayLong = false;
  /** While the stream is catching up: the entries to speak once it has. */
  #backlog: HTMLElement[] | undefined;

  constructor(panel: Panel, narrator: Narrator, tabs: Tabs, requests: Requests, hooks: ArrivalHooks) {
    this.feed = new Feed(panel.scroller, panel.list, (place) => this.renderers.remove(place));
    this.#panel = panel;
    this.#narrator = narrator;
    this.#tabs = tabs;
    this.#requests = requests;
    this.#hooks = hooks;
  }

  /** Asks for output only where this page has a use for it. */
  streamUrl(): string {
    const { uiRenderers = {}, onToolResult } = this.#hooks.options();
    const query = new URLSearchParams({ styles: '1' });
    const tools = Object.keys(uiRenderers).map(encodeURIComponent).join('&');
    if (tools) query.set('renderers', tools);
    if (onToolResult) query.set('reports', this.#marks.reported === Infinity ? 'new' : String(this.#marks.reported));
    return `v1/widget/stream?${query}`;
  }

  receive({ name, data }: StreamEvent): void {
    const { uiRenderers, onToolResult } = this.#hooks.options();
    if (name === 'hello') {
      if (data.epoch !== this.#epoch) this.clear();
      this.#epoch = data.epoch;
      this.#marks.enter(data.epoch);
      this.#tabs.update({ conversation: data.epoch });
      this.#wasAwayLong ||= Date.now() - this.#lastHeardAt > LONG_ABSENCE_MS;
      this.#backlog ??= [];
      if (data.redraw) this.feed.beginRedraw();
    } else if (name === 'style') {
      this.#panel.adoptStyle(data.layout, data.css);
      if (data.script) this.#panel.addScript(data.script);
    } else if (name === 'output') {
      this.renderers.draw(data, uiRenderers?.[data.result.toolName], this.#requests);
    } else if (name === 'answered') {
      this.#requests.confirm(data);
    } else if (name === 'report') {
      if (this.#marks.pass('reported', data.at)) guarded('onToolResult', () => onToolResult?.(data.result));
    } else if (name === 'ready') {
      this.#marks.caughtUp(data.seq, data.now);
      this.feed.caughtUp();
      for (const entry of this.#backlog?.slice(this.#wasAwayLong ? -1 : 0) ?? []) this.#speak(entry);
      this.#backlog = undefined;
      this.#wasAwayLong = false;
    }
    this.#lastHeardAt = Date.now();
  }

  place(fragment: DocumentFragment, morph: Morph): HTMLElement {
    const entry = this.feed.place(fragment, morph, (place) => this.renderers.fills(place));
    const { news, seq, speech } = entry.dataset;
    this.#lastHeardAt = Date.now();
    if (!news || entry.hidden || !this.#marks.pass('shown', Number(seq))) return entry;
    if (!speech) {
      if (news === 'text') this.#narrator.announce(entry);
    } else if (this.#backlog) this.#backlog.push(entry);
    else this.#speak(entry);
    this.#hooks.onNews(entry);
    return entry;
  }

  /** For another conversation. */
  clear(): void {
    this.feed.clear();
    this.#backlog = undefined;
    this.#narrator.speaker.stop();
  }

  #speak(entry: HTMLElement): void {
    const seq = Number(entry.dataset.seq);
    // A question may have become a receipt while it waited, and that later number would silence other tabs.
    if (!entry.dataset.speech || !this.#tabs.maySpeak(seq)) return;
    this.#tabs.update({ heard: seq });
    this.#narrator.tell(entry.dataset.speech, entry.dataset.speechLang);
  }
}
