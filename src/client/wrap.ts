import type { Publication } from './call-publisher.ts';
import { pause } from './transport.ts';

export interface WrapOptions {
  /** Without it, each call is a turn of its own. */
  turn?: string;
  /** The longest that an async tool's outcome waits to be stored. Sending then goes on behind it. Default 500. */
  holdMs?: number;
  /** Hears of a call's first failure to publish. The default prints a warning. */
  onError?(error: unknown, source: { tool: string; call: string }): unknown;
}

type Generating = AsyncGenerator<unknown, unknown, unknown>;

/** A plain function stays plain, a promise a promise, and an async generator an async generator. */
export function wrapTool<Args extends unknown[], Result>(
  run: (...args: Args) => Result,
  holdMs: number,
  begin: () => Publication,
): (...args: Args) => Result {
  return function (this: unknown, ...args: Args): Result {
    const publication = begin();
    try {
      const result = run.apply(this, args);
      if (isGenerating(result)) return followGenerator(result, publication, holdMs) as Result;
      if (isPromised(result)) return followPromise(result, publication, holdMs) as Result;
      void publication.succeed(result);
      return result;
    } catch (error) {
      void publication.fail(error);
      throw error;
    }
  };
}

async function followPromise(
  promise: PromiseLike<unknown>,
  publication: Publication,
  holdMs: number,
): Promise<unknown> {
  try {
    const value = await promise;
    await atMost(holdMs, publication.succeed(value));
    return value;
  } catch (error) {
    await atMost(holdMs, publication.fail(error));
    throw error;
  }
}

/** The result is what it returns, else what it last yielded, as in the AI SDK. */
async function* followGenerator(source: Generating, publication: Publication, holdMs: number): Generating {
  let last: unknown;
  let outcome: Promise<void> | undefined;
  const note = (step: IteratorResult<unknown>): IteratorResult<unknown> => {
    if (step.done) return step;
    last = step.value;
    publication.progress(last);
    return step;
  };
  const noted: AsyncIterator<unknown> = {
    next: (value) => source.next(value).then(note),
    return: source.return?.bind(source),
    throw: source.throw && ((error) => source.throw(error).then(note)),
  };
  try {
    const returned: unknown = yield* { [Symbol.asyncIterator]: () => noted };
    outcome = publication.succeed(returned === undefined ? last : returned);
    return returned;
  } catch (error) {
    outcome = publication.fail(error);
    throw error;
  } finally {
    await atMost(holdMs, outcome ?? publication.fail('The tool was stopped.'));
  }
}

function atMost(ms: number, sending: Promise<void>): Promise<void> {
  const sent = new AbortController();
  void sending.then(() => sent.abort());
  return pause(ms, sent.signal);
}

/** A stream can be iterated too, but reading it here would take it from the caller. */
function isGenerating(value: unknown): value is Generating {
  const candidate = value as Partial<Generating> | undefined;
  return typeof candidate?.next === 'function' && typeof candidate[Symbol.asyncIterator] === 'function';
}

function isPromised(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}
