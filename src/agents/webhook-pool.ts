import type { Limits } from '../config/limits.ts';

/** A delivery is left to its job once this share of the job's lease is over, since another replica may claim it. */
const LEASE_SHARE = 0.9;

/** One agent's webhooks on this replica: those on their way, and the conversations that wait for a connection. */
export class WebhookPool {
  /** The endpoint answered 410, which asks for no more webhooks. */
  isGone = false;
  /** The turns whose webhooks are on their way. */
  readonly sending = new Set<string>();
  readonly #limits: Limits;
  readonly #waiting = new Map<string, { since: number; send: () => Promise<void> }>();
  #connections = 0;

  constructor(limits: Limits, stopping: AbortSignal) {
    this.#limits = limits;
    // At shutdown each waiting delivery starts, only to release its job, so another replica need not wait
    // out the lease.
    stopping.addEventListener('abort', () => {
      while (this.#waiting.size > 0) this.#startNext();
    });
  }

  /** Calls `send` now if a connection is free, and otherwise `sendLater` in its turn. Neither may reject. */
  join(conversation: string, send: () => Promise<void>, sendLater: () => Promise<void>): void {
    if (this.#connections < this.#limits.maxWebhookConnections) this.#start(send);
    else this.#waiting.set(conversation, { since: performance.now(), send: sendLater });
  }

  #start(send: () => Promise<void>): void {
    this.#connections++;
    void send().finally(() => {
      this.#connections--;
      this.#startNext();
    });
  }

  #startNext(): void {
    for (const [conversation, { since, send }] of this.#waiting) {
      this.#waiting.delete(conversation);
      if (performance.now() - since < this.#limits.jobLeaseMs * LEASE_SHARE) return void this.#start(send);
    }
  }
}
