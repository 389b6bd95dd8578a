import type { Context } from 'hono';
import { z } from 'zod';
import { optional } from '../../config/conversation-settings.ts';
import { pastLimit } from '../../config/limits.ts';
import { watch } from '../../conversation/watch.ts';
import type { Services } from '../../services.ts';
import { param } from '../core/route.ts';

export const waitSchema = optional(z.coerce.number('must be a number of seconds').min(0, 'must not be negative'));

/** A request's leave to wait on its conversation. Take it before storing anything, as it may be refused. */
export class Wait implements Disposable {
  readonly ms: number;
  readonly #c: Context;
  readonly #services: Services;
  readonly #slot: Disposable | undefined;

  constructor(c: Context, services: Services, seconds = 0) {
    const { limits, quotas } = services;
    this.ms = seconds * 1000;
    if (this.ms > limits.maxWaitMs) throw pastLimit(limits, 'maxWaitMs', 'The wait has too many milliseconds', 'wait');
    this.#c = c;
    this.#services = services;
    this.#slot = this.ms > 0 ? quotas.held.take(param(c, 'id')) : undefined;
  }

  /** Holds the request until `look` finds something. */
  until<T>(look: () => Promise<T | undefined>): Promise<T | undefined> {
    return watch(this.#services, param(this.#c, 'id'), { ms: this.ms, signal: this.#c.req.raw.signal }, look);
  }

  [Symbol.dispose](): void {
    this.#slot?.[Symbol.dispose]();
  }
}
