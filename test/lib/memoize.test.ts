import { expect, test, vi } from 'vitest';
import { memoize } from '../../src/lib/memoize.ts';

test('a result is computed once for its key, and a flood of keys pushes it out', () => {
  const compute = vi.fn((a, b) => a + b);
  const sum = memoize(compute, (a, b) => `${a} ${b}`);
  expect([sum(1, 2), sum(1, 2), sum(1, 3)]).toEqual([3, 3, 4]);
  expect(compute).toHaveBeenCalledTimes(2);
  for (let n = 0; n < 1000; n++) sum(0, n);
  compute.mockClear();
  expect([sum(0, 999), sum(1, 2)]).toEqual([999, 3]);
  expect(compute.mock.calls).toEqual([[1, 2]]);
});
