import { randomUUID } from 'node:crypto';
import { findButton } from '../cards/buttons.ts';
import type { Card } from '../cards/card.ts';
import { contextFor, type Viewer } from '../cards/draw.ts';
import { Problem } from '../lib/problem.ts';
import { addToFeed, viewerOf } from './answers.ts';
import type { Draft } from './draft.ts';
import { offerToHolds } from './holds.ts';
import { enqueue } from './outbox.ts';
import { busyKey, holdPress, pressedOn } from './press-outcomes.ts';
import { queuePress } from './press-queue.ts';
import { type Input, keyOf, type PressRecord, type Stored, toolOf } from './records.ts';
import { idOfKey } from './replacement.ts';
import { cardReplaced } from './stored-cards.ts';

interface Press {
  /** Chosen by the sender, so that sending again is safe. */
  id: string;
  call: string;
  /** The button's address. All else about it is read from the stored card. */
  button: string;
  variant?: number | undefined;
  /** A visitor in a widget. Without one the pipeline is pressing, and its agent needs no turn. */
  visitor?: { viewer: Viewer; sender: string | undefined };
}

/** The stored press. For a repeated request, it is the original one. */
export type Pressed = Pick<Stored<'press'>, 'id' | 'record'>;

export class ButtonUsed extends Problem {
  constructor() {
    super(409, 'This button can be pressed only once, and it has been.');
  }
}

export function keysOfPress({ id, call }: Pick<Press, 'id' | 'call'>): string[] {
  const ofCall = (['call', 'answer', 'pressed', 'held'] as const).map((kind) => keyOf(kind, call));
  return [keyOf('press', id), keyOf('joined', id), ...ofCall];
}

/** Stores a press, once. `cardOf` reads the card of its call. */
export async function pressButton(
  draft: Draft,
  press: Press,
  cardOf: (call: Stored<'call'>) => Card | undefined,
): Promise<Pressed> {
  await draft.load(keysOfPress(press));
  // Look for a repeat before checking the card, which the first attempt's result may have replaced.
  const repeated = await findRepeated(draft, press);
  if (repeated) return repeated;

  const { id, call, button, variant, visitor } = press;
  const stored = openCall(draft, call);
  const whole = cardOf(stored);
  if (!whole) throw new Problem(404, 'This conversation has no such card.');
  const { action, card, text, variant: picked } = findButton(whole, button, variant);
  const pressed = pressedOn(draft, call);
  const running = pressed.busy[busyKey(press)];
  if (running !== undefined) return join(draft, id, running);
  if (pressed.used[button] !== undefined) throw new ButtonUsed();

  const kind = action.kind as PressRecord['kind'];
  const record: PressRecord = {
    answer: {
      id: randomUUID(),
      call,
      tool: toolOf(stored.record),
      action: 'press',
      name: action.target,
      value: action.value,
      variant: picked?.value,
      text,
      source: visitor ? 'widget' : 'api',
    },
    button,
    place: stored.entry.place,
    kind,
    status: kind === 'name' ? 'done' : 'busy',
    variant,
    once: action.once,
    queue: kind === 'tool' && whole.key !== undefined ? idOfKey(whole.key) : undefined,
    sender: visitor?.sender,
    locale: contextFor(card, visitor?.viewer ?? viewerOf(draft)).locale,
  };
  draft.countTowardLimits(JSON.stringify(record));
  const { seq } = draft.publish('press', id, record);
  if (action.once) pressed.used[button] = id;
  if (kind === 'name') {
    if (!whole.layout.answer) pressed.first ??= id;
    await addToFeed(draft, { seq, call, press: id });
    if (visitor) await tellAgent(draft, { id, record }, pressed.first === id);
  } else {
    pressed.busy[busyKey(press)] = id;
    // The page starts its work as soon as it hears back. A tool is called by whichever replica takes the job.
    if (kind === 'page') holdPress(draft, id);
    else await queuePress(draft, id, record);
  }
  draft.keep('pressed', call, pressed);
  return { id, record };
}

async function findRepeated(draft: Draft, { id, call, button, variant }: Press): Promise<Pressed | undefined> {
  const first = draft.get('joined', id)?.record.press ?? id;
  await draft.load([keyOf('press', first)]);
  const earlier = draft.get('press', first);
  if (!earlier) return undefined;
  const { record } = earlier;
  if (record.answer.call === call && record.button === button && record.variant === variant) return earlier;
  throw new Problem(409, 'This id belongs to another press. Give each press its own.');
}

function openCall(draft: Draft, call: string): Stored<'call'> {
  const stored = draft.get('call', call);
  if (!stored) throw new Problem(404, 'This conversation has no such card.');
  const { status, replaced, withdrawn } = stored.record;
  if (replaced) throw cardReplaced();
  if (withdrawn) throw new Problem(409, 'This card has been withdrawn.');
  if (status !== 'success') throw new Problem(409, 'This call has no final card, so its buttons cannot be pressed.');
  if (draft.get('answer', call)) throw new Problem(409, 'This card has been answered, and takes no more presses.');
  return stored;
}

/** A press on a button that is still busy, as from a second tab, is the same press. */
async function join(draft: Draft, id: string, running: string): Promise<Pressed> {
  await draft.load([keyOf('press', running)]);
  draft.countTowardLimits(running);
  draft.keep('joined', id, { press: running });
  return draft.get('press', running) as Pressed;
}

async function tellAgent(draft: Draft, { id, record }: Pressed, endsWait: boolean): Promise<void> {
  const { answer, locale, place } = record;
  const input: Input = { type: 'answer', id: answer.id, call: answer.call, press: id, locale, pressedAt: place };
  const isWebhook = draft.agent?.endpoint?.protocol === 'webhook';
  if (isWebhook || !endsWait || !offerToHolds(draft, answer.call, input)) await enqueue(draft, input);
}
