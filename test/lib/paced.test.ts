import { expect, onTestFinished, test, vi } from 'vitest';
import { paced } from '../../src/lib/paced.ts';

test('costly steps run in order, the event loop turns between them, and a throw harms no other', async () => {
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const order = [];
  const step = async (name) =>
    paced(() => {
      now += 50;
      order.push(name);
      setImmediate(() => order.push('turn'));
      if (name === 'b') throw new Error(name);
      return name;
    });
  const outcomes = await Promise.allSettled(['a', 'b', 'c'].map(step));
  expect(order.slice(0, 5)).toEqual(['a', 'turn', 'b', 'turn', 'c']);
  expect(outcomes.map(({ value, reason }) => value ?? `threw ${reason.message}`)).toEqual(['a', 'threw b', 'c']);
});
