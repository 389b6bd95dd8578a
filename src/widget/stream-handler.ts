import type { AgentOptions } from './api.ts';
import { emitEvent, runCallback } from './callbacks.ts';
import type { StreamEvent } from './connection.ts';
import { Feed, type Morph } from './feed.ts';
import type { Narrator } from './narrator.ts';
import type { Panel } from './panel.ts';
import { Renderers } from './renderers.ts';
import type { Requests } from './requests.ts';
import type { Tabs } from './tabs.ts';
import { Watermarks } from './watermarks.ts';

export interface StreamHandlerHooks {
  options(): AgentOptions;
  /** A card or a message that this page has not shown before. */
  onNewEntry(entry: HTMLElement): void;
}

/** After this long without a stream, only the newest of the missed entries is spoken. */
const LONG_ABSENCE_MS = 60_000;

/** Draws what the stream sends. What is new to this page is also spoken, and reported to the host. */
export class StreamHandler {
  readonly feed: Feed;
  readonly renderers = new Renderers();
  readonly #watermarks = new Watermarks();
  readonly #panel: Panel;
  readonly #narrator: Narrator;
  readonly #tabs: Tabs;
  readonly #requests: Requests;
  readonly #hooks: StreamHandlerHooks;
  #epoch = '';
  #lastEventAt = 0;
  #wasAwayLong = false;
  /** While the stream is catching up: the entries to speak once it has. */
  #backlog: HTMLElement[] | undefined;

  constructor(panel: Panel, narrator: Narrator, tabs: Tabs, requests: Requests, hooks: StreamHandlerHooks) {
    this.feed = new Feed(panel, (place) => this.renderers.remove(place));
    this.#panel = panel;
    this.#narrator = narrator;
    this.#tabs = tabs;
    this.#requests = requests;
    this.#hooks = hooks;
  }

  /** Asks for tools' raw output only if the host has a renderer or a callback for it. */
  streamUrl(): string {
    const { uiRenderers = {}, onToolResult, onEvent } = this.#hooks.options();
    const query = new URLSearchParams({ styles: '1' });
    const tools = Object.keys(uiRenderers).map(encodeURIComponent).join('&');
    if (tools) query.set('renderers', tools);
    if (onToolResult) query.set('reports', this.#watermarks.since('reported'));
    if (onEvent) query.set('news', this.#watermarks.since('told'));
    return `v1/widget/stream?${query}`;
  }

  receive({ name, data }: StreamEvent): void {
    const { uiRenderers, onToolResult } = this.#hooks.options();
    if (name === 'hello') {
      if (data.epoch !== this.#epoch) this.clear();
      this.#epoch = data.epoch;
      this.#watermarks.select(data.epoch);
      this.#tabs.update({ conversation: data.epoch });
      this.#wasAwayLong ||= Date.now() - this.#lastEventAt > LONG_ABSENCE_MS;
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
      if (this.#watermarks.advance('reported', data.at)) runCallback('onToolResult', () => onToolResult?.(data.result));
    } else if (name === 'news') {
      if (this.#watermarks.advance('told', data.at)) emitEvent(this.#hooks.options(), data.event);
    } else if (name === 'ready') {
      this.#watermarks.caughtUp(data.seq, data.now);
      this.feed.caughtUp();
      for (const entry of this.#backlog?.slice(this.#wasAwayLong ? -1 : 0) ?? []) this.#speak(entry);
      this.#backlog = undefined;
      this.#wasAwayLong = false;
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
    if (!news || entry.hidden || !this.#watermarks.advance('shown', Number(seq))) return entry;
    if (!speech) {
      if (news === 'text') this.#narrator.announce(entry);
    } else if (this.#backlog) this.#backlog.push(entry);
    else this.#speak(entry);
    this.#hooks.onNewEntry(entry);
    return entry;
  }

  /** Removes the entries and stops their speech, before another conversation is shown. */
  clear(): void {
    this.feed.clear();
    this.#backlog = undefined;
    this.#narrator.speaker.stop();
  }

  #speak(entry: HTMLElement): void {
    const seq = Number(entry.dataset.seq);
    // A question may have been answered while it waited. Claiming its newer sequence number would stop other tabs from
    // speaking the entries in between.
    if (!entry.dataset.speech || !this.#tabs.maySpeak(seq)) return;
    this.#tabs.update({ heard: seq });
    this.#narrator.tell(entry.dataset.speech, entry.dataset.speechLang);
  }
}
