import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Answer, type AnswerInput, checkAnswer } from '../cards/answer.ts';
import { contextFor, type Viewer } from '../cards/draw.ts';
import { Problem } from '../lib/problem.ts';
import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { enqueue, OUTBOX } from './outbox.ts';
import { keyOf, type Stored, toolOf } from './records.ts';
import type { StoredCards } from './stored-cards.ts';

export const ANSWERS = keyOf('answers');

export interface Submission {
  call: string;
  input: AnswerInput;
  /** A visitor in a widget. Without one, the pipeline is closing the card, and is not told of its own answer. */
  visitor?: { viewer: Viewer; sender: string | undefined };
}

/** Stores a card's first answer. A full conversation still takes it. */
export function answerCall(
  conversations: Conversations,
  cards: StoredCards,
  id: string,
  submission: Submission,
): Promise<Answer> {
  const keys = [...keysOfCall(submission.call), ANSWERS, OUTBOX];
  return conversations.change(id, keys, (draft) => answerInDraft(draft, cards, submission));
}

export async function answerInDraft(
  draft: Draft,
  cards: StoredCards,
  { call, input, visitor }: Submission,
): Promise<Answer> {
  const stored = await findCall(draft, call, !visitor);
  const { settings } = draft;
  const card = stored.record.status === 'success' && cards.of(stored, settings);
  if (!card) throw new Problem(409, 'This call has no final card to answer.');
  const earlier = draft.get('answer', stored.id)?.record.answer;
  if (earlier && visitor) throw alreadyAnswered();

  const checked = checkAnswer(card, input, contextFor(card, visitor?.viewer ?? { ...settings, id: '' }));
  if (earlier) {
    if (earlier.action === checked.action && isDeepStrictEqual(earlier.value, checked.value)) return earlier;
    throw alreadyAnswered();
  }
  const answer = await storeAnswer(draft, stored, checked, visitor?.sender);
  // A tool that is waiting hands the answer to the agent itself.
  const isAwaited = (draft.get('held', stored.id)?.record.until ?? 0) > draft.now;
  if (visitor && (!isAwaited || draft.agent?.endpoint?.protocol === 'webhook')) {
    await enqueue(draft, { type: 'answer', id: answer.id, call: stored.id, locale: visitor.viewer.locale });
  }
  return answer;
}

export async function storeAnswer(
  draft: Draft,
  { id: call, record, entry }: Stored<'call'>,
  checked: Pick<Answer, 'action' | 'value' | 'text'>,
  sender?: string,
): Promise<Answer> {
  await draft.load([ANSWERS]);
  const answer = { id: randomUUID(), call, tool: toolOf(record), ...checked };
  const { seq } = draft.publish('answer', call, { answer, sender }, '', entry.place);
  draft.keep('answers', '', [...(draft.get('answers')?.record ?? []), { seq, call }]);
  draft.state.approvals &&= draft.state.approvals.filter((open) => open !== call);
  return answer;
}

function keysOfCall(call: string): string[] {
  return [keyOf('call', call), keyOf('answer', call), keyOf('held', call)];
}

async function findCall(draft: Draft, call: string, takesLatest: boolean): Promise<Stored<'call'>> {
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
