import { errorBody, responseBody } from './body.ts';
import { CuecardError } from './error.ts';

type Status = 'pending' | 'partial' | 'success' | 'error';

interface PublisherOptions {
  send(status: Status, body?: string): Promise<unknown>;
  onError(error: unknown): unknown;
  /** Each request is in this set until it has finished, so that `flush` can wait for it. */
  inFlight: Set<Promise<void>>;
}

const NOT_SHOWN_BODY = errorBody('The result could not be shown.');

/** Publishes one call of a wrapped tool. Its updates are sent in order, and none of them ever throws or rejects. */
export class CallPublisher {
  readonly #options: PublisherOptions;
  #queue: Promise<void> = Promise.resolve();
  #steps = 0;
  #hasReported = false;

  constructor(options: PublisherOptions) {
    this.#options = options;
    // A failure is ignored here: the final result always follows, and reports an unreachable server.
    this.#enqueue(() => options.send('pending').catch(() => {}));
  }

  progress(value: unknown): void {
    const body = this.#snapshot(value);
    if (body === undefined) return;
    const step = ++this.#steps;
    // A tool may yield faster than we can send. Only the newest step matters.
    this.#enqueue(async () => step === this.#steps && this.#options.send('partial', body));
  }

  succeed(value: unknown): Promise<void> {
    const body = this.#snapshot(value);
    return this.#end(async () => {
      if (body === undefined) return this.#options.send('error', NOT_SHOWN_BODY);
      return this.#options.send('success', body).catch(async (error: unknown) => {
        this.#report(error);
        // Otherwise the visitor would watch a pending card until it timed out.
        const isRefused = error instanceof CuecardError && [400, 413, 422].includes(error.status);
        if (isRefused) await this.#options.send('error', NOT_SHOWN_BODY);
      });
    });
  }

  fail(error: unknown): Promise<void> {
    return this.#end(() => this.#options.send('error', errorBody(error)));
  }

  #end(send: () => Promise<unknown>): Promise<void> {
    this.#steps++;
    return this.#enqueue(send);
  }

  #enqueue(send: () => Promise<unknown>): Promise<void> {
    const { inFlight } = this.#options;
    const sent: Promise<void> = this.#queue
      .then(send)
      .catch((error: unknown) => this.#report(error))
      .then(() => void inFlight.delete(sent));
    inFlight.add(sent);
    this.#queue = sent;
    return sent;
  }

  /** Serialises now and not when sending, since the tool or its caller may change the value in between. */
  #snapshot(value: unknown): string | undefined {
    try {
      return responseBody(value);
    } catch (error) {
      return void this.#report(error);
    }
  }

  #report(error: unknown): void {
    if (this.#hasReported) return;
    this.#hasReported = true;
    // The handler's own failure must not reach the tool, or the process.
    (async () => this.#options.onError(error))().catch(() => {});
  }
}
