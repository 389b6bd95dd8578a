import type { Connection } from './connection.ts';

/** The calls to `start()` that wait for the stream to open or to end. */
export class PendingStarts {
  readonly #waiting: PromiseWithResolvers<{ id: string }>[] = [];

  add(): Promise<{ id: string }> {
    const started = Promise.withResolvers<{ id: string }>();
    this.#waiting.push(started);
    return started.promise;
  }

  settle({ state, endError }: Connection, id: string): void {
    if (state !== 'open' && state !== 'ended') return;
    for (const { resolve, reject } of this.#waiting.splice(0)) {
      if (state === 'open') resolve({ id });
      else reject(endError);
    }
  }
}
