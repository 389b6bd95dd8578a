import type { Logger } from 'pino';
import { type Job, StoreUnavailable } from '../store/store.ts';

const MAX_CLAIMED_PER_POLL = 100;

/** Claims and runs the jobs of one lane, a bounded number at a time. A backlog in one lane holds up no other. */
export class LaneRunner {
  readonly #claimDue: (room: number) => Promise<Job[]>;
  readonly #run: (job: Job) => Promise<void>;
  readonly #log: Logger;
  readonly #running = new Set<Promise<void>>();
  /** Jobs begun since the last poll. Only these count toward the limit, so that slow jobs hold up no others. */
  readonly #recent = new Set<Promise<void>>();
  #claiming: Promise<void> | undefined;
  #backlog = false;
  #wokenAgain = false;
  #stopped = false;

  constructor(claimDue: (room: number) => Promise<Job[]>, run: (job: Job) => Promise<void>, log: Logger) {
    this.#claimDue = claimDue;
    this.#run = run;
    this.#log = log;
  }

  poll(hasDue: boolean): void {
    this.#recent.clear();
    if (hasDue) this.wake();
  }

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
    await this.#claiming;
    await Promise.all(this.#running);
  }

  async #claim(): Promise<void> {
    const room = MAX_CLAIMED_PER_POLL - this.#recent.size;
    try {
      const jobs = room > 0 ? await this.#claimDue(room) : [];
      this.#backlog = jobs.length === room;
      for (const job of jobs) this.#start(job);
    } catch (error) {
      // Requests and /readyz already report an absent store; twice a second would drown the log.
      if (!(error instanceof StoreUnavailable)) this.#log.error({ err: error }, 'Jobs could not be claimed');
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
}
