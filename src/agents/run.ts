import type { Logger } from 'pino';
import type { Endpoint } from '../config/agents.ts';
import type { Limits } from '../config/limits.ts';
import type { Conversations } from '../conversation/conversations.ts';
import { isErased } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import { endOfWait } from '../conversation/holds.ts';
import { completeInput, holdLease, OUTBOX, outboxOf } from '../conversation/outbox.ts';
import type { Queued } from '../conversation/records.ts';
import type { Results } from '../conversation/results.ts';
import { retryWhileStoreIsDown } from '../conversation/store-outage.ts';
import { loadTurn } from '../conversation/turns.ts';
import { causeOf, fetchWithoutTimeouts, mergeHeaders } from '../lib/fetch.ts';
import { Problem } from '../lib/problem.ts';
import type { Shutdown } from '../lib/shutdown.ts';
import { withTimeout } from '../lib/timeout.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { type ReplyOptions, ReplyWriter } from './reply-writer.ts';
import { saveHistory } from './stored-history.ts';

export interface RunDependencies {
  conversations: Conversations;
  results: Results;
  limits: Limits;
  shutdown: Shutdown;
  metrics: Metrics;
  log: Logger;
}

/** A turn that this replica has the lease for, and is about to ask an endpoint for. */
export interface RunPlan extends ReplyOptions {
  input: Queued;
  endpoint: Endpoint;
  headers: Record<string, string>;
  body: object;
  lease: string;
}

/** Why a run ended early, in words that are safe to log. */
class RunAborted extends Error {}
const FINISHED_ELSEWHERE = new RunAborted('the turn was ended elsewhere');

/** A turn gets this share of a stopping replica's time to finish. The rest is for storing that it failed. */
const SHUTDOWN_SHARE = 0.6;

/** One request to an agent's endpoint, from taking the turn's lease to finishing the turn. */
export class AgentRun {
  readonly #deps: RunDependencies;
  readonly #plan: RunPlan;
  readonly #reply: ReplyWriter;
  readonly #abort = new AbortController();
  // Times on the monotonic clock.
  #stoppingSince = Infinity;
  #renewedAt = performance.now();
  #heldAt = 0;

  constructor(deps: RunDependencies, plan: RunPlan) {
    this.#deps = deps;
    this.#plan = plan;
    this.#reply = new ReplyWriter(deps, { ...plan, write: (change) => this.#write(change) });
  }

  async run(): Promise<void> {
    const { conversations, limits, shutdown, log, metrics } = this.#deps;
    const { conversation, turn, input, lease } = this.#plan;
    shutdown.enter();
    // A stop comes through the store, from any replica.
    const unsubscribe = conversations.subscribe(conversation.id, () =>
      this.#inBackground((draft) => this.#checkLease(draft)),
    );
    const renewal = setInterval(
      () => this.#renew(),
      Math.min(limits.turnLeaseMs, limits.turnTimeoutMs, limits.shutdownMs) / 8,
    );
    const failure = await this.#request().catch((error: unknown) =>
      describeFailure(this.#abort.signal.reason ?? error),
    );
    unsubscribe();
    clearInterval(renewal);

    const outcome = failure === FINISHED_ELSEWHERE.message ? 'stopped' : failure ? 'failed' : 'finished';
    metrics.turns.inc({ outcome });
    if (outcome === 'failed') log.warn({ conversation: conversation.id, turn, failure }, 'A turn failed');
    const changes = this.#plan.history.takeChanges();
    await retryWhileStoreIsDown(this.#deps, () =>
      conversations.change(conversation, [OUTBOX], async (draft) => {
        if (outboxOf(draft).lease?.id !== lease) return;
        // What was not shown before a failure or a stop stays out of the history too.
        if (!failure) await saveHistory(draft, changes, { ...limits, maxConversationBytes: Infinity });
        await completeInput(draft, input, failure ? 'failed' : 'done');
      }),
    ).catch((error: unknown) => {
      if (!isErased(error))
        log.warn(
          { conversation: conversation.id, turn, failure: describeFailure(error) },
          'A turn was left to its lease',
        );
    });
    shutdown.leave();
  }

  /** Resolves to what went wrong, if anything. */
  async #request(): Promise<string | undefined> {
    const { endpoint, headers, body } = this.#plan;
    const response = await fetchWithoutTimeouts(endpoint.url, {
      method: 'POST',
      headers: mergeHeaders(endpoint.headers, headers, {
        'Content-Type': 'application/json',
        Accept: 'text/event-stream',
      }),
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: this.#abort.signal,
    });
    let ending: string | undefined;
    try {
      if (!response.ok || !response.body) return `status ${response.status}`;
      ending = await this.#reply.read(response.body.values({ preventCancel: true }));
      if (ending === 'cut') return this.#reply.events > 0 ? 'the stream broke off' : 'the reply is not an event stream';
      return ending === 'failed' ? 'the agent reported an error' : undefined;
    } finally {
      // The body is read to its end: an agent may save its messages after its last event, unless its caller hangs up.
      const drain = async (signal: AbortSignal): Promise<void> =>
        response.body?.pipeTo(new WritableStream(), { signal });
      if (ending) withTimeout(this.#deps.limits.turnLeaseMs, drain).catch(() => {});
      else void response.body?.cancel().catch(() => {});
    }
  }

  #write(change: Parameters<NonNullable<ReplyOptions['write']>>[0]): Promise<unknown> {
    const changes = this.#plan.history.takeChanges();
    return retryWhileStoreIsDown(this.#deps, () =>
      change(async (draft) => {
        await this.#checkLease(draft);
        await saveHistory(draft, changes);
      }),
    );
  }

  #renew(): void {
    const { limits, shutdown } = this.#deps;
    const now = performance.now();
    if (shutdown.signal.aborted) this.#stoppingSince = Math.min(this.#stoppingSince, now);
    const isRenewalDue = now - this.#renewedAt >= limits.turnLeaseMs / 5;
    if (isRenewalDue) this.#renewedAt = now;
    if (now > this.#stoppingSince + limits.shutdownMs * SHUTDOWN_SHARE)
      this.#abort.abort(new RunAborted('the replica is stopping'));
    this.#inBackground(async (draft) => {
      await this.#checkLease(draft);
      // A tool that waits for the visitor's answer has not stalled.
      if (endOfWait(draft, draft.state.heldUntil ?? 0) > draft.now) this.#heldAt = now;
      const silentSince = Math.max(this.#reply.lastEventAt, this.#heldAt);
      if (now > silentSince + limits.turnTimeoutMs) throw new RunAborted('the endpoint stalled');
      if (isRenewalDue || outboxOf(draft).lease?.doubts) holdLease(draft);
    });
  }

  #inBackground(rule: (draft: Draft) => Promise<void>): void {
    this.#deps.conversations.change(this.#plan.conversation, [OUTBOX], rule).catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable)) this.#abort.abort(error);
    });
  }

  async #checkLease(draft: Draft): Promise<void> {
    await draft.load([OUTBOX]);
    if (outboxOf(draft).lease?.id !== this.#plan.lease || (await loadTurn(draft, this.#plan.turn)).finished)
      throw FINISHED_ELSEWHERE;
  }
}

function describeFailure(error: unknown): string {
  if (isErased(error)) return FINISHED_ELSEWHERE.message;
  if (error instanceof Problem && error.status === 400) return 'an event is not JSON';
  // Other refusals may quote the stream.
  return error instanceof RunAborted || (error instanceof Problem && error.status === 413)
    ? error.message
    : causeOf(error);
}
