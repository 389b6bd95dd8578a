import { deliver } from '../agents/deliver.ts';
import { timeOutCall } from '../conversation/calls.ts';
import { expire } from '../conversation/expiry.ts';
import { DELIVER } from '../conversation/outbox.ts';
import { timeOutTurn } from '../conversation/turns.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { type Job, StoreUnavailable } from '../store/store.ts';

/** A job's name is `kind` or `kind:subject`. A handler ends its job in the commit that holds its effect. */
type Handler = (services: Services, conversation: string, subject: string) => Promise<void>;

const handlers = new Map<string, Handler>([
  ['expire', expire],
  [DELIVER, deliver],
  ['call', timeOutCall],
  ['turn', timeOutTurn],
]);

const AT_ONCE = 100;

/** Runs stored jobs as they fall due. Every replica runs one; a job whose replica dies falls due again. */
export class JobRunner {
  readonly #services: Services;
  readonly #running = new Set<Promise<void>>();
  /** Those begun since the last poll. Older ones take no room, so one agent's hung webhooks hold up nothing else. */
  readonly #recent = new Set<Promise<void>>();
  readonly #timer: NodeJS.Timeout;
  #claiming: Promise<void> | undefined;
  #backlog = false;
  #wokenAgain = false;
  #stopped = false;

  constructor(services: Services) {
    this.#services = services;
    this.#timer = setInterval(() => {
      this.#recent.clear();
      this.wake();
    }, services.limits.jobPollMs).unref();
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
    const { store, limits, log } = this.#services;
    const room = AT_ONCE - this.#recent.size;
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
      await handlers.get(kind)?.(this.#services, conversation, name.slice(kind.length + 1));
    } catch (error) {
      if (error instanceof Problem && error.status === 404) return;
      this.#services.log.error({ err: error, conversation, job: kind }, 'A job failed and will run again');
    }
  }
}
