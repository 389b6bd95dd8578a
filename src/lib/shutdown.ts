import { setMaxListeners } from 'node:events';
import { Problem } from './problem.ts';

/** Counts the requests in progress, so that stopping can refuse new ones and wait for the rest. */
export class Shutdown {
  readonly #begun = new AbortController();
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
