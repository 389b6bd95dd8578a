import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Answer, AnswerInput } from '../cards/answer.ts';
import type { Naming } from '../cards/choices.ts';
import { contextFor, questionOf, type Viewer } from '../cards/draw.ts';
import { checkNamedAnswer } from '../cards/named-answer.ts';
import { Problem } from '../lib/problem.ts';
import { translator } from '../locales/translate.ts';
import { stopAwaiting } from './calls.ts';
import type { ConversationRef, Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { offerToHolds } from './holds.ts';
import { enqueue, OUTBOX } from './outbox.ts';
import { answerOf, type Input, keyOf, type Records, type Stored, toolOf } from './records.ts';
import { cardReplaced, type StoredCards } from './stored-cards.ts';

export const ANSWERS = keyOf('answers');

interface Submission {
  call: string;
  input: AnswerInput & Naming;
  /** Absent when the pipeline answers. The agent then gets a turn only if it was waiting for this card. */
  visitor?: { viewer: Viewer; sender: string | undefined };
}

/** Stores a card's first answer, even if the conversation has reached its size limits. */
export function answerCall(
  conversations: Conversations,
  cards: StoredCards,
  ref: ConversationRef,
  submission: Submission,
): Promise<Answer> {
  const keys = [...keysOfCall(submission.call), ANSWERS, OUTBOX];
  return conversations.change(ref, keys, (draft) => answerInDraft(draft, cards, submission));
}

export async function answerInDraft(
  draft: Draft,
  cards: StoredCards,
  { call, input, visitor }: Submission,
): Promise<Answer> {
  const stored = await findCall(draft, call, !visitor);
  if (stored.record.replaced) throw cardReplaced();
  const card = stored.record.status === 'success' && cards.of(stored, draft.settings);
  if (!card) throw new Problem(409, 'This call has no final card to answer.');
  const answered = draft.get('answer', stored.id);
  const earlier = answered && answerOf(answered.record);
  if (earlier && visitor) throw alreadyAnswered();

  const viewer = visitor?.viewer ?? viewerOf(draft);
  const hasExpired = !earlier && (stored.record.expiresAt ?? Infinity) <= draft.now;
  const checked = hasExpired
    ? { action: 'cancel' as const, value: null, text: translator(viewer.locale ?? 'en')('requestExpired') }
    : checkNamedAnswer(card, input, contextFor(card, viewer));
  if (earlier) {
    if (earlier.action === checked.action && isDeepStrictEqual(earlier.value, checked.value)) return earlier;
    throw alreadyAnswered();
  }
  // A layout's failure is logged when the receipt is drawn.
  const question = questionOf(card, { onFault: () => {} }) ?? card.title ?? card.speech?.text;
  const source = visitor ? 'widget' : 'api';
  const answer = await storeAnswer(draft, stored, { ...checked, question, source }, visitor?.sender);
  const isDecision = (stored.record.approval ?? stored.record.request) !== undefined;
  const forAgent: Input = { type: 'answer', id: answer.id, call: stored.id, locale: viewer.locale, isDecision };
  const protocol = draft.agent?.endpoint?.protocol;
  if (protocol === 'webhook') {
    if (visitor) await enqueue(draft, forAgent);
  } else if (protocol && (isDecision || (visitor && !offerToHolds(draft, stored.id, forAgent)))) {
    await enqueue(draft, forAgent);
  }
  return answer;
}

export async function storeAnswer(
  draft: Draft,
  { id: call, record, entry }: Stored<'call'>,
  checked: Pick<Answer, 'action' | 'value' | 'text' | 'question' | 'source'>,
  sender?: string,
): Promise<Answer> {
  const answer = { id: randomUUID(), call, tool: toolOf(record), ...checked };
  const { seq } = draft.publish('answer', call, { answer, sender }, '', entry.place);
  await addToFeed(draft, { seq, call });
  stopAwaiting(draft, call);
  return answer;
}

export async function addToFeed(draft: Draft, listed: Records['answers'][number]): Promise<void> {
  await draft.load([ANSWERS]);
  draft.keep('answers', '', [...(draft.get('answers')?.record ?? []), listed]);
}

/** Stands in for the visitor's page, so that what comes by the API is read and worded as it would be there. */
export function viewerOf({ settings, state }: Draft): Viewer {
  const timeZone = settings.timeZone ?? state.browserTimeZone;
  return { ...settings, locale: state.browserLocale ?? settings.locale, timeZone, id: '' };
}

function keysOfCall(call: string): string[] {
  return [keyOf('call', call), keyOf('answer', call), keyOf('held', call)];
}

export async function findCall(draft: Draft, call: string, takesLatest: boolean): Promise<Stored<'call'>> {
  const meansLatest = takesLatest && call === 'latest' && !draft.get('call', call);
  const id = meansLatest ? (draft.state.latestQuestion ?? '') : call;
  await draft.load(keysOfCall(id));
  const stored = draft.get('call', id);
  if (stored) return stored;
  throw new Problem(404, `This conversation has no ${meansLatest ? 'card that takes an answer' : 'such call'}.`);
}

function alreadyAnswered(): Problem {
  return new Problem(409, 'This card has already been answered.');
}
