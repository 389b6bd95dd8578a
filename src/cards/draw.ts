import { variableFor } from '../config/limits.ts';
import { Formats } from '../fields/formats.ts';
import { runInSlices, type Steps } from '../lib/steps.ts';
import { directionOf, translator } from '../locales/translate.ts';
import { icons, partials, view } from '../views/templates.ts';
import { actionsPartial } from './actions-partial.ts';
import type { Answer } from './answer.ts';
import type { Card } from './card.ts';
import type { Controls, StackView } from './controls.ts';
import type { ViewContext } from './layout.ts';
import { placeParts } from './parts.ts';

/** Who a card is drawn for, and where. */
export interface Viewer {
  id: string;
  locale?: string | undefined;
  timeZone?: string | undefined;
  currency?: string | undefined;
  baseUrl?: string | undefined;
  view?: StackView;
  /** For a card of a stack: its position, from 1. */
  part?: number | undefined;
  controls?: Controls | undefined;
  rejected?: ViewContext['rejected'];
  now?: number;
  /** The tool's output may not reach this viewer, except as its layout draws it. */
  withholdsOutput?: boolean;
  /** Told when a layout has thrown or drawn too much, and the card is drawn without its help. */
  onFault?(error: unknown, layout: string): void;
}

const frame = view('card');
const notice = view('notice');
const receipt = view('receipt');
const withoutActions = { ...partials, actions: (): string => '' };

/** A card without controls cannot be paged, so it may be this many times larger. */
const WHOLE_CARD_FACTOR = 8;
/** Kept free in a stack for its own title, and for notices. */
const STACK_FRAME_BYTES = 16 * 1024;
const CARRIED_FILE = /href="data:[^",]*;base64,[^"]*"/g;

/** What `onFault` is told of a card that gave way to a notice. */
export class CardTooLarge extends Error {}

type CardState = 'success' | 'pending' | 'partial' | 'interrupted';

export function drawCard(card: Card, viewer: Viewer, state: CardState = 'success'): string {
  try {
    if (card.fault) throw card.fault;
    return draw(card, viewer, state);
  } catch (error) {
    if (!viewer.onFault) throw error;
    viewer.onFault(error, card.toolType);
    return draw(card.asGeneric(), viewer, state);
  }
}

/** Does the slow part of drawing a view, such as a search, while other requests are served. */
export async function prepareCard(card: Card, viewer: Viewer): Promise<void> {
  await runInSlices(prepareInSteps(card, viewer));
}

export function* prepareInSteps(card: Card, viewer: Viewer): Steps {
  const { builtIn, prepare } = card.layout;
  if (builtIn && prepare) yield* prepare(card.data, contextFor(card, viewer));
  if (card.parts) for (const part of placeParts(card, viewer)) yield* prepareInSteps(part.card, part.viewer);
}

/** A line of our own in a card's place. `extras` may hold what was `said`, and an `action`. */
export function drawNotice(state: string, text: string, { id, locale = 'en' }: Viewer, extras?: object): string {
  return notice({ id, state, locale, text, ...extras });
}

interface ReceiptOptions {
  /** For the visitor whose button it replaces. */
  focus?: boolean;
  /** It approved a call of which no result came. */
  unfinished?: boolean | undefined;
}

/** An answered card. */
export function drawReceipt(card: Card, viewer: Viewer, answer: Answer, options: ReceiptOptions = {}): string {
  const { id, locale, t } = contextFor(card, viewer);
  const doubt = options.unfinished && t('approvalUnfinished');
  const icon = answer.action === 'cancel' ? icons.dismissed : icons.accepted;
  const body = receipt({ id, answer, focus: options.focus, doubt, icon, question: questionOf(card, viewer) });
  return frame({ id, layout: card.layout.name, state: 'answered', locale, dir: directionOf(locale), card, body });
}

/** What the layout says that its card asks. */
export function questionOf(card: Card, { onFault }: Pick<Viewer, 'onFault'>): string | undefined {
  try {
    const question = card.layout.answer?.question?.(card.data);
    return question ? String(question) : undefined;
  } catch (error) {
    if (!onFault) throw error;
    onFault(error, card.toolType);
    return undefined;
  }
}

export function contextFor(card: Card, viewer: Viewer): ViewContext {
  const locale = card.locale ?? viewer.locale ?? 'en-US';
  const { id, timeZone = 'UTC', currency, baseUrl, view = {}, controls, rejected, now = Date.now() } = viewer;
  const format = new Formats({ locale, timeZone, currency, baseUrl });
  const t = card.layout.translator(locale);
  return { id, title: card.title, locale, timeZone, currency, view, controls, rejected, now, t, format };
}

function draw(card: Card, viewer: Viewer, state: CardState): string {
  if (card.isFallback && viewer.withholdsOutput) {
    return drawNotice('error', translator(viewer.locale ?? 'en')('failed'), viewer, { said: card.speech?.text });
  }
  const { layout } = card;
  if (layout.builtIn && (layout.leastBytes?.(card.data) ?? 0) > mostBytes(card, viewer)) return tooLarge(card, viewer);
  const context = contextFor(card, viewer);
  const { id, locale, t, format, controls } = context;
  const data = layout.view ? layout.view(card.data, context) : card.data;
  const isFinal = state === 'success';
  const buttons = card.actionKinds.size > 0 ? actionsPartial(card, context, { part: viewer.part, isFinal }) : undefined;
  const body = layout.template({
    data,
    actions: card.actions,
    numbered: card.numbered,
    id,
    t,
    format,
    controls,
    view: context.view,
    rejected: context.rejected,
    parts: card.parts && drawParts(card, viewer),
    partials: buttons ? { ...partials, actions: buttons.draw } : withoutActions,
    icons,
  });
  // The frame draws the card's own actions, unless the template has.
  const actions = buttons?.draw(card);
  const progress = state !== 'success' && t(state === 'interrupted' ? 'interrupted' : 'working');
  const note = [card.isShortened && t('cardShortened'), progress].filter(Boolean).join(' · ');
  const replay = state === 'success' && controls?.htmx && card.speech && t('replay');
  const dir = directionOf(locale);
  return withinLimit(
    frame({ id, layout: layout.name, state, locale, dir, card, body, actions, note, replay, icons }),
    card,
    viewer,
  );
}

/** The cards of a stack share its limit in their order, so one that is too large gives way alone. */
function drawParts(stack: Card, viewer: Viewer): string[] {
  let room = stack.maxBytes - STACK_FRAME_BYTES;
  return placeParts(stack, viewer).map((part) => {
    const html = drawCard({ ...part.card, maxBytes: room }, part.viewer);
    room -= Buffer.byteLength(html) / (viewer.controls ? 1 : WHOLE_CARD_FACTOR);
    return html;
  });
}

function mostBytes(card: Card, viewer: Viewer): number {
  return card.maxBytes * (viewer.controls ? 1 : WHOLE_CARD_FACTOR);
}

function withinLimit(html: string, card: Card, viewer: Viewer): string {
  const most = mostBytes(card, viewer);
  // A UTF-16 unit is one to three bytes, so few cards have to be measured.
  if (html.length * 3 <= most || (html.length <= most && Buffer.byteLength(html) <= most)) return html;
  // A file that a link carries is not drawn, and a built-in layout bounds it by itself.
  if (card.layout.builtIn && Buffer.byteLength(html.replace(CARRIED_FILE, '')) <= most) return html;
  return tooLarge(card, viewer);
}

/** The notice has no controls, so that nobody answers what they could not read. */
function tooLarge(card: Card, viewer: Viewer): string {
  const most = mostBytes(card, viewer);
  const message = `The card's HTML is over ${most} bytes, so a notice is drawn (${variableFor('maxCardBytes')}).`;
  viewer.onFault?.(new CardTooLarge(message), card.toolType);
  return drawNotice('error', translator(viewer.locale ?? 'en')('cardTooLarge'), viewer);
}
