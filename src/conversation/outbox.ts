import { randomUUID } from 'node:crypto';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { type Input, keyOf, type OutboxRecord } from './records.ts';
import { agentOf } from './settings.ts';
import { askForTurn, enterTurn } from './turns.ts';

// What a visitor sent waits here for the agent's endpoint. One job takes it in order, one input at a time.

export const OUTBOX = keyOf('outbox');
export const DELIVER = 'deliver';

export function outboxOf(draft: Draft): OutboxRecord {
  return draft.get('outbox')?.record ?? { queue: [], failures: 0 };
}

export async function enqueue(services: Services, draft: Draft, input: Input): Promise<void> {
  const endpoint = agentOf(services, draft.state)?.endpoint;
  if (!endpoint) return;
  await draft.load([OUTBOX]);
  const outbox = outboxOf(draft);
  const turn = randomUUID();
  outbox.queue.push({ ...input, turn, queuedAt: draft.now });
  if (outbox.queue.length === 1) draft.schedule(DELIVER, draft.now);
  draft.keep('outbox', '', outbox);

  const asked = endpoint.protocol === 'webhook' ? 'webhook' : 'leased';
  await askForTurn(draft, turn, asked);
  // A webhook may take an answer and have nothing to say to it.
  if (asked === 'webhook' && input.type === 'answer') return;
  await enterTurn(draft, services.limits, turn);
  draft.publish('activity', turn, { running: true });
}

/** Removes the first input, and has the next one taken. */
export function dequeue(draft: Draft): void {
  const queue = outboxOf(draft).queue.slice(1);
  draft.keep('outbox', '', { queue, failures: 0 });
  draft.schedule(DELIVER, queue.length > 0 ? draft.now : null);
}
