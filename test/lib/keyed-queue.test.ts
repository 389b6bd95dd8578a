import { expect, test } from 'vitest';
import { KeyedQueue } from '../../src/lib/keyed-queue.ts';

test('a task waits only for those of its own key, and outlives their failure', async () => {
  const queue = new KeyedQueue();
  const first = Promise.withResolvers();
  const ran = [];
  const failing = queue.run('a', () => first.promise);
  const waiting = queue.run('a', async () => ran.push('a'));
  await queue.run('b', async () => ran.push('b'));
  first.reject(new Error('failed'));
  await expect(failing).rejects.toThrow('failed');
  await waiting;
  expect(ran).toEqual(['b', 'a']);
});
