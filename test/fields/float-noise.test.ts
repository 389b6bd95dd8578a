import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutFloatNoise } from '../../src/fields/number.ts';

test.each([
  [0.1 + 0.2, 0.3],
  [19.99 - 19, 0.99],
  [-1.1 * 3, -3.3],
  [4.35 * 100, 435],
  [100_000.1 - 100_000, 0.1],
  [1_234_567_890.12 + 0.01, 1_234_567_890.13],
  [1.1e-9 * 3, 3.3e-9],
])('%d is read as %d', (sent, meant) => {
  expect(withoutFloatNoise(sent)).toBe(meant);
});

test.each([
  9_007_199_254_740_991,
  48.858370123456794,
  -122.4194155,
  Math.PI,
  10 / 3,
  1.000000000001,
  1_700_000_000.000001,
  1_000_000_000_000.25,
  1.602176634e-19,
  Number.NaN,
])('%d keeps its digits', (sent) => {
  expect(withoutFloatNoise(sent)).toBe(sent);
});

test('a sum, a difference or a multiple of two prices is exact to the cent', () => {
  const cents = fc.integer({ min: 0, max: 1_000_000 });
  const property = fc.property(cents, cents, fc.integer({ min: 1, max: 99 }), (a, b, times) => {
    expect(withoutFloatNoise(a / 100 + b / 100)).toBe((a + b) / 100);
    expect(withoutFloatNoise(a / 100 - b / 100)).toBe((a - b) / 100);
    expect(withoutFloatNoise((a / 100) * times)).toBe((a * times) / 100);
  });
  return fc.assert(property, { seed: 1, numRuns: 1000 });
});
