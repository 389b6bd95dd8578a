import type { Context } from 'hono';
import { z } from 'zod';
import { optional } from '../../config/conversation-settings.ts';
import { type Limits, pastLimit } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { watch } from '../../conversation/watch.ts';
import { Problem } from '../../lib/problem.ts';
import type { Shutdown } from '../../lib/shutdown.ts';
import { ConcurrencyLimit } from '../core/concurrency-limit.ts';
import { param } from '../core/route.ts';

export const waitSchema = optional(z.coerce.number('must be a number of seconds').min(0, 'must not be negative'));

/** An empty reply would read as "the visitor did not answer". */
export class WaitCut extends Problem {
  constructor() {
    super(503, 'This replica is stopping, and the wait is not over. Send the same request again.');
  }
}

interface HeldRequest extends Disposable {
  waitMs: number;
  /** Holds the request until `find` finds something in its conversation, or the wait is over. May throw `WaitCut`. */
  until<T>(find: () => Promise<T | undefined>): Promise<T | undefined>;
}

/** Long polling: the requests that ask, with `wait`, to be held until the visitor answers. */
export class HeldRequests {
  readonly #conversations: Conversations;
  readonly #limits: Limits;
  readonly #shutdown: Shutdown;
  readonly #concurrency: ConcurrencyLimit;

  constructor(conversations: Conversations, limits: Limits, shutdown: Shutdown) {
    this.#conversations = conversations;
    this.#limits = limits;
    this.#shutdown = shutdown;
    const refusal = 'This conversation has too many requests that wait';
    this.#concurrency = new ConcurrencyLimit(limits, 'maxHeldRequests', refusal);
  }

  /** It may refuse the request, so call it before storing anything. */
  admit(c: Context, seconds = 0): HeldRequest {
    const limits = this.#limits;
    const id = param(c, 'id');
    const waitMs = seconds * 1000;
    if (waitMs > limits.maxWaitMs) throw pastLimit(limits, 'maxWaitMs', 'The wait has too many milliseconds', 'wait');
    const slot = waitMs > 0 ? this.#concurrency.acquire(id) : undefined;
    return {
      waitMs,
      until: async (find) => {
        const signals = [c.req.raw.signal, this.#shutdown.signal];
        const found = await watch(
          this.#conversations,
          id,
          { timeoutMs: waitMs, pollMs: limits.heartbeatMs, signals },
          find,
        );
        if (found === undefined && waitMs > 0 && this.#shutdown.signal.aborted) throw new WaitCut();
        return found;
      },
      [Symbol.dispose]: () => slot?.[Symbol.dispose](),
    };
  }
}
