import { randomUUID } from 'node:crypto';
import { abandonOpenCalls } from './calls.ts';
import type { Draft } from './draft.ts';
import { type Input, keyOf, type OutboxRecord, type Queued } from './records.ts';
import { finishTurn, startTurn, updateTurn } from './turns.ts';

// What a visitor sent waits here for the agent's endpoint. One job takes it in order, one input at a time.

export const OUTBOX = keyOf('outbox');
export const DELIVER = 'deliver';

export function outboxOf(draft: Draft): OutboxRecord {
  return draft.get('outbox')?.record ?? { queue: [], failures: 0 };
}

export async function enqueue(draft: Draft, input: Input): Promise<void> {
  const endpoint = draft.agent?.endpoint;
  if (!endpoint) return;
  await draft.load([OUTBOX]);
  const outbox = outboxOf(draft);
  const turn = randomUUID();
  outbox.queue.push({ ...input, turn, queuedAt: draft.now });
  if (outbox.queue.length === 1) draft.schedule(DELIVER, draft.now);
  draft.keep('outbox', '', outbox);

  const asked = endpoint.protocol === 'webhook' ? 'webhook' : 'leased';
  await startTurn(draft, turn, asked);
  // A webhook may take an answer and have nothing to say to it.
  if (asked === 'webhook' && input.type === 'answer') return;
  await updateTurn(draft, turn);
  draft.publish('activity', turn, { running: true });
}

/** Removes the input at the head of the queue, and schedules the next one's delivery. */
export function dequeue(draft: Draft): void {
  const queue = outboxOf(draft).queue.slice(1);
  draft.keep('outbox', '', { queue, failures: 0 });
  draft.schedule(DELIVER, queue.length > 0 ? draft.now : null);
}

/** Finishes the turn of the input at the head of the queue, and dequeues it. Only the newest turn offers a retry. */
export async function completeInput(draft: Draft, input: Queued, outcome: 'done' | 'failed'): Promise<void> {
  const retry = outboxOf(draft).queue.length === 1 ? input : undefined;
  await abandonOpenCalls(draft, input.turn);
  await finishTurn(draft, input.turn, outcome === 'failed' ? { outcome, retry } : undefined);
  dequeue(draft);
}

/** Takes or renews the lease on running the input at the head of the queue. If it lapses, that turn fails. */
export function holdLease(draft: Draft): string {
  const outbox = outboxOf(draft);
  const lease = { id: outbox.lease?.id ?? randomUUID(), until: draft.now + draft.limits.turnLeaseMs };
  draft.keep('outbox', '', { ...outbox, lease });
  draft.schedule(DELIVER, lease.until);
  return lease.id;
}
