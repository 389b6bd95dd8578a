import type { Logger } from 'pino';
import { hasActions } from '../../cards/buttons.ts';
import type { Card } from '../../cards/card.ts';
import { drawReceipt, type Viewer } from '../../cards/draw.ts';
import type { Layout } from '../../cards/layout.ts';
import { withParts } from '../../cards/parts.ts';
import type { Layouts } from '../../cards/registry.ts';
import { actionsStyle, answerStyle, conversationStyle } from '../../cards/styles.ts';
import type { ConversationSettings } from '../../config/conversation-settings.ts';
import { answerTo, findAnswer } from '../../conversation/answer-feed.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { answerOf, decode, isFinal, keyOf, kindOf, type Stored, toolOf } from '../../conversation/records.ts';
import { sharesOutput, sharesOutputOf } from '../../conversation/settings.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { parseLossless } from '../../lib/json.ts';
import { paced } from '../../lib/paced.ts';
import type { Entry } from '../../store/store.ts';
import { view } from '../../views/templates.ts';
import { activityOf, callView, damageView, type EntryView, messageView, turnNoticeView } from './entry-view.ts';
import type { News, StreamEvents } from './events.ts';
import { eventFrame, type Frame, fragmentFrame } from './frame.ts';
import { markFrames } from './mark-view.ts';
import { type Preferences, viewerFor } from './preferences.ts';
import { pressView } from './press-view.ts';

export interface DrawingDependencies {
  conversations: Conversations;
  cards: StoredCards;
  layouts: Layouts;
  log: Logger;
}

/** All that a drawing depends on, beside its entry. Readers for whom this is equal share it. */
export interface Outlook {
  conversation: { id: string; epoch: string };
  settings: ConversationSettings;
  preferences: Omit<Preferences, 'sender'>;
  renderers: string[] | undefined;
  wantsReport: boolean;
  wantsNews: boolean;
}

export interface Drawing {
  frames: Frame[];
  /** In place of `frames`, for a stream that has caught up. */
  liveFrames?: Frame[];
  /** What a page needs once, ahead of the frames. */
  styles?: StreamEvents['style'][];
  isProgress?: boolean;
  /** Goes only to the widget that gave this answer. */
  forSender?: { sender: string; frame: Frame } | undefined;
}

const entryTemplate = view('entry');
const MESSAGE_STYLE = { layout: 'message', css: conversationStyle };
const ANSWER_STYLE = { layout: 'answer', css: answerStyle, script: 'answer' };
const ACTIONS_STYLE = { layout: 'actions', css: actionsStyle, script: 'actions' };
const MARKS_STYLE = { layout: 'marks', css: '', script: 'marks' };

/** Turns a stored entry into frames. */
export class EntryDrawer {
  readonly #deps: DrawingDependencies;
  readonly #outlook: Outlook;

  constructor(deps: DrawingDependencies, outlook: Outlook) {
    this.#deps = deps;
    this.#outlook = outlook;
  }

  async draw(entry: Entry): Promise<Drawing> {
    switch (kindOf(entry)) {
      case 'call':
        return this.#call(decode('call', entry));
      case 'report': {
        const call = this.#outlook.wantsReport && (await this.#load(decode('report', entry).id));
        return { frames: call ? await this.#result('report', call, entry.seq) : [] };
      }
      case 'answer':
        return this.#answer(decode('answer', entry));
      case 'press':
        return this.#press(decode('press', entry));
      case 'mark':
        return this.#mark(decode('mark', entry));
      case 'message':
        return this.#message(decode('message', entry));
      case 'activity':
        return { frames: [eventFrame('turn', activityOf(decode('activity', entry), this.#viewer(entry)))] };
      case 'notice':
        return this.#line(entry, turnNoticeView(decode('notice', entry), this.#viewer(entry)));
      default:
        return { frames: [] };
    }
  }

  /** Stands in for `entry` and all after it, which the store cannot read. */
  drawDamage(entry: Entry): Frame {
    return entryFrame(entry, damageView(this.#viewer(entry)));
  }

  #line(entry: Entry, shown: EntryView, news?: News): Drawing {
    return { styles: [MESSAGE_STYLE], frames: [entryFrame(entry, shown), ...this.#news(entry, news)] };
  }

  #news({ seq }: Entry, event: News | undefined): Frame[] {
    return event && this.#outlook.wantsNews ? [eventFrame('news', { at: seq, event })] : [];
  }

  #message(message: Stored<'message'>): Drawing {
    const { entry, record, text } = message;
    const isComplete = !record.partial && !record.cut && text.trim() !== '';
    const news = isComplete ? ({ type: 'message', role: record.role, text } as const) : undefined;
    return this.#line(entry, messageView(message, this.#viewer(entry)), news);
  }

  async #press(press: Stored<'press'>): Promise<Drawing> {
    const { kind, sender, answer } = press.record;
    const news = await this.#newsOfPress(press);
    const drawing = this.#line(press.entry, pressView(press, this.#viewer(press.entry)), news);
    if (kind !== 'name' || sender === undefined) return drawing;
    return { ...drawing, forSender: { sender, frame: eventFrame('answered', answer) } };
  }

  /** A press is told once it has ended. A tool's reply is its output, so `shareOutput` decides who sees it. */
  async #newsOfPress({ id, record: { kind, status, answer } }: Stored<'press'>): Promise<News | undefined> {
    const { conversation, settings, wantsNews } = this.#outlook;
    if (!wantsNews || status === 'busy') return undefined;
    const sharesReply = kind === 'page' || (kind === 'tool' && sharesOutput(settings, answer.name ?? ''));
    const withReply = sharesReply ? await findAnswer(this.#deps.conversations, conversation, { press: id }) : undefined;
    return { type: 'answer', answer: withReply ?? answer };
  }

  async #mark(mark: Stored<'mark'>): Promise<Drawing> {
    const call = await this.#load(mark.id);
    const card = call && (await paced(() => this.#deps.cards.of(call, this.#outlook.settings)));
    return card ? { styles: [MARKS_STYLE], ...markFrames(mark, card, this.#viewer(call.entry, call)) } : { frames: [] };
  }

  async #call(call: Stored<'call'>): Promise<Drawing> {
    const { entry, record } = call;
    const { conversation, settings, wantsReport } = this.#outlook;
    const card = this.#deps.cards.of(call, settings);
    const shown = await paced(() => callView(record, card, this.#viewer(entry, call)));
    const output: Frame[] = [];
    if (this.#hasRenderer(call)) {
      const answer = card?.layout.answer && (await answerTo(this.#deps.conversations, conversation, call.id));
      output.push(
        ...(await this.#result('output', call, entry.place, card?.layout.answer && { call: call.id, answer })),
      );
    }
    const report = record.reported && wantsReport ? await this.#result('report', call, entry.seq) : [];
    const isProgress = record.status === 'partial';
    if (!shown.html && output.length === 0 && entry.place === entry.seq) return { frames: report, isProgress };
    const isNewCard = card && shown.html && shown.news === 'card';
    const news = isNewCard
      ? this.#news(entry, { type: 'card', layout: card.layout.name, toolName: toolOf(record) })
      : [];
    // Output comes first, so that a renderer's node is in place before the card that it replaces can show.
    const frames = [...output, entryFrame(entry, shown), ...news, ...report];
    return { styles: card ? this.#stylesOfCard(card) : [], frames, isProgress };
  }

  /** The receipt takes its card's place. */
  async #answer({ id, entry, record }: Stored<'answer'>): Promise<Drawing> {
    const { sender, unfinished } = record;
    const answer = answerOf(record);
    const call = await this.#load(id);
    const card = call && (await paced(() => this.#deps.cards.of(call, this.#outlook.settings)));
    const news = this.#news(entry, { type: 'answer', answer });
    if (!card) return { frames: news };
    const output = this.#hasRenderer(call) ? await this.#result('output', call, entry.place, { call: id, answer }) : [];
    return {
      styles: [ANSWER_STYLE],
      frames: [
        ...output,
        entryFrame(entry, { html: drawReceipt(card, this.#viewer(entry), answer, { unfinished }) }),
        ...news,
      ],
      forSender: sender === undefined ? undefined : { sender, frame: eventFrame('answered', answer) },
    };
  }

  #hasRenderer({ record }: Stored<'call'>): boolean {
    return isFinal(record) && !record.replaced && this.#outlook.renderers?.includes(toolOf(record)) === true;
  }

  /** The only way by which a call's output or error text reaches a browser. */
  async #result(
    event: 'output' | 'report',
    { record, text, entry }: Stored<'call'>,
    at: number,
    question?: object,
  ): Promise<Frame[]> {
    const tool = toolOf(record);
    if (
      !sharesOutputOf(this.#outlook.settings, record) ||
      record.withdrawn ||
      (record.approval ?? record.request) !== undefined
    )
      return [];
    return paced(() => {
      const outcome = record.status === 'error' ? { error: JSON.parse(text).error } : { output: parseLossless(text) };
      const seq = event === 'output' ? entry.seq : undefined;
      return [
        eventFrame(event, { at, seq, ...question, result: { toolName: tool, status: record.status, ...outcome } }),
      ];
    });
  }

  async #load(call: string): Promise<Stored<'call'> | undefined> {
    return (await this.#deps.conversations.read(this.#outlook.conversation, [keyOf('call', call)]))?.get('call', call);
  }

  #viewer(entry: Entry, call?: Stored<'call'>): Viewer {
    return viewerFor(this.#deps.log, this.#outlook.settings, this.#outlook.preferences, entry.place, call);
  }

  #stylesOfCard(card: Card): StreamEvents['style'][] {
    const own = withParts(card).flatMap(({ layout }) => this.#stylesOf(layout));
    // The same script keeps the focus when a card is replaced.
    const isNumbered = withParts(card).some(({ numbered }) => numbered);
    return hasActions(card) || card.key || isNumbered ? [ACTIONS_STYLE, ...own] : own;
  }

  #stylesOf({ name, style, builtIn, answer, script }: Layout): StreamEvents['style'][] {
    // A custom layout may fail on any view, and leave the generic one in its place.
    const own = { layout: name, css: builtIn ? style : this.#deps.layouts.fallback.style + style, script };
    return answer ? [ANSWER_STYLE, own] : [own];
  }
}

function entryFrame({ place, seq }: Entry, shown: EntryView): Frame {
  return fragmentFrame(entryTemplate({ place, seq, ...shown }));
}
