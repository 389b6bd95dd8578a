import type { Endpoint } from '../config/agents.ts';
import { DELIVER, dequeue, OUTBOX, outboxOf } from '../conversation/outbox.ts';
import type { Queued } from '../conversation/records.ts';
import type { Services } from '../services.ts';
import { release } from './run.ts';
import { sendWebhook } from './webhook-request.ts';

export interface Delivery {
  input: Queued;
  endpoint: Endpoint | undefined;
  headers: Record<string, string>;
  event: { id: string } & Record<string, unknown>;
}

const LONGEST_RETRY_MS = 5 * 60 * 1000;

/** Sends the first input in the outbox. It stays first until it is taken or given up on, which keeps the order. */
export async function deliverWebhook(services: Services, id: string, delivery: Delivery): Promise<void> {
  const { conversations, limits, log, metrics, jobs } = services;
  const { input, endpoint, headers, event } = delivery;
  // It must end within the job's lease, or another replica would send it at the same time.
  const timeoutMs = Math.min(limits.webhookTimeoutMs, limits.jobLeaseMs);
  const failure = endpoint ? await sendWebhook(endpoint, event, headers, timeoutMs) : 'its agent has no endpoint';

  const outcome = await conversations.change(id, [OUTBOX], async (draft) => {
    const outbox = outboxOf(draft);
    if (outbox.queue[0]?.turn !== input.turn) return undefined;
    if (failure && draft.now < input.queuedAt + limits.webhookGiveUpMs) {
      const delay = Math.min(limits.webhookRetryMs * 2 ** outbox.failures, LONGEST_RETRY_MS);
      draft.keep('outbox', '', { ...outbox, failures: outbox.failures + 1 });
      draft.schedule(DELIVER, draft.now + delay * (0.75 + Math.random() / 2));
      return 'retried';
    }
    // An answer needs no reply, but a visitor who wrote is waiting for one.
    if (failure && input.type === 'message') await release(draft, input, true);
    else dequeue(draft);
    return failure ? 'abandoned' : 'delivered';
  });
  if (outcome) metrics.webhooks.inc({ outcome });
  if (outcome === 'retried') log.warn({ conversation: id, webhook: input.id, failure }, 'A webhook will be retried');
  if (outcome === 'abandoned') log.error({ conversation: id, webhook: input.id, failure }, 'Gave up on a webhook');
  jobs.wake();
}
