import type { Logger } from 'pino';
import { hasActions } from '../../cards/buttons.ts';
import type { Card } from '../../cards/card.ts';
import { drawReceipt, type Viewer } from '../../cards/draw.ts';
import type { Layout } from '../../cards/layout.ts';
import { withParts } from '../../cards/parts.ts';
import type { Layouts } from '../../cards/registry.ts';
import { actionsStyle, answerStyle, conversationStyle } from '../../cards/styles.ts';
import type { ConversationSettings } from '../../config/conversation-settings.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { answerOf, decode, isFinal, keyOf, kindOf, type Stored, toolOf } from '../../conversation/records.ts';
import { sharesOutputOf } from '../../conversation/settings.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { parseLossless } from '../../lib/json.ts';
import { paced } from '../../lib/paced.ts';
import type { Entry } from '../../store/store.ts';
import { view } from '../../views/templates.ts';
import { activityOf, callView, damageView, type EntryView, messageView, turnNoticeView } from './entry-view.ts';
import type { StreamEvents } from './events.ts';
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
        return this.#line(entry, messageView(decode('message', entry), this.#viewer(entry)));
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

  #line(entry: Entry, shown: EntryView): Drawing {
    return { styles: [MESSAGE_STYLE], frames: [entryFrame(entry, shown)] };
  }

  #press(press: Stored<'press'>): Drawing {
    const { kind, sender, answer } = press.record;
    const drawing = this.#line(press.entry, pressView(press, this.#viewer(press.entry)));
    if (kind !== 'name' || sender === undefined) return drawing;
    return { ...drawing, forSender: { sender, frame: eventFrame('answered', answer) } };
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
    // Output comes first, so that a renderer's node is in place before the card that it replaces can show.
    const frames = [...output, entryFrame(entry, shown), ...report];
    return { styles: card ? this.#stylesOfCard(card) : [], frames, isProgress };
  }

  /** The receipt takes its card's place. */
  async #answer({ id, entry, record }: Stored<'answer'>): Promise<Drawing> {
    const { sender, unfinished } = record;
    const answer = answerOf(record);
    const call = await this.#load(id);
    const card = call && (await paced(() => this.#deps.cards.of(call, this.#outlook.settings)));
    if (!card) return { frames: [] };
    const output = this.#hasRenderer(call) ? await this.#result('output', call, entry.place, { call: id, answer }) : [];
    return {
      styles: [ANSWER_STYLE],
      frames: [...output, entryFrame(entry, { html: drawReceipt(card, this.#viewer(entry), answer, { unfinished }) })],
      forSender: sender === undefined ? undefined : { sender, frame: eventFrame('answered', answer) },
    };
  }

  #hasRenderer({ record }: Stored<'call'>): boolean {
    return isFinal(record) && !record.replaced && this.#outlook.renderers?.includes(toolOf(record)) === true;
  }

  /** The only way by which a tool's output or error text reaches a browser. */
  async #result(
    event: 'output' | 'report',
    { record, text, entry }: Stored<'call'>,
    at: number,
    question?: object,
  ): Promise<Frame[]> {
    const tool = toolOf(record);
    if (!sharesOutputOf(this.#outlook.settings, record) || record.withdrawn || record.approval !== undefined) return [];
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
