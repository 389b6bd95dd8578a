import { Problem } from '../lib/problem.ts';
import { translator } from '../locales/translate.ts';
import { addToFeed } from './answers.ts';
import type { ConversationRef, Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { enqueue } from './outbox.ts';
import { leaveQueue } from './press-queue.ts';
import { keyOf, type PressedRecord, type PressRecord } from './records.ts';

// A press that calls a tool or the page runs under a lease. Whoever runs it is never replaced, since the work may have
// been done: if the lease lapses, the outcome is unknown.

export interface PressOutcome {
  status: Exclude<PressRecord['status'], 'busy'>;
  /** The JSON of what the agent would have got. */
  reply: string;
}

const PHRASES = { done: 'pressDone', failed: 'pressFailed', unknown: 'pressUnknown' } as const;
const LAPSED = JSON.stringify({ error: 'No reply came. It may or may not have taken effect.' });

export function pressedOn(draft: Draft, call: string): PressedRecord {
  return draft.get('pressed', call)?.record ?? { used: {}, busy: {} };
}

export function busyKey({ button, variant }: Pick<PressRecord, 'button' | 'variant'>): string {
  return `${button} ${variant ?? ''}`;
}

/** Takes or renews the lease. */
export function holdPress(draft: Draft, id: string): void {
  setLease(draft, id, { until: draft.now + draft.limits.turnLeaseMs });
}

/** The job of a press that has a lease. */
export async function checkLease(draft: Draft, id: string): Promise<void> {
  const { until = 0, hasLapsed } = draft.get('lease', id)?.record ?? {};
  if (until > draft.now) draft.schedule(keyOf('press', id), until);
  // A clock may have jumped, or the store been away, so its holder gets one more chance to renew it.
  else if (!hasLapsed) setLease(draft, id, { until: draft.now + draft.limits.turnLeaseMs / 2, hasLapsed: true });
  else await endPress(draft, id, { status: 'unknown', reply: LAPSED });
}

function setLease(draft: Draft, id: string, lease: { until: number; hasLapsed?: boolean }): void {
  draft.keep('lease', id, lease);
  draft.schedule(keyOf('press', id), Math.ceil(lease.until));
}

/** Ends a tool or page press. Agents hear only its first outcome, even if a late reply changes it. Safe to repeat. */
export async function endPress(draft: Draft, id: string, { status, reply }: PressOutcome): Promise<void> {
  await draft.load([keyOf('press', id)]);
  const press = draft.get('press', id)?.record;
  if (!press || press.status === status || press.status === 'done' || press.status === 'failed') return;
  const { call } = press.answer;
  await draft.load([keyOf('pressed', call), keyOf('call', call), keyOf('answer', call)]);
  const pressed = pressedOn(draft, call);
  if (pressed.busy[busyKey(press)] === id) delete pressed.busy[busyKey(press)];
  if (status === 'failed') delete pressed.used[press.button];
  draft.keep('pressed', call, pressed);
  draft.schedule(keyOf('press', id), null);
  await leaveQueue(draft, id, press);

  const { replaced, withdrawn } = draft.get('call', call)?.record ?? {};
  const ended = { ...press, status, isOrphan: Boolean(replaced || withdrawn || draft.get('answer', call)) };
  if (press.status === 'unknown') return void draft.publish('press', id, ended);

  const answer: PressRecord['answer'] = {
    ...press.answer,
    text: translator(press.locale)(PHRASES[status], { action: press.answer.text }),
    handled: true,
    outcome: status === 'unknown' ? { status: 'failed', unknown: true } : { status },
  };
  const { seq } = draft.publish('press', id, { ...ended, answer });
  // The work is done, so even a full conversation records it.
  draft.countTowardLimits(reply, '', { ...draft.limits, maxConversationBytes: Infinity });
  draft.keep('reply', id, {}, reply);
  await addToFeed(draft, { seq, call, press: id, replyLength: reply.length });
  if (draft.agent?.endpoint?.protocol === 'webhook') await enqueue(draft, { type: 'press', id: answer.id, press: id });
}

/** Takes a page's report on its `onAction`: `busy` renews the press's lease, and any other status ends the press. */
export function updatePagePress(
  conversations: Conversations,
  ref: ConversationRef,
  id: string,
  status: 'busy' | 'done' | 'failed',
  reply: unknown,
): Promise<void> {
  return conversations.change(ref, [keyOf('press', id)], async (draft) => {
    const press = draft.get('press', id)?.record;
    if (press?.kind !== 'page') throw new Problem(404, 'This conversation has no such press for its page.');
    if (status !== 'busy') await endPress(draft, id, { status, reply: JSON.stringify(reply) });
    else if (press.status === 'busy') holdPress(draft, id);
  });
}
