import { afterClockJumps } from '../lib/clock.ts';
import type { ConversationRef, Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { enqueue, OUTBOX } from './outbox.ts';
import { type HeldRecord, type Input, keyOf } from './records.ts';

// A hold is a tool's long poll for a card's answer, which that tool then hands to the agent. The poll may be cut, so an
// answer counts as delivered only once a request has claimed it. Otherwise a job queues it for the agent when the last
// wait is over.

export interface Hold {
  request: string;
  waitMs: number;
}

export async function startHold(draft: Draft, call: string, { request, waitMs }: Hold): Promise<void> {
  await draft.load([keyOf('held', call)]);
  setDeadline(draft, call, request, draft.now + waitMs);
  const { heldUntil = 0, heldCalls = [] } = draft.state;
  const others = heldUntil > draft.now ? heldCalls.filter((each) => each !== call) : [];
  draft.state.heldCalls = [...others, call].slice(-draft.limits.maxHeldRequests);
  draft.state.heldUntil = Math.max(heldUntil, draft.now + waitMs);
}

/** Leaves an answer for the requests that wait for it. Returns false if there are none. */
export function offerToHolds(draft: Draft, call: string, answer: Input): boolean {
  const held = draft.get('held', call)?.record;
  if (!held || endOfWait(draft, held.until) <= draft.now) return false;
  save(draft, call, { ...held, unclaimed: answer });
  return true;
}

/** A request is returning the answer, so the agent needs no turn for it. */
export function claimAnswer(conversations: Conversations, ref: ConversationRef, call: string): Promise<void> {
  return conversations.change(ref, [keyOf('held', call)], (draft) => {
    const held = draft.get('held', call)?.record;
    if (held?.unclaimed) save(draft, call, { ...held, unclaimed: undefined });
  });
}

/** A request has gone away. Its caller gets a short time to ask again, in place of the rest of its wait. */
export function dropHold(
  conversations: Conversations,
  ref: ConversationRef,
  call: string,
  request: string,
): Promise<void> {
  return conversations.change(ref, [keyOf('held', call)], (draft) => {
    const deadline = draft.get('held', call)?.record.requests?.[request];
    if (deadline) setDeadline(draft, call, request, Math.min(deadline, draft.now + draft.limits.waitGraceMs));
  });
}

/** The job of an answer that no request has claimed. */
export function sendUnclaimedAnswer(conversations: Conversations, id: string, call: string): Promise<void> {
  return conversations.change(id, [keyOf('held', call), OUTBOX], async (draft) => {
    const held = draft.get('held', call)?.record ?? { until: 0 };
    const isOver = endOfWait(draft, held.until) <= draft.now;
    save(draft, call, isOver ? { ...held, unclaimed: undefined } : held);
    if (isOver && held.unclaimed) await enqueue(draft, held.unclaimed);
  });
}

/** When a wait with this stored deadline is really over. */
export function endOfWait(draft: Draft, deadline: number): number {
  return afterClockJumps(deadline, draft.limits.maxWaitMs);
}

function setDeadline(draft: Draft, call: string, request: string, deadline: number): void {
  const held = draft.get('held', call)?.record;
  const waiting = Object.entries(held?.requests ?? {}).filter(([, until]) => endOfWait(draft, until) > draft.now);
  const requests = { ...Object.fromEntries(waiting), [request]: deadline };
  save(draft, call, { ...held, requests, until: Math.max(...Object.values(requests)) });
}

function save(draft: Draft, call: string, held: HeldRecord): void {
  draft.keep('held', call, held);
  draft.schedule(keyOf('held', call), held.unclaimed ? endOfWait(draft, held.until) : null);
}
