import { expect, test } from 'vitest';
import { TimeoutError, withTimeout } from '../../src/lib/timeout.ts';

const never = () => new Promise(() => {});

test('a call that settles in time keeps its outcome, and is not aborted', async () => {
  expect((await withTimeout(60_000, async (signal) => signal)).aborted).toBe(false);
  await expect(withTimeout(60_000, () => Promise.reject(new RangeError()))).rejects.toThrow(RangeError);
});

test('a call that takes too long is aborted, and the timeout wins over its own failure', async () => {
  const call = (signal) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(new RangeError())));
  let signal: AbortSignal;
  const watched = (given) => {
    signal = given;
    return call(given);
  };
  await expect(withTimeout(1, watched)).rejects.toThrow(TimeoutError);
  expect(signal.aborted).toBe(true);
  expect(await withTimeout(-5, never, () => 'late')).toBe('late');
});
