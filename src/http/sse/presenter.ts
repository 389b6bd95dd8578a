import { drawReceipt, type Viewer } from '../../cards/draw.ts';
import type { Layout } from '../../cards/layout.ts';
import { answerStyle, conversationStyle } from '../../cards/styles.ts';
import type { ConversationSettings } from '../../config/conversation-settings.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import { decode, isFinal, keyOf, kindOf, type Stored, toolOf } from '../../conversation/records.ts';
import { sharesOutput } from '../../conversation/settings.ts';
import { cardOf } from '../../conversation/stored-cards.ts';
import type { Visit } from '../../conversation/tokens.ts';
import type { Services } from '../../services.ts';
import type { Entry } from '../../store/store.ts';
import { view } from '../../views/templates.ts';
import { activityOf, callView, type EntryView, lineView, turnView } from './entry-view.ts';
import type { Frame } from './frame.ts';
import { viewerFor, type Wishes } from './preferences.ts';

const entryView = view('entry');

/** Turns stored entries into frames for one reader. */
export class Presenter {
  /** Whether the entries since this was last cleared included progress. */
  sawProgress = false;
  readonly #services: Services;
  readonly #conversation: string;
  readonly #settings: ConversationSettings;
  readonly #wishes: Wishes;
  readonly #styled: string[] = [];

  constructor(services: Services, visit: Visit, wishes: Wishes) {
    this.#services = services;
    this.#conversation = visit.id;
    this.#settings = visit.settings;
    this.#wishes = wishes;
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
        return [...this.#style('message', conversationStyle), this.#entry(entry, lineView(line, this.#viewer(entry)))];
      }
      case 'activity':
        return [{ event: 'turn', data: JSON.stringify(activityOf(decode('activity', entry), this.#viewer(entry))) }];
      case 'notice':
        return [
          ...this.#style('message', conversationStyle),
          this.#entry(entry, turnView(decode('notice', entry), this.#viewer(entry))),
        ];
      default:
        return [];
    }
  }

  async #call(call: Stored<'call'>): Promise<Frame[]> {
    const { entry, record } = call;
    const card = cardOf(this.#services, call, this.#settings);
    const shown = callView(record, card, this.#viewer(entry, call.id));
    const rendered = this.#isRendered(call);
    const answer =
      rendered && card?.layout.answer ? await answerTo(this.#services, this.#conversation, call.id) : undefined;
    const output = rendered
      ? this.#result('output', call, entry.place, card?.layout.answer && { call: call.id, answer })
      : [];
    if (record.status === 'partial') this.sawProgress = true;
    if (!shown.html && output.length === 0 && entry.place === entry.seq) return [];
    // Output comes first, so that a renderer's node is in place before the card that it replaces can show.
    return [...(card ? this.#layoutStyle(card.layout) : []), ...output, this.#entry(entry, shown)];
  }

  /** The receipt takes its card's place. */
  async #answer({ id, entry, record: { answer, sender } }: Stored<'answer'>): Promise<Frame[]> {
    const call = await this.#load(id);
    const card = call && cardOf(this.#services, call, this.#settings);
    if (!card) return [];
    const isOwn = sender !== undefined && sender === this.#wishes.sender;
    return [
      ...this.#style('answer', answerStyle),
      ...(this.#isRendered(call) ? this.#result('output', call, entry.place, { call: id, answer }) : []),
      this.#entry(entry, { html: drawReceipt(card, this.#viewer(entry), answer) }),
      ...(isOwn ? [{ event: 'answered', data: JSON.stringify(answer) }] : []),
    ];
  }

  #isRendered({ record }: Stored<'call'>): boolean {
    return isFinal(record) && this.#wishes.renderers?.includes(toolOf(record)) === true;
  }

  #entry({ place, seq }: Pick<Entry, 'place' | 'seq'>, shown: EntryView): Frame {
    return { data: entryView({ place, seq, ...shown }) };
  }

  /** The only way by which a tool's output or error text reaches a browser. */
  #result(event: 'output' | 'report', { record, text }: Stored<'call'>, at: number, question?: object): Frame[] {
    const tool = toolOf(record);
    if (!sharesOutput(this.#settings, tool) || record.withdrawn || record.approval !== undefined) return [];
    const outcome =
      record.status === 'error' ? `"error":${JSON.stringify(JSON.parse(text).error)}` : `"output":${text}`;
    return [
      {
        event,
        data: `${JSON.stringify({ at, ...question }).slice(0, -1)},"result":{"toolName":${JSON.stringify(tool)},"status":"${record.status}",${outcome}}}`,
      },
    ];
  }

  #wantsReport({ seq }: Entry, live: boolean): boolean {
    const { reports } = this.#wishes;
    return reports !== undefined && (live || (reports !== 'new' && seq > reports));
  }

  async #load(call: string): Promise<Stored<'call'> | undefined> {
    const entry = (await this.#services.store.get(this.#conversation, [keyOf('call', call)]))?.entries[0];
    return entry && decode('call', entry);
  }

  #viewer(entry: Entry, call?: string): Viewer {
    return viewerFor(this.#services, this.#settings, this.#wishes, entry.place, call);
  }

  #layoutStyle({ name, style, builtIn, answer, script }: Layout): Frame[] {
    // A custom layout may fail on any view, and leave the generic one in its place.
    const own = this.#style(name, builtIn ? style : this.#services.layouts.fallback.style + style, script);
    return answer ? [...this.#style('answer', answerStyle), ...own] : own;
  }

  /** A style that travels ahead of its card costs no request, and cannot come late or from another release. */
  #style(layout: string, css: string, script?: string): Frame[] {
    if (!this.#wishes.styles || this.#styled.includes(layout)) return [];
    this.#styled.push(layout);
    return [{ event: 'style', data: JSON.stringify({ layout, css, script }) }];
  }
}
