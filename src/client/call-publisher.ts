import { failureOf, jsonOf } from './body.ts';
import { CuecardError } from './error.ts';

type Status = 'pending' | 'partial' | 'success' | 'error';

interface Outlet {
  send(status: Status, body?: string): Promise<unknown>;
  onError(error: unknown): unknown;
  /** Holds each step until it has been sent. */
  sending: Set<Promise<void>>;
}

const NOT_SHOWN = failureOf('The result could not be shown.');

/** One call of a wrapped tool. Its steps are sent in order, and none of them ever throws or rejects. */
export class Publication {
  readonly #outlet: Outlet;
  #queue: Promise<void> = Promise.resolve();
  #steps = 0;
  #hasReported = false;

  constructor(outlet: Outlet) {
    this.#outlet = outlet;
    // The outcome is sure to follow, and reports a server that is away.
    this.#enqueue(() => outlet.send('pending').catch(() => {}));
  }

  progress(value: unknown): void {
    const body = this.#snapshot(value);
    if (body === undefined) return;
    const step = ++this.#steps;
    // A tool may yield faster than we can send. Only the newest step matters.
    this.#enqueue(async () => step === this.#steps && this.#outlet.send('partial', body));
  }

  succeed(value: unknown): Promise<void> {
    const body = this.#snapshot(value);
    return this.#end(async () => {
      if (body === undefined) return this.#outlet.send('error', NOT_SHOWN);
      return this.#outlet.send('success', body).catch(async (error: unknown) => {
        this.#report(error);
        // Otherwise the visitor would watch a pending card until it timed out.
        const isRefused = error instanceof CuecardError && [400, 413, 422].includes(error.status);
        if (isRefused) await this.#outlet.send('error', NOT_SHOWN);
      });
    });
  }

  fail(error: unknown): Promise<void> {
    return this.#end(() => this.#outlet.send('error', failureOf(error)));
  }

  #end(send: () => Promise<unknown>): Promise<void> {
    this.#steps++;
    return this.#enqueue(send);
  }

  #enqueue(send: () => Promise<unknown>): Promise<void> {
    const { sending } = this.#outlet;
    const sent: Promise<void> = this.#queue
      .then(send)
      .catch((error: unknown) => this.#report(error))
      .then(() => void sending.delete(sent));
    sending.add(sent);
    this.#queue = sent;
    return sent;
  }

  /** At once, since the tool or its caller may go on to change the value. */
  #snapshot(value: unknown): string | undefined {
    try {
      return jsonOf(value);
    } catch (error) {
      return void this.#report(error);
    }
  }

  #report(error: unknown): void {
    if (this.#hasReported) return;
    this.#hasReported = true;
    // The handler's own failure must not reach the tool, or the process.
    (async () => this.#outlet.onError(error))().catch(() => {});
  }
}
