import { storeAnswer } from '../conversation/answers.ts';
import type { Draft } from '../conversation/draft.ts';
import { DELIVER, OUTBOX, outboxOf } from '../conversation/outbox.ts';
import { keyOf, type Queued } from '../conversation/records.ts';
import { agentOf, HEADERS, headersOf, settingsOf } from '../conversation/settings.ts';
import { loadTurn } from '../conversation/turns.ts';
import { Problem } from '../lib/problem.ts';
import { translator } from '../locales/translate.ts';
import type { Services } from '../services.ts';
import { protocols } from './protocols/index.ts';
import type { Utterance } from './protocols/protocol.ts';
import { holdLease, type Plan, Run, release } from './run.ts';
import { loadHistory, saveHistory } from './stored-history.ts';
import { type Delivery, deliverWebhook } from './webhooks.ts';

/** The outbox's job: takes its first input to the agent's endpoint. */
export async function deliver(services: Services, id: string): Promise<void> {
  const { conversations, shutdown, jobs } = services;
  // A replica must not stop between taking a lease and starting its run.
  shutdown.enter();
  try {
    const next = await conversations.change(id, [OUTBOX, HEADERS], (draft) => decide(services, id, draft));
    if (next && 'event' in next) return await deliverWebhook(services, id, next);
    // A turn outlives this job, which would otherwise hold up timeouts for as long as agents think.
    if (next) void new Run(services, next).toItsEnd();
    else jobs.wake();
  } finally {
    shutdown.leave();
  }
}

async function decide(services: Services, id: string, draft: Draft): Promise<Plan | Delivery | undefined> {
  const { queue, lease } = outboxOf(draft);
  const [input] = queue;
  if (!input || (lease && lease.until > draft.now)) return void draft.schedule(DELIVER, lease?.until ?? null);
  if (lease) {
    // Its tools may have acted, so it is never run again.
    services.log.error({ conversation: id, turn: input.turn }, 'A turn failed: its replica is gone');
    return void (await release(draft, input, true));
  }

  // Another replica will have the time to see it through.
  if (services.shutdown.signal.aborted) return void draft.schedule(DELIVER, draft.now);

  const endpoint = agentOf(services, draft.state)?.endpoint;
  const headers = headersOf(draft);
  const { utterance, answer } = await contentOf(draft, input);
  if (!endpoint || endpoint.protocol === 'webhook') {
    const content = answer ? { answer } : { text: utterance.text };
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
  const body = protocol.ask(history, utterance, exchange);
  try {
    await saveHistory(draft, services.limits, history.takeChanges());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return void (await release(draft, input, true));
  }
  if (!utterance.decision) await dismissApprovals(draft, input);
  if (!body || (await loadTurn(draft, input.turn)).finished) return void (await release(draft, input, false));
  const settings = settingsOf(services, draft.state);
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
    lease: holdLease(draft, services.limits),
  };
}

async function contentOf(draft: Draft, input: Queued): Promise<{ utterance: Utterance; answer?: object | undefined }> {
  const { id, again } = input;
  if (input.type === 'message') {
    await draft.load([keyOf('message', input.line)]);
    return { utterance: { id, again, text: draft.get('message', input.line)?.text ?? '' } };
  }
  await draft.load([keyOf('answer', input.call), keyOf('call', input.call)]);
  const answer = draft.get('answer', input.call)?.record.answer;
  const approval = draft.get('call', input.call)?.record.approval;
  const decision = approval === undefined ? undefined : { approval, approved: answer?.value === true };
  return { utterance: { id, again, text: answer?.text ?? '', decision }, answer };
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
