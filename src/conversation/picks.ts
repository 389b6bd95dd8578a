import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Answer, answerInputSchema, answerSchema } from '../cards/answer.ts';
import type { Card } from '../cards/card.ts';
import { findChoices, namesChoice, namingSchema } from '../cards/choices.ts';
import { contextFor } from '../cards/draw.ts';
import {
  describeItem,
  findItemButton,
  type ItemChoice,
  itemChoicesOf,
  pickedItemSchema,
} from '../cards/item-choices.ts';
import { namedValue } from '../cards/named-answer.ts';
import { isAbsent } from '../fields/reading.ts';
import { Problem } from '../lib/problem.ts';
import { StoreUnavailable } from '../store/store.ts';
import { findAnswer } from './answer-feed.ts';
import { answerInDraft, findCall, viewerOf } from './answers.ts';
import { type ConversationRef, type Conversations, idOf } from './conversations.ts';
import type { Draft } from './draft.ts';
import { pressButton } from './presses.ts';
import { answerOf, keyOf, type PickRecord, type Stored } from './records.ts';
import { cardReplaced, type StoredCards } from './stored-cards.ts';
import { type WatchOptions, watch } from './watch.ts';

export const pickInputSchema = answerInputSchema.extend({
  ...namingSchema.shape,
  press: z.unknown().optional().describe('The label of a button of the item that is named, to press it.'),
});

type PickInput = z.output<typeof pickInputSchema>;

export const pickReplySchema = z.object({
  // `nullable` would move the fields under `anyOf`, which renames their type in a generated client.
  answer: answerSchema.meta({ type: ['object', 'null'], description: 'Null only after a position, label or press.' }),
  item: pickedItemSchema.optional().describe('What is marked, on a card that asks nothing.'),
  reason: z.string().optional().describe('Why there is no answer, in words for a model.'),
});

export type PickReply = Omit<z.output<typeof pickReplySchema>, 'answer'> & { answer: Answer | null };

export interface PickRequest {
  /** A call's id, or `latest`. */
  call: string;
  input: PickInput;
  /** Text that a retry repeats, and no other request has. */
  fingerprint: string | undefined;
}

interface Picked extends Omit<PickRecord, 'asked'> {
  answer?: Answer | undefined;
  reason?: string;
}

const STILL_RUNNING =
  'The button was pressed, and its outcome is not known yet. Do not press it again: the screen will show how it ends.';

/** Answers a card with what the visitor said, or marks one of its items and perhaps presses that item's button. */
export async function pick(
  { conversations, cards }: { conversations: Conversations; cards: StoredCards },
  ref: ConversationRef,
  request: PickRequest,
  wait: WatchOptions,
): Promise<PickReply> {
  const id = request.fingerprint && hash('sha256', request.fingerprint, 'base64url');
  const { conversation, answer, item, press, reason } = await conversations.change(
    ref,
    id ? [keyOf('pick', id)] : [],
    async (draft) => ({
      ...(await (id ? pickOnce(draft, cards, request, id) : pickInDraft(draft, cards, request))),
      conversation: { id: idOf(ref), epoch: draft.state.epoch },
    }),
  );
  if (answer || press === undefined) return { answer: answer ?? null, item, reason };

  const ended = await watch(conversations, conversation.id, wait, async () => {
    const found = await findAnswer(conversations, conversation, { press });
    return found?.handled ? found : undefined;
  }).catch((error: unknown) => {
    // The press is stored, so an error that invites a retry would be wrong.
    if (!(error instanceof StoreUnavailable)) throw error;
    return undefined;
  });
  return ended ? { answer: ended, item } : { answer: null, item, reason: STILL_RUNNING };
}

/** By the time of a retry, `latest` may mean another card, such as the cart that the first attempt drew. */
async function pickOnce(draft: Draft, cards: StoredCards, request: PickRequest, id: string): Promise<Picked> {
  const asked = hash('sha256', JSON.stringify([request.call, request.input]), 'base64url');
  const earlier = draft.get('pick', id)?.record;
  if (earlier && earlier.asked !== asked)
    throw new Problem(409, 'This Idempotency-Key belongs to another request. Give each request its own.');
  if (earlier) {
    await draft.load([keyOf('answer', earlier.call), keyOf('press', earlier.press)]);
    const closing = earlier.item ? undefined : draft.get('answer', earlier.call)?.record;
    const press = draft.get('press', earlier.press)?.record;
    return { ...earlier, answer: closing ? answerOf(closing) : press?.kind === 'name' ? press.answer : undefined };
  }
  const { isRepeat, ...picked } = await pickInDraft(draft, cards, request);
  const { call, item, press, answer } = picked;
  // Only a press or a new answer is recorded for retries, which bounds these entries. Marking an item is safe to repeat.
  if (press !== undefined || (answer && !isRepeat)) draft.keep('pick', id, { asked, call, item, press });
  return picked;
}

async function pickInDraft(
  draft: Draft,
  cards: StoredCards,
  { call, input }: PickRequest,
): Promise<Picked & { isRepeat?: boolean }> {
  const stored = await findTarget(draft, cards, call);
  if (stored.record.replaced) throw cardReplaced();
  const card = stored.record.status === 'success' && cards.recent(draft, stored);
  if (!card) throw new Problem(409, 'This call has no final card to answer.');
  if (!card.layout.answer) return pickItem(draft, stored, card, input);

  if (!isAbsent(input.press)) throw new Problem(422, 'This card asks a question. Answer it without "press".');
  const isRepeat = draft.get('answer', stored.id) !== undefined;
  const hasValue = input.action === 'cancel' || !isAbsent(input.value);
  // An input that says nothing must not submit a form whose fields are all optional.
  const value = hasValue ? input.value : namedValue(card, input, contextFor(card, viewerOf(draft)));
  const answer = await answerInDraft(draft, cards, {
    call: stored.id,
    input: hasValue ? input : { action: 'submit', value },
  });
  return { call: stored.id, answer, isRepeat };
}

async function pickItem(draft: Draft, stored: Stored<'call'>, card: Card, input: PickInput): Promise<Picked> {
  const { id: call, entry } = stored;
  const choices = itemChoicesOf(card);
  if (choices.length === 0) throw new Problem(409, 'This card asks nothing, and has no items to pick from.');
  if (input.action === 'cancel') throw new Problem(409, 'This card asks nothing, so it cannot be cancelled.');
  const presses = !isAbsent(input.press);
  const needsNoName = presses && choices.length === 1 && !namesChoice(input);
  const [choice] = needsNoName ? (choices as [ItemChoice]) : findChoices(choices, input);
  if (choice.variant?.isSoldOut)
    throw new Problem(422, `"${choice.label ?? choice.position}" is sold out. Ask the visitor to pick another.`);
  const found = presses ? findItemButton(choice, input.press) : undefined;

  await draft.load([keyOf('mark', call)]);
  draft.publish('mark', call, { ...choice.address, cardSeq: entry.seq });
  const item = describeItem(call, choice);
  if (!found) return { call, item };
  const { action, button } = found;
  if (action.confirm !== undefined) {
    const reason = `The item is marked, but "${action.label}" was not pressed, because the visitor must confirm it. Ask them to press it on the screen.`;
    return { call, item, reason };
  }
  const press = { id: randomUUID(), call, button, variant: choice.address.variant };
  const { id, record } = await pressButton(draft, press, () => card);
  return { call, item, press: id, answer: record.kind === 'name' ? record.answer : undefined };
}

/** `latest` is the newest card that is open or has items. */
async function findTarget(draft: Draft, cards: StoredCards, call: string): Promise<Stored<'call'>> {
  await draft.load([keyOf('call', call)]);
  if (call !== 'latest' || draft.get('call', call)) return findCall(draft, call, false);
  const { latestPickable, latestQuestion } = draft.state;
  let id = latestPickable ?? latestQuestion;
  while (id !== undefined) {
    await draft.load([keyOf('call', id), keyOf('answer', id)]);
    const stored = draft.get('call', id);
    if (stored && !draft.get('answer', id) && cards.recent(draft, stored)) return stored;
    id = stored?.record.pickableBefore;
  }
  // With nothing open, this may be a repeat of the answer that closed the last question.
  if (latestQuestion !== undefined && draft.get('answer', latestQuestion))
    return findCall(draft, latestQuestion, false);
  throw new Problem(404, 'No card on the screen asks a question or has items to pick from.');
}
