import type { Answer } from '../cards/answer.ts';
import type { Endpoint, ProtocolName } from '../config/agents.ts';
import { answerIn, keysOfAnswer } from '../conversation/answer-feed.ts';
import { lapseApprovals, markUnfinished } from '../conversation/approvals.ts';
import type { Draft } from '../conversation/draft.ts';
import { headersOf } from '../conversation/identity.ts';
import { completeInput, enqueue, holdLease, outboxOf } from '../conversation/outbox.ts';
import { isMoreAwaited, outputOf, requestsOf } from '../conversation/questions.ts';
import { keyOf, type Queued } from '../conversation/records.ts';
import { expectReply, loadTurn } from '../conversation/turns.ts';
import { Problem } from '../lib/problem.ts';
import { describeAnswer, takePressNews } from './for-model.ts';
import { protocols } from './protocols/index.ts';
import type { VisitorInput } from './protocols/protocol.ts';
import type { RunDependencies, RunPlan } from './run.ts';
import { loadHistory, saveHistory } from './stored-history.ts';

/** Bounds the runs that only report a shown card: a model that shows a new card each time would loop for ever. */
const MAX_UNPROMPTED_RUNS = 10;

/**
 * Adds the input at the head of the outbox to the agent's history, builds the request, and takes the turn's lease.
 * Returns nothing if no request is due, as when another card has yet to be answered.
 */
export async function prepareRun(
  { log }: RunDependencies,
  id: string,
  draft: Draft,
  input: Queued,
  endpoint: Endpoint,
  protocolName: ProtocolName,
): Promise<RunPlan | undefined> {
  const { text, decision, output } = await loadInput(draft, input);
  const resumes = Boolean(decision ?? output);
  const history = await loadHistory(draft, protocolName);
  const stored = draft.state.history ?? { protocol: protocolName, length: 0 };
  const unanswered = resumes ? [] : await requestsOf(draft, draft.state.questions ?? []);
  const refusals = resumes ? [] : await lapseApprovals(draft, input.locale);
  const protocol = protocols[protocolName];
  // An agent may answer every refusal with a new request for approval, so an input waits for refusals only once.
  const mustWait = stored.hasUnsentGrant || (!input.hasWaited && protocol.refusesInOwnRun?.(history));
  if (mustWait && refusals.length > 0) {
    const outbox = outboxOf(draft);
    draft.keep('outbox', '', { ...outbox, queue: outbox.queue.with(0, { ...input, hasWaited: true }) });
    // A call that was approved runs only once the others of its step are decided, so those go ahead of this input.
    for (const refusal of refusals) await enqueue(draft, refusal);
    return undefined;
  }

  if (!resumes) await markUnfinished(draft, protocol.unfinishedApprovals?.(history) ?? []);
  else if (decision?.approved && input.type === 'answer' && !input.again)
    draft.state.granted = [...(draft.state.granted ?? []), { approval: decision.approval, call: input.call }];

  // A retry of a message finds its broken reply by the message's id. A decision or an output adds no message.
  if (resumes && input.again) history.removeFrom(stored.replyStart ?? history.length);
  const options = { conversation: id, turn: input.turn, body: endpoint.body, withHistory: endpoint.history };
  const news = resumes ? undefined : await takePressNews(draft, input);
  const lapsed = unanswered.map((request) => outputOf(request, { action: 'cancel', value: null }));
  const sent = { id: input.firstId ?? input.id, text, decision, output, news, lapsed };
  const body = protocol.buildRequest(history, { ...sent, isMoreAwaited: resumes && isMoreAwaited(draft) }, options);
  const isUnprompted = output?.status === 'shown' && !input.again;
  stored.unpromptedRuns = isUnprompted ? (stored.unpromptedRuns ?? 0) + (body ? 1 : 0) : 0;
  stored.replyStart = history.length;
  stored.hasUnsentGrant = !body && (stored.hasUnsentGrant || decision?.approved);
  try {
    await saveHistory(draft, history.takeChanges());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return void (await completeInput(draft, input, 'failed'));
  }
  // An answer whose turn was stopped stays in the history, and reaches the agent with the next request.
  if (!body || (await loadTurn(draft, input.turn)).finished) return void (await completeInput(draft, input, 'done'));
  if (stored.unpromptedRuns > MAX_UNPROMPTED_RUNS) {
    const failure = `the agent ended more than ${MAX_UNPROMPTED_RUNS} turns in a row by showing a card`;
    log.warn({ conversation: id, turn: input.turn, failure }, 'A turn failed');
    return void (await completeInput(draft, input, 'failed'));
  }

  // A card that was shown may be all that the agent had to say.
  if (output?.status !== 'shown') await expectReply(draft, input.turn);
  const { settings, state } = draft;
  settings.locale ??= input.locale;
  const conversation = { id, epoch: state.epoch };
  const headers = headersOf(draft);
  return {
    conversation,
    turn: input.turn,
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

/** What a queued input says to the agent. */
export async function loadInput(draft: Draft, input: Queued): Promise<Omit<VisitorInput, 'id'> & { answer?: Answer }> {
  if (input.type === 'message') {
    await draft.load([keyOf('message', input.line)]);
    return { text: draft.get('message', input.line)?.text ?? '' };
  }
  await draft.load(keysOfAnswer(input));
  const answer = answerIn(draft, input);
  const text = answer ? describeAnswer(answer) : '';
  if (input.type === 'press' || input.press !== undefined) return { text, answer };
  await draft.load([keyOf('call', input.call)]);
  const { approval, request } = draft.get('call', input.call)?.record ?? {};
  return {
    text,
    answer,
    output: request === undefined ? undefined : outputOf(request, answer, input.cardError),
    decision: approval === undefined ? undefined : { approval, approved: answer?.value === true },
  };
}
