import { randomUUID } from 'node:crypto';
import { abandonOpenCalls } from './calls.ts';
import type { Draft } from './draft.ts';
import { type Input, keyOf, type OutboxRecord, type Queued } from './records.ts';
import { finishTurn, isReplyEmpty, loadTurn, startTurn, updateTurn } from './turns.ts';

// What a visitor sent waits here for the agent's endpoint. One job takes it in order, one input at a time.

export const OUTBOX = keyOf('outbox');
export const DELIVER = 'deliver';

const THIS_REPLICA = randomUUID();

export function outboxOf(draft: Draft): OutboxRecord {
  return draft.get('outbox')?.record ?? { queue: [], failures: 0 };
}

export async function enqueue(draft: Draft, input: Input): Promise<void> {
  const endpoint = draft.agent?.endpoint;
  if (!endpoint) return;
  await draft.load([OUTBOX]);
  const outbox = outboxOf(draft);
  const turn = randomUUID();
  const asked = endpoint.protocol === 'webhook' ? 'webhook' : 'leased';
  const position = asked === 'leased' && input.isDecision ? positionOfDecision(outbox) : outbox.queue.length;
  outbox.queue.splice(position, 0, { ...input, turn, queuedAt: draft.now });
  if (position === 0) draft.schedule(DELIVER, draft.now);
  draft.keep('outbox', '', outbox);
  // A handled press is only news. It starts no turn.
  if (input.type === 'press') return;
  if (outbox.failures > 0) overtakePresses(draft);

  await startTurn(draft, turn, asked, input.pressedAt);
  // A webhook may take an answer and have nothing to say to it.
  if (asked === 'webhook' && input.type === 'answer') return;
  await updateTurn(draft, turn);
  draft.publish('activity', turn, { running: true });
  draft.state.runningTurns = [...(draft.state.runningTurns ?? []), turn];
  await updateWaitingNotice(draft);
}

/** A decision is queued ahead of other input: if that arrived first, the agent would drop the call being approved. */
function positionOfDecision({ queue, lease }: OutboxRecord): number {
  const firstOther = queue.findIndex((input, index) => !input.isDecision && !(lease && index === 0));
  return firstOther < 0 ? queue.length : firstOther;
}

/**
 * An endpoint that knows nothing of presses may refuse them, which must not hold up what the visitor writes. If a press
 * is at the head of the queue, this puts all other input first, and returns whether there was any.
 */
export function overtakePresses(draft: Draft): boolean {
  const { queue } = outboxOf(draft);
  const { presses = [], others } = Object.groupBy(queue, ({ type }) => (type === 'press' ? 'presses' : 'others'));
  if (queue[0]?.type !== 'press' || !others) return false;
  draft.keep('outbox', '', { queue: [...others, ...presses], failures: 0 });
  draft.schedule(DELIVER, draft.now);
  return true;
}

/** Keeps one notice on the page for as long as an input is held up on its way to the agent. */
export async function updateWaitingNotice(draft: Draft): Promise<void> {
  const { state } = draft;
  const waiting = await firstDelayedInput(draft);
  if (waiting && state.waitingNotice === undefined) {
    state.waitingNotice = `waiting:${randomUUID()}`;
    draft.publish('notice', state.waitingNotice, { outcome: 'waiting' });
  } else if (!waiting && state.waitingNotice !== undefined) {
    await draft.load([keyOf('notice', state.waitingNotice)]);
    draft.publish('notice', state.waitingNotice, {});
    state.waitingNotice = undefined;
  }
}

async function firstDelayedInput(draft: Draft): Promise<Queued | undefined> {
  const { queue, failures, overdue } = outboxOf(draft);
  for (const input of failures > 0 || overdue ? queue : []) {
    if (input.type !== 'press' && !(await loadTurn(draft, input.turn)).finished) return input;
  }
  return undefined;
}

/** Removes the input at the head of the queue, and schedules the next one's delivery. */
export async function dequeue(draft: Draft): Promise<void> {
  const queue = outboxOf(draft).queue.slice(1);
  draft.keep('outbox', '', { queue, failures: 0 });
  draft.schedule(DELIVER, queue.length > 0 ? draft.now : null);
  await updateWaitingNotice(draft);
}

/** Whether this is a message that the visitor stopped, which must not be sent or tried again. */
export async function isStoppedMessage(draft: Draft, { type, turn }: Queued): Promise<boolean> {
  const { finished, asked, stopNotice } = await loadTurn(draft, turn);
  return type === 'message' && finished && (asked === 'leased' || stopNotice !== undefined);
}

/** Changes how many messages a stopped turn's notice says were not sent. */
export async function countUnsent(draft: Draft, { turn }: Queued, change: 1 | -1): Promise<void> {
  const { stopNotice } = await loadTurn(draft, turn);
  if (stopNotice === undefined) return;
  await draft.load([keyOf('notice', stopNotice)]);
  const unsent = Math.max((draft.get('notice', stopNotice)?.record.unsent ?? 0) + change, 0);
  draft.publish('notice', stopNotice, { outcome: 'stopped', unsent });
}

/** Finishes the turn of the input at the head of the queue, and dequeues it. Only the newest turn offers a retry. */
export async function completeInput(draft: Draft, input: Queued, outcome: 'done' | 'failed'): Promise<void> {
  const retry = outboxOf(draft).queue.filter(({ type }) => type !== 'press').length === 1 ? input : undefined;
  await abandonOpenCalls(draft, input.turn);
  const turn = await loadTurn(draft, input.turn);
  // News of presses may not have arrived. Without a history to carry it, the next turn must tell it again.
  if ((outcome === 'failed' || turn.finished) && !draft.agent?.endpoint?.history)
    draft.state.toldOfPresses = input.toldOfPresses ?? draft.state.toldOfPresses;
  // An agent that did nothing at all can safely be asked again.
  const didNothing = isReplyEmpty(draft, turn) && !turn.calls && !input.isDecision;
  await finishTurn(draft, input.turn, outcome === 'failed' || didNothing ? { outcome: 'failed', retry } : undefined);
  await dequeue(draft);
}

/** Takes or renews the lease on running the input at the head of the queue. If it lapses, that turn fails. */
export function holdLease(draft: Draft): string {
  const outbox = outboxOf(draft);
  const lease = { id: outbox.lease?.id ?? randomUUID(), until: draft.now + draft.limits.turnLeaseMs };
  draft.keep('outbox', '', { ...outbox, lease });
  draft.schedule(DELIVER, lease.until);
  return lease.id;
}

/**
 * A lease may look lapsed only because clocks jumped or differ. Its holder is gone once this replica has also seen it
 * go unrenewed for half a lease of monotonic time. Until then, this schedules another look.
 */
export function isLeaseHolderGone(draft: Draft, lease: NonNullable<OutboxRecord['lease']>): boolean {
  const since = lease.doubts?.[THIS_REPLICA] ?? performance.now();
  const leftMs = since + draft.limits.turnLeaseMs / 2 - performance.now();
  if (leftMs <= 0) return true;
  const doubts = { ...lease.doubts, [THIS_REPLICA]: since };
  draft.keep('outbox', '', { ...outboxOf(draft), lease: { ...lease, doubts } });
  draft.schedule(DELIVER, draft.now + Math.ceil(leftMs));
  return false;
}
