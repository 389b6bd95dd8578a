export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

/**
 * Puts a time limit on a call. When it passes, the call's signal aborts and the promise settles as `onTimeout` does,
 * by default with a `TimeoutError`. A call that ignores its signal runs on, and its outcome is dropped.
 */
export function withTimeout<T, Fallback = never>(
  ms: number,
  call: (signal: AbortSignal) => Promise<T>,
  onTimeout?: () => Fallback,
): Promise<T | Fallback> {
  return new Promise((resolve, reject) => {
    const abort = new AbortController();
    const work = call(abort.signal);
    const timer = setTimeout(
      () => {
        const error = new TimeoutError(`no answer in ${ms} ms`);
        if (onTimeout) resolve(Promise.try(onTimeout));
        else reject(error);
        abort.abort(error);
      },
      Math.max(ms, 0),
    );
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
