import type { Logger } from 'pino';
import type { Limits } from '../config/limits.ts';
import { noticeClockJump } from '../lib/clock.ts';
import { Problem } from '../lib/problem.ts';
import { type Job, type Store, StoreUnavailable } from '../store/store.ts';
import { LaneRunner } from './lane-runner.ts';

/** A job's name is `kind` or `kind:subject`. A handler ends its job in the commit that holds its effect. */
type JobHandler = (conversation: string, subject: string) => Promise<void>;

interface Dependencies {
  store: Pick<Store, 'claimDue' | 'hasDue'>;
  limits: Limits;
  log: Logger;
}

/** Runs stored jobs as they fall due. Every replica runs one; a job whose replica dies falls due again. */
export class JobRunner {
  readonly #log: Logger;
  readonly #handlers: Map<string, JobHandler>;
  readonly #prompt: LaneRunner;
  readonly #expiry: LaneRunner;
  readonly #timer: NodeJS.Timeout;

  constructor({ store, limits, log }: Dependencies, handlersByKind: Record<string, JobHandler>) {
    this.#log = log;
    this.#handlers = new Map(Object.entries(handlersByKind));
    const run = (job: Job): Promise<void> => this.#run(job);
    this.#prompt = new LaneRunner((room) => store.claimDue(Date.now(), limits.jobLeaseMs, room, 'prompt'), run, log);
    this.#expiry = new LaneRunner((room) => store.claimDue(Date.now(), limits.jobLeaseMs, room, 'expiry'), run, log);
    this.#timer = setInterval(async () => {
      noticeClockJump();
      // `hasDue` may answer from a cache for half a lease, so that a dead replica's job is still taken over on time.
      // If the check fails for any cause but an outage, jobs are claimed anyway, and the claim logs what is wrong.
      const hasDue = await store
        .hasDue?.(Date.now(), limits.jobLeaseMs / 2)
        .catch((error: unknown) => !(error instanceof StoreUnavailable));
      this.#prompt.poll(hasDue ?? true);
      this.#expiry.poll(hasDue ?? true);
    }, limits.jobPollMs).unref();
    // What fell due during a restart has waited long enough.
    setImmediate(() => this.wake());
  }

  /** Looks now, without waiting for the next poll, for due jobs other than expiries. */
  wake(): void {
    this.#prompt.wake();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([this.#prompt.stop(), this.#expiry.stop()]);
  }

  async #run({ conversation, name }: Job): Promise<void> {
    const [kind = ''] = name.split(':', 1);
    try {
      // An unknown kind is left for the newer replica that stored it.
      await this.#handlers.get(kind)?.(conversation, name.slice(kind.length + 1));
    } catch (error) {
      if (error instanceof Problem && error.status === 404) return;
      this.#log.error({ err: error, conversation, job: kind }, 'A job failed and will run again');
    }
  }
}
