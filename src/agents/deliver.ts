import type { Endpoint } from '../config/agents.ts';
import { isErased } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import { HEADERS, headersOf } from '../conversation/identity.ts';
import {
  completeInput,
  countUnsent,
  DELIVER,
  dequeue,
  isLeaseHolderGone,
  isStoppedMessage,
  OUTBOX,
  outboxOf,
} from '../conversation/outbox.ts';
import { expectReply } from '../conversation/turns.ts';
import { loadInput, prepareRun } from './prepare-run.ts';
import { AgentRun, type RunDependencies, type RunPlan } from './run.ts';
import { WebhookPool } from './webhook-pool.ts';
import { deliverWebhook, type WebhookDelivery } from './webhooks.ts';

interface DeliveryDependencies extends RunDependencies {
  webhookPools: Map<Endpoint | undefined, WebhookPool>;
}

/** The outbox's job: starts to send the input at the head of the queue. It returns before the endpoint replies. */
export async function deliver(deps: DeliveryDependencies, id: string): Promise<void> {
  const { conversations, shutdown } = deps;
  // A replica must not stop between taking a lease and starting its run.
  shutdown.enter();
  try {
    const next = await conversations.change(id, [OUTBOX, HEADERS], (draft) => prepareDelivery(deps, id, draft));
    if (next && 'event' in next) queueWebhook(deps, id, next);
    else if (next) void new AgentRun(deps, next).run();
  } finally {
    shutdown.leave();
  }
}

function queueWebhook(deps: DeliveryDependencies, id: string, delivery: WebhookDelivery): void {
  const { conversations, webhookPools, limits, shutdown, log } = deps;
  const pool = webhookPools.get(delivery.endpoint) ?? new WebhookPool(limits, shutdown.signal);
  webhookPools.set(delivery.endpoint, pool);

  async function send(prepare: () => Promise<RunPlan | WebhookDelivery | undefined>): Promise<void> {
    shutdown.enter();
    try {
      const next = await prepare();
      if (next && 'event' in next) await deliverWebhook(deps, id, next, pool);
      else if (next) void new AgentRun(deps, next).run();
    } catch (error) {
      if (!isErased(error))
        log.error({ err: error, conversation: id, job: DELIVER }, 'A job failed and will run again');
    } finally {
      shutdown.leave();
    }
  }
  // While it waited, the visitor may have stopped it, and the job's lease has run down.
  const prepareAgain = (): Promise<RunPlan | WebhookDelivery | undefined> =>
    conversations.change(id, [OUTBOX, HEADERS], (draft) => {
      draft.schedule(DELIVER, draft.now + limits.jobLeaseMs);
      return prepareDelivery(deps, id, draft);
    });
  pool.join(
    id,
    () => send(async () => delivery),
    () => send(prepareAgain),
  );
}

async function prepareDelivery(
  deps: RunDependencies,
  id: string,
  draft: Draft,
): Promise<RunPlan | WebhookDelivery | undefined> {
  const { queue, lease } = outboxOf(draft);
  const [input] = queue;
  if (!input || (lease && lease.until > draft.now)) return void draft.schedule(DELIVER, lease?.until ?? null);
  if (lease) {
    if (!isLeaseHolderGone(draft, lease)) return undefined;
    // The lease has lapsed. The turn's tools may have acted, so it is never run again.
    deps.log.error({ conversation: id, turn: input.turn }, 'A turn failed: its replica is gone');
    return void (await completeInput(draft, input, 'failed'));
  }

  // A stopping replica leaves the turn to one that has the time to finish it.
  if (deps.shutdown.signal.aborted) return void draft.schedule(DELIVER, draft.now);

  if (await isStoppedMessage(draft, input)) {
    await countUnsent(draft, input, 1);
    return void (await dequeue(draft));
  }
  const endpoint = draft.agent?.endpoint;
  if (endpoint && endpoint.protocol !== 'webhook') {
    // It was queued while the endpoint was a webhook. This one hears of it with its next turn.
    if (input.type === 'press') return void (await dequeue(draft));
    return prepareRun(deps, id, draft, input, endpoint, endpoint.protocol);
  }

  const { text, answer } = await loadInput(draft, input);
  if (!answer) await expectReply(draft, input.turn);
  const event = {
    type: input.type,
    id: input.id,
    conversation: id,
    turn: input.type === 'press' ? undefined : input.turn,
    ...(answer ? { answer } : { text }),
  };
  return { input, endpoint, headers: headersOf(draft), event };
}
