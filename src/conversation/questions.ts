import { randomUUID } from 'node:crypto';
import type { Answer } from '../cards/answer.ts';
import type { Reading } from '../cards/card.ts';
import { describeIssues } from '../lib/problem.ts';
import type { Draft } from './draft.ts';
import { enqueue, outboxOf } from './outbox.ts';
import { keyOf } from './records.ts';

// A connected agent may end its turn by waiting for a card: a call with no result, or an interrupt.

/** What came of a card that the agent waits for. */
export interface Output {
  /** The id by which the protocol knows what it asked. */
  request: string;
  status: 'answered' | 'cancelled' | 'shown';
  /** The answer's value, `{cancelled: true}`, `{shown: true}`, or `{error}` for a card that is not valid. */
  value: unknown;
}

const MAX_ISSUES = 5;

/** No answer will come for a card that takes none or is not valid, so the agent hears of it at once. */
export async function awaitOutput(draft: Draft, call: string, { card, warnings }: Reading): Promise<void> {
  if (card?.layout.answer) {
    draft.state.questions = [...(draft.state.questions ?? []), call];
    return;
  }
  const isValid = card !== undefined && !card.isFallback;
  const cardError = isValid ? undefined : `The card is not valid. ${describeIssues(warnings.slice(0, MAX_ISSUES))}`;
  await enqueue(draft, { type: 'answer', id: randomUUID(), call, isDecision: true, cardError });
}

export function outputOf(
  request: string,
  answer: Pick<Answer, 'action' | 'value'> | undefined,
  cardError?: string,
): Output {
  if (!answer) return { request, status: 'shown', value: cardError ? { error: cardError } : { shown: true } };
  if (answer.action === 'cancel') return { request, status: 'cancelled', value: { cancelled: true } };
  return { request, status: 'answered', value: answer.value };
}

/** The `request` ids of these calls. A call that has none is skipped. */
export async function requestsOf(draft: Draft, calls: string[]): Promise<string[]> {
  await draft.load(calls.map((call) => keyOf('call', call)));
  return calls.flatMap((call) => draft.get('call', call)?.record.request ?? []);
}

/** Whether a card is still open, or its answer is queued behind the input at the head of the outbox. */
export function isMoreAwaited(draft: Draft): boolean {
  const { questions = [], approvals = [] } = draft.state;
  const queued = outboxOf(draft).queue.slice(1);
  return questions.length + approvals.length > 0 || queued.some(({ isDecision }) => isDecision);
}
