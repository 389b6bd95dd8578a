import type { Logger } from 'pino';
import type { Endpoint } from '../config/agents.ts';
import type { Limits } from '../config/limits.ts';
import type { Conversations } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import {
  completeInput,
  countUnsent,
  DELIVER,
  dequeue,
  isStoppedMessage,
  OUTBOX,
  outboxOf,
  overtakePresses,
  updateWaitingNotice,
} from '../conversation/outbox.ts';
import type { Queued } from '../conversation/records.ts';
import { updateTurn } from '../conversation/turns.ts';
import { keyOfTries, recordTry } from '../conversation/webhook-tries.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import type { WebhookPool } from './webhook-pool.ts';
import { sendWebhook, type WebhookFailure, type WebhookReply } from './webhook-request.ts';

export interface WebhookDelivery {
  input: Queued;
  endpoint: Endpoint | undefined;
  headers: Record<string, string>;
  event: { id: string } & Record<string, unknown>;
}

interface Dependencies {
  conversations: Conversations;
  limits: Limits;
  metrics: Metrics;
  log: Logger;
}

const LONGEST_RETRY_MS = 5 * 60 * 1000;

/** Sends the input at the head of the outbox. It stays there until it is accepted or given up on, which keeps the order. */
export async function deliverWebhook(
  deps: Dependencies,
  id: string,
  delivery: WebhookDelivery,
  pool: WebhookPool,
): Promise<void> {
  const { turn } = delivery.input;
  // A jump of the clock makes the job due again in the middle of an attempt.
  if (pool.sending.has(turn)) return;
  pool.sending.add(turn);
  const at = Date.now();
  const began = performance.now();
  const reply = await attempt(deps, delivery, pool).finally(() => pool.sending.delete(turn));
  await recordAttempt(deps, id, delivery.input, { ...reply, at, durationMs: Math.round(performance.now() - began) });
}

async function attempt(
  { limits, log }: Dependencies,
  { endpoint, headers, event }: WebhookDelivery,
  pool: WebhookPool,
): Promise<WebhookReply> {
  if (!endpoint) return { failure: { cause: 'its agent has no endpoint' } };
  if (pool.isGone) return { failure: { cause: 'not sent, as the endpoint answered 410 earlier', isGone: true } };
  // It must end within the job's lease, or another replica would send it at the same time.
  const timeoutMs = Math.min(limits.webhookTimeoutMs, limits.jobLeaseMs);
  const reply = await sendWebhook(endpoint, event, headers, timeoutMs);
  if (reply.failure?.isGone && !pool.isGone) {
    pool.isGone = true;
    log.error({ webhook: event.id }, 'An endpoint answered 410, and gets no more webhooks until Cuecard restarts');
  }
  return reply;
}

async function recordAttempt(
  deps: Dependencies,
  id: string,
  input: Queued,
  { at, durationMs, status, failure }: WebhookReply & { at: number; durationMs: number },
): Promise<void> {
  const { conversations, limits, log, metrics } = deps;
  const { cause, retryAfterMs = 0 } = failure ?? {};
  const outcome = await conversations.change(id, [OUTBOX, keyOfTries(input)], async (draft) => {
    const decided = await decide(draft, limits, input, failure);
    const made = { at, durationMs, status, cause: status === undefined ? cause : undefined };
    await recordTry(draft, input, { ...made, outcome: decided ?? (failure ? 'stopped' : 'delivered') });
    return decided;
  });
  if (outcome) metrics.webhooks.inc({ outcome });
  const details = { conversation: id, webhook: input.id, failure: cause, retryAfterMs: retryAfterMs || undefined };
  if (outcome === 'retried') log.warn(details, 'A webhook will be retried');
  if (outcome === 'abandoned') log.error(details, 'Gave up on a webhook');
}

/** Moves the outbox on after an attempt. Returns nothing if the visitor has stopped its input. */
async function decide(
  draft: Draft,
  limits: Limits,
  input: Queued,
  failure: WebhookFailure | undefined,
): Promise<'delivered' | 'retried' | 'abandoned' | undefined> {
  const { isGone, retryAfterMs = 0 } = failure ?? {};
  const outbox = outboxOf(draft);
  if (outbox.queue[0]?.turn !== input.turn) {
    // The visitor stopped it during this attempt, and was told that it had not gone.
    if (!failure) await countUnsent(draft, input, -1);
    return undefined;
  }
  if (failure && (await isStoppedMessage(draft, input))) return void draft.schedule(DELIVER, draft.now);
  if (failure && !isGone && draft.now + Math.max(retryAfterMs, 0) < input.queuedAt + limits.webhookGiveUpMs) {
    if (overtakePresses(draft)) return 'retried';
    const delay = Math.min(limits.webhookRetryMs * 2 ** outbox.failures, LONGEST_RETRY_MS);
    draft.keep('outbox', '', { ...outbox, failures: outbox.failures + 1 });
    draft.schedule(DELIVER, draft.now + Math.max(delay * (0.75 + Math.random() / 2), retryAfterMs));
    await updateWaitingNotice(draft);
    return 'retried';
  }
  // The agent's time to reply starts now, however long the message waited.
  if (!failure && input.type === 'message') await updateTurn(draft, input.turn);
  // An answer needs no reply, but a visitor who wrote is waiting for one.
  if (failure && input.type === 'message') await completeInput(draft, input, 'failed');
  else await dequeue(draft);
  return failure ? 'abandoned' : 'delivered';
}
