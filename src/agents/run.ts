import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Endpoint } from '../config/agents.ts';
import type { Limits } from '../config/limits.ts';
import type { Draft } from '../conversation/draft.ts';
import { DELIVER, dequeue, OUTBOX, outboxOf } from '../conversation/outbox.ts';
import type { Queued } from '../conversation/records.ts';
import { cutTurn } from '../conversation/turn-end.ts';
import { loadTurn } from '../conversation/turns.ts';
import { causeOf, mergeHeaders } from '../lib/fetch.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { StoreUnavailable } from '../store/store.ts';
import { Reply, type ReplyOptions } from './reply-writer.ts';
import { saveHistory } from './stored-history.ts';

/** A turn that this replica has the lease for, and is about to ask an endpoint for. */
export interface Plan extends ReplyOptions {
  input: Queued;
  endpoint: Endpoint;
  headers: Record<string, string>;
  body: object;
  lease: string;
}

/** Why a run ended early, in words that are safe to log. */
class Ending extends Error {}
const OVER = new Ending('the turn was ended elsewhere');

/** Of the time that a stopping replica has, the share in which a turn may still finish. */
const GRACE = 0.6;

/** Takes or renews the lease on the outbox's first input. If it lapses, the outbox's job fails the turn. */
export function holdLease(draft: Draft, limits: Limits): string {
  const outbox = outboxOf(draft);
  const lease = { id: outbox.lease?.id ?? randomUUID(), until: draft.now + limits.turnLeaseMs };
  draft.keep('outbox', '', { ...outbox, lease });
  draft.schedule(DELIVER, lease.until);
  return lease.id;
}

/** Ends the first input's turn, and lets the next begin. Only the newest turn offers a retry. */
export async function release(draft: Draft, input: Queued, failed: boolean): Promise<void> {
  const retry = outboxOf(draft).queue.length === 1 ? input : undefined;
  await cutTurn(draft, input.turn, failed ? { outcome: 'failed', retry } : undefined);
  dequeue(draft);
}

/** One request to an agent's endpoint, from its lease to its release. */
export class Run {
  readonly #services: Services;
  readonly #plan: Plan;
  readonly #reply: Reply;
  readonly #abort = new AbortController();
  #stoppingSince = Infinity;

  constructor(services: Services, plan: Plan) {
    this.#services = services;
    this.#plan = plan;
    this.#reply = new Reply(services, { ...plan, write: (change) => this.#write(change) });
  }

  async toItsEnd(): Promise<void> {
    const { store, conversations, limits, shutdown, log, metrics, jobs } = this.#services;
    const { conversation, turn, input, lease } = this.#plan;
    shutdown.enter();
    // A stop comes through the store, from any replica.
    const unsubscribe = store.subscribe(conversation, () => this.#inBackground((draft) => this.#checkStillOurs(draft)));
    const renewal = setInterval(
      () => this.#renew(),
      Math.min(limits.turnLeaseMs, limits.turnTimeoutMs, limits.shutdownMs) / 8,
    );
    const failure = await this.#exchange().catch((error: unknown) => describe(this.#abort.signal.reason ?? error));
    unsubscribe();
    clearInterval(renewal);

    const outcome = failure === OVER.message ? 'stopped' : failure ? 'failed' : 'finished';
    metrics.turns.inc({ outcome });
    if (outcome === 'failed') log.warn({ conversation, turn, failure }, 'A turn failed');
    const changes = this.#plan.history.takeChanges();
    await this.#patiently(() =>
      conversations.change(conversation, [OUTBOX], async (draft) => {
        if (outboxOf(draft).lease?.id !== lease) return;
        // What was not shown before a failure or a stop stays out of the history too.
        if (!failure) await saveHistory(draft, { ...limits, maxConversationBytes: Infinity }, changes);
        await release(draft, input, Boolean(failure));
      }),
    ).catch((error: unknown) => {
      if (!isErased(error)) log.warn({ conversation, turn, failure: describe(error) }, 'A turn was left to its lease');
    });
    shutdown.leave();
    jobs.wake();
  }

  /** Resolves to what went wrong, if anything. */
  async #exchange(): Promise<string | undefined> {
    const { endpoint, headers, body } = this.#plan;
    const response = await fetch(endpoint.url, {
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
      // A route may save its messages after its last event, unless it sees its caller hang up.
      const signal = AbortSignal.timeout(this.#services.limits.turnLeaseMs);
      if (ending) response.body?.pipeTo(new WritableStream(), { signal }).catch(() => {});
      else void response.body?.cancel().catch(() => {});
    }
  }

  #write(change: Parameters<NonNullable<ReplyOptions['write']>>[0]): Promise<unknown> {
    const changes = this.#plan.history.takeChanges();
    return this.#patiently(() =>
      change(async (draft) => {
        await this.#checkStillOurs(draft);
        await saveHistory(draft, this.#services.limits, changes);
      }),
    );
  }

  #renew(): void {
    const { limits, shutdown } = this.#services;
    if (shutdown.signal.aborted) this.#stoppingSince = Math.min(this.#stoppingSince, Date.now());
    if (Date.now() > this.#stoppingSince + limits.shutdownMs * GRACE)
      this.#abort.abort(new Ending('the replica is stopping'));
    this.#inBackground(async (draft) => {
      await this.#checkStillOurs(draft);
      // A tool that waits for the visitor's answer has not stalled.
      const silentSince = Math.max(this.#reply.lastEventAt, draft.state.heldUntil ?? 0);
      if (draft.now > silentSince + limits.turnTimeoutMs) throw new Ending('the endpoint stalled');
      if ((outboxOf(draft).lease?.until ?? 0) < draft.now + limits.turnLeaseMs * 0.75) holdLease(draft, limits);
    });
  }

  #inBackground(rule: (draft: Draft) => Promise<void>): void {
    this.#services.conversations.change(this.#plan.conversation, [OUTBOX], rule).catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable)) this.#abort.abort(error);
    });
  }

  async #checkStillOurs(draft: Draft): Promise<void> {
    await draft.load([OUTBOX]);
    if (outboxOf(draft).lease?.id !== this.#plan.lease || (await loadTurn(draft, this.#plan.turn)).finished) throw OVER;
  }

  /** Rides out a store that is away for less than a lease. */
  async #patiently<T>(attempt: () => Promise<T>): Promise<T> {
    const { limits, shutdown } = this.#services;
    for (const deadline = Date.now() + limits.turnLeaseMs; ; await pause(limits.jobPollMs)) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof StoreUnavailable) || Date.now() > deadline || shutdown.signal.aborted) throw error;
      }
    }
  }
}

function isErased(error: unknown): boolean {
  return error instanceof Problem && error.status === 404;
}

function describe(error: unknown): string {
  if (isErased(error)) return OVER.message;
  if (error instanceof Problem && error.status === 400) return 'an event is not JSON';
  // Other refusals may quote the stream.
  return error instanceof Ending || (error instanceof Problem && error.status === 413) ? error.message : causeOf(error);
}
