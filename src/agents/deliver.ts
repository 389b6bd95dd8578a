import { storeAnswer } from '../conversation/answers.ts';
import type { Draft } from '../conversation/draft.ts';
import { HEADERS, headersOf } from '../conversation/identity.ts';
import { completeInput, DELIVER, holdLease, OUTBOX, outboxOf } from '../conversation/outbox.ts';
import { keyOf, type Queued } from '../conversation/records.ts';
import { loadTurn } from '../conversation/turns.ts';
import { Problem } from '../lib/problem.ts';
import { translator } from '../locales/translate.ts';
import { protocols } from './protocols/index.ts';
import type { VisitorInput } from './protocols/protocol.ts';
import { AgentRun, type RunDependencies, type RunPlan } from './run.ts';
import { loadHistory, saveHistory } from './stored-history.ts';
import { deliverWebhook, type WebhookDelivery } from './webhooks.ts';

/** The outbox's job: takes the input at the head of the queue to the agent's endpoint. */
export async function deliver(deps: RunDependencies, id: string): Promise<void> {
  const { conversations, shutdown } = deps;
  // A replica must not stop between taking a lease and starting its run.
  shutdown.enter();
  try {
    const next = await conversations.change(id, [OUTBOX, HEADERS], (draft) => prepareDelivery(deps, id, draft));
    if (next && 'event' in next) return await deliverWebhook(deps, id, next);
    // Not awaited: a job that lasted as long as the agent thinks would outlive its own lease.
    if (next) void new AgentRun(deps, next).run();
  } finally {
    shutdown.leave();
  }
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
    // The lease has lapsed. The turn's tools may have acted, so it is never run again.
    deps.log.error({ conversation: id, turn: input.turn }, 'A turn failed: its replica is gone');
    return void (await completeInput(draft, input, 'failed'));
  }

  // A stopping replica leaves the turn to one that has the time to finish it.
  if (deps.shutdown.signal.aborted) return void draft.schedule(DELIVER, draft.now);

  const endpoint = draft.agent?.endpoint;
  const headers = headersOf(draft);
  const { visitorInput, answer } = await contentOf(draft, input);
  if (!endpoint || endpoint.protocol === 'webhook') {
    const content = answer ? { answer } : { text: visitorInput.text };
    return {
      input,
      endpoint,
      headers,
      event: { type: input.type, id: input.id, conversation: id, turn: input.turn, ...content },
    };
  }

  const protocol = protocols[endpoint.protocol];
  const history = await loadHistory(draft, endpoint.protocol);
  const exchange = { conversation: id, turn: input.turn, body: endpoint.body, withHistory: endpoint.history };
  const body = protocol.buildRequest(history, visitorInput, exchange);
  try {
    await saveHistory(draft, history.takeChanges());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return void (await completeInput(draft, input, 'failed'));
  }
  if (!visitorInput.decision) await dismissApprovals(draft, input);
  if (!body || (await loadTurn(draft, input.turn)).finished) return void (await completeInput(draft, input, 'done'));
  const { settings } = draft;
  settings.locale ??= input.locale;
  return {
    ...exchange,
    input,
    endpoint,
    headers,
    body,
    protocol,
    history,
    settings,
    lease: holdLease(draft),
  };
}

async function contentOf(
  draft: Draft,
  input: Queued,
): Promise<{ visitorInput: VisitorInput; answer?: object | undefined }> {
  const { id, again } = input;
  if (input.type === 'message') {
    await draft.load([keyOf('message', input.line)]);
    return { visitorInput: { id, again, text: draft.get('message', input.line)?.text ?? '' } };
  }
  await draft.load([keyOf('answer', input.call), keyOf('call', input.call)]);
  const answer = draft.get('answer', input.call)?.record.answer;
  const approval = draft.get('call', input.call)?.record.approval;
  const decision = approval === undefined ? undefined : { approval, approved: answer?.value === true };
  return { visitorInput: { id, again, text: answer?.text ?? '', decision }, answer };
}

/** The visitor has moved on, so a later yes would have nothing to approve. */
async function dismissApprovals(draft: Draft, { locale }: Queued): Promise<void> {
  for (const call of draft.state.approvals ?? []) {
    await draft.load([keyOf('call', call)]);
    const stored = draft.get('call', call);
    const text = translator(locale ?? 'en')('cancelled');
    if (stored) await storeAnswer(draft, stored, { action: 'cancel', value: null, text });
  }
}
