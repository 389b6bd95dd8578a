import type { Logger } from 'pino';
import type { Limits } from '../config/limits.ts';
import { Problem } from '../lib/problem.ts';
import { type Job, type Store, StoreUnavailable } from '../store/store.ts';

/** A job's name is `kind` or `kind:subject`. A handler ends its job in the commit that holds its effect. */
export type JobHandler = (conversation: string, subject: string) => Promise<void>;

interface Dependencies {
  store: Pick<Store, 'claimDue'>;
  limits: Limits;
  log: Logger;
}

const MAX_CLAIMED_PER_POLL = 100;

/** Runs stored jobs as they fall due. Every replica runs one; a job whose replica dies falls due again. */
export class JobRunner {
  readonly #deps: Dependencies;
  readonly #handlers: Map<string, JobHandler>;
  readonly #running = new Set<Promise<void>>();
  /** Jobs begun since the last poll. Only these count toward the limit, so that hung webhooks hold up no other job. */
  readonly #recent = new Set<Promise<void>>();
  readonly #timer: NodeJS.Timeout;
  #claiming: Promise<void> | undefined;
  #backlog = false;
  #wokenAgain = false;
  #stopped = false;

  constructor(deps: Dependencies, handlersByKind: Record<string, JobHandler>) {
    this.#deps = deps;
    this.#handlers = new Map(Object.entries(handlersByKind));
    this.#timer = setInterval(() => {
      this.#recent.clear();
      this.wake();
    }, deps.limits.jobPollMs).unref();
  }

  /** Looks for due jobs now, without waiting for the next poll. */
  wake(): void {
    if (this.#stopped) return;
    this.#wokenAgain = this.#claiming !== undefined;
    this.#claiming ??= this.#claim().finally(() => {
      this.#claiming = undefined;
      if (this.#wokenAgain) this.wake();
    });
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await this.#claiming;
    await Promise.all(this.#running);
  }

  async #claim(): Promise<void> {
    const { store, limits, log } = this.#deps;
    const room = MAX_CLAIMED_PER_POLL - this.#recent.size;
    try {
      const jobs = room > 0 ? await store.claimDue(Date.now(), limits.jobLeaseMs, room) : [];
      this.#backlog = jobs.length === room;
      for (const job of jobs) this.#start(job);
    } catch (error) {
      // Requests and /readyz already report an absent store; twice a second would drown the log.
      if (!(error instanceof StoreUnavailable)) log.error({ err: error }, 'Jobs could not be claimed');
    }
  }

  #start(job: Job): void {
    const running = this.#run(job).finally(() => {
      this.#running.delete(running);
      this.#recent.delete(running);
      if (this.#backlog) setImmediate(() => this.wake());
    });
    this.#running.add(running);
    this.#recent.add(running);
  }

  async #run({ conversation, name }: Job): Promise<void> {
    const [kind = ''] = name.split(':', 1);
    try {
      // An unknown kind is left for the newer replica that stored it.
      await this.#handlers.get(kind)?.(conversation, name.slice(kind.length + 1));
    } catch (error) {
      if (error instanceof Problem && error.status === 404) return;
      this.#deps.log.error({ err: error, conversation, job: kind }, 'A job failed and will run again');
    }
  }
}
