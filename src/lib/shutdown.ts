import { setMaxListeners } from 'node:events';
import { Problem } from './problem.ts';

/** Counts the requests in progress, so that stopping can refuse new ones and wait for the rest. */
export class Shutdown {
  readonly #begun = new AbortController();
  readonly #extensions = new Set<Promise<unknown>>();
  #inProgress = 0;
  #onIdle: (() => void) | undefined;

  constructor() {
    // Every held request listens.
    setMaxListeners(0, this.signal);
  }

  /** Aborts when stopping begins. */
  get signal(): AbortSignal {
    return this.#begun.signal;
  }

  refuseIfBegun(): void {
    if (this.signal.aborted) throw new Problem(503, 'This replica is stopping. Try again.');
  }

  enter(): void {
    this.#inProgress++;
  }

  leave(): void {
    if (--this.#inProgress === 0) this.#onIdle?.();
  }

  /** Stopping waits for this work past its own time limit, so the work must have a limit of its own. */
  extendFor(work: Promise<unknown>): void {
    const over: Promise<unknown> = Promise.allSettled([work]).then(() => this.#extensions.delete(over));
    this.#extensions.add(over);
  }

  async extensionsOver(): Promise<void> {
    await Promise.all(this.#extensions);
  }

  /** Runs a call with a signal that aborts once stopping has given it `ms` to finish. */
  async withGrace<T>(ms: number, call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const over = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const start = (): void => {
      timer = setTimeout(() => over.abort(), ms);
    };
    if (this.signal.aborted) start();
    else this.signal.addEventListener('abort', start);
    try {
      return await call(over.signal);
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', start);
    }
  }

  begin(): void {
    this.#begun.abort();
  }

  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#inProgress === 0) resolve();
    });
  }
}
