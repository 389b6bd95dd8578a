import type { CallPublisher } from './call-publisher.ts';
import { sleep } from './transport.ts';

export interface WrapOptions {
  /** Without it, each call is a turn of its own. */
  turn?: string;
  /** The longest that an async tool's outcome waits to be stored. Sending then goes on behind it. Default 500. */
  holdMs?: number;
  /** Called with a call's first failure to publish. The default prints a warning. */
  onError?(error: unknown, source: { tool: string; call: string }): unknown;
}

type ToolGenerator = AsyncGenerator<unknown, unknown, unknown>;

/** A plain function stays plain, a promise a promise, and an async generator an async generator. */
export function wrapTool<Args extends unknown[], Result>(
  run: (...args: Args) => Result,
  holdMs: number,
  createPublisher: () => CallPublisher,
): (...args: Args) => Result {
  return function (this: unknown, ...args: Args): Result {
    const publisher = createPublisher();
    try {
      const result = run.apply(this, args);
      if (isAsyncGenerator(result)) return publishGenerator(result, publisher, holdMs) as Result;
      if (isPromiseLike(result)) return publishPromise(result, publisher, holdMs) as Result;
      void publisher.succeed(result);
      return result;
    } catch (error) {
      void publisher.fail(error);
      throw error;
    }
  };
}

async function publishPromise(
  promise: PromiseLike<unknown>,
  publisher: CallPublisher,
  holdMs: number,
): Promise<unknown> {
  try {
    const value = await promise;
    await waitAtMost(holdMs, publisher.succeed(value));
    return value;
  } catch (error) {
    await waitAtMost(holdMs, publisher.fail(error));
    throw error;
  }
}

/** The result is what it returns, else what it last yielded, as in the AI SDK. */
async function* publishGenerator(source: ToolGenerator, publisher: CallPublisher, holdMs: number): ToolGenerator {
  let last: unknown;
  let outcome: Promise<void> | undefined;
  const publishStep = (step: IteratorResult<unknown>): IteratorResult<unknown> => {
    if (step.done) return step;
    last = step.value;
    publisher.progress(last);
    return step;
  };
  const observed: AsyncIterator<unknown> = {
    next: (value) => source.next(value).then(publishStep),
    return: source.return?.bind(source),
    throw: source.throw && ((error) => source.throw(error).then(publishStep)),
  };
  try {
    const returned: unknown = yield* { [Symbol.asyncIterator]: () => observed };
    outcome = publisher.succeed(returned === undefined ? last : returned);
    return returned;
  } catch (error) {
    outcome = publisher.fail(error);
    throw error;
  } finally {
    await waitAtMost(holdMs, outcome ?? publisher.fail('The tool was stopped.'));
  }
}

function waitAtMost(ms: number, inFlight: Promise<void>): Promise<void> {
  const sent = new AbortController();
  void inFlight.then(() => sent.abort());
  return sleep(ms, sent.signal);
}

/**
 * Checks for `next` too: a `ReadableStream` is also async iterable, but reading it here would take it from the caller.
 */
function isAsyncGenerator(value: unknown): value is ToolGenerator {
  const candidate = value as Partial<ToolGenerator> | undefined;
  return typeof candidate?.next === 'function' && typeof candidate[Symbol.asyncIterator] === 'function';
}

function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}
