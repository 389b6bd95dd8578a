import type { Logger } from 'pino';
import { drawReceipt, type Viewer } from '../../cards/draw.ts';
import type { Layout } from '../../cards/layout.ts';
import type { Layouts } from '../../cards/registry.ts';
import { answerStyle, conversationStyle } from '../../cards/styles.ts';
import type { ConversationSettings } from '../../config/conversation-settings.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import type { ConversationRef, Conversations } from '../../conversation/conversations.ts';
import { decode, isFinal, keyOf, kindOf, type Stored, toolOf } from '../../conversation/records.ts';
import { sharesOutput } from '../../conversation/settings.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import type { Visit } from '../../conversation/tokens.ts';
import { parseLossless } from '../../lib/json.ts';
import type { Entry } from '../../store/store.ts';
import { view } from '../../views/templates.ts';
import { activityOf, callView, type EntryView, messageView, turnNoticeView } from './entry-view.ts';
import type { Frame } from './frame.ts';
import { type StreamOptions, viewerFor } from './preferences.ts';

const entryTemplate = view('entry');

export interface PresenterDependencies {
  conversations: Conversations;
  cards: StoredCards;
  layouts: Layouts;
  log: Logger;
}

/** Turns stored entries into frames for one reader. */
export class Presenter {
  /** Whether the entries since this was last cleared included progress. */
  sawProgress = false;
  readonly #deps: PresenterDependencies;
  readonly #conversation: ConversationRef;
  readonly #settings: ConversationSettings;
  readonly #options: StreamOptions;
  readonly #styled: string[] = [];

  constructor(deps: PresenterDependencies, visit: Visit, options: StreamOptions) {
    this.#deps = deps;
    this.#conversation = { id: visit.id, epoch: visit.epoch };
    this.#settings = visit.settings;
    this.#options = options;
  }

  /** `live` is whether the stream has caught up. */
  async present(entry: Entry, live: boolean): Promise<Frame[]> {
    switch (kindOf(entry)) {
      case 'call': {
        const call = decode('call', entry);
        const reported = call.record.reported && this.#wantsReport(entry, live);
        return [...(await this.#call(call)), ...(reported ? this.#result('report', call, entry.seq) : [])];
      }
      case 'report': {
        const call = this.#wantsReport(entry, live) && (await this.#load(decode('report', entry).id));
        return call ? this.#result('report', call, entry.seq) : [];
      }
      case 'answer':
        return this.#answer(decode('answer', entry));
      case 'message': {
        const line = decode('message', entry);
        return [
          ...this.#style('message', conversationStyle),
          this.#entry(entry, messageView(line, this.#viewer(entry))),
        ];
      }
      case 'activity':
        return [{ event: 'turn', data: JSON.stringify(activityOf(decode('activity', entry), this.#viewer(entry))) }];
      case 'notice':
        return [
          ...this.#style('message', conversationStyle),
          this.#entry(entry, turnNoticeView(decode('notice', entry), this.#viewer(entry))),
        ];
      default:
        return [];
    }
  }

  async #call(call: Stored<'call'>): Promise<Frame[]> {
    const { entry, record } = call;
    const card = this.#deps.cards.of(call, this.#settings);
    const shown = callView(record, card, this.#viewer(entry, call));
    const rendered = this.#hasRenderer(call);
    const answer =
      rendered && card?.layout.answer
        ? await answerTo(this.#deps.conversations, this.#conversation, call.id)
        : undefined;
    const output = rendered
      ? this.#result('output', call, entry.place, card?.layout.answer && { call: call.id, answer })
      : [];
    if (record.status === 'partial') this.sawProgress = true;
    if (!shown.html && output.length === 0 && entry.place === entry.seq) return [];
    // Output comes first, so that a renderer's node is in place before the card that it replaces can show.
    return [...(card ? this.#layoutStyle(card.layout) : []), ...output, this.#entry(entry, shown)];
  }

  /** The receipt takes its card's place. */
  async #answer({ id, entry, record: { answer, sender, unfinished } }: Stored<'answer'>): Promise<Frame[]> {
    const call = await this.#load(id);
    const card = call && this.#deps.cards.of(call, this.#settings);
    if (!card) return [];
    const isOwn = sender !== undefined && sender === this.#options.sender;
    return [
      ...this.#style('answer', answerStyle, 'answer'),
      ...(this.#hasRenderer(call) ? this.#result('output', call, entry.place, { call: id, answer }) : []),
      this.#entry(entry, { html: drawReceipt(card, this.#viewer(entry), answer, { unfinished }) }),
      ...(isOwn ? [{ event: 'answered', data: JSON.stringify(answer) }] : []),
    ];
  }

  #hasRenderer({ record }: Stored<'call'>): boolean {
    return isFinal(record) && this.#options.renderers?.includes(toolOf(record)) === true;
  }

  #entry({ place, seq }: Pick<Entry, 'place' | 'seq'>, shown: EntryView): Frame {
    return { data: entryTemplate({ place, seq, ...shown }) };
  }

  /** The only way by which a tool's output or error text reaches a browser. */
  #result(event: 'output' | 'report', { record, text }: Stored<'call'>, at: number, question?: object): Frame[] {
    const tool = toolOf(record);
    if (!sharesOutput(this.#settings, tool) || record.withdrawn || record.approval !== undefined) return [];
    const outcome = record.status === 'error' ? { error: JSON.parse(text).error } : { output: parseLossless(text) };
    const result = { toolName: tool, status: record.status, ...outcome };
    return [{ event, data: JSON.stringify({ at, ...question, result }) }];
  }

  #wantsReport({ seq }: Entry, live: boolean): boolean {
    const { reports } = this.#options;
    return reports !== undefined && (live || (reports !== 'new' && seq > reports));
  }

  async #load(call: string): Promise<Stored<'call'> | undefined> {
    return (await this.#deps.conversations.read(this.#conversation, [keyOf('call', call)]))?.get('call', call);
  }

  #viewer(entry: Entry, call?: Stored<'call'>): Viewer {
    return viewerFor(this.#deps.log, this.#settings, this.#options, entry.place, call);
  }

  #layoutStyle({ name, style, builtIn, answer, script }: Layout): Frame[] {
    // A custom layout may fail on any view, and leave the generic one in its place.
    const own = this.#style(name, builtIn ? style : this.#deps.layouts.fallback.style + style, script);
    return answer ? [...this.#style('answer', answerStyle, 'answer'), ...own] : own;
  }

  /** A style that travels ahead of its card costs no request, and cannot come late or from another release. */
  #style(layout: string, css: string, script?: string): Frame[] {
    if (!this.#options.styles || this.#styled.includes(layout)) return [];
    this.#styled.push(layout);
    return [{ event: 'style', data: JSON.stringify({ layout, css, script }) }];
  }
}
