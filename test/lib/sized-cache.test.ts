import { expect, test } from 'vitest';
import { SizedCache } from '../../src/lib/sized-cache.ts';

test('drops the least recently used past its size, and nothing for a value that can never fit', () => {
  const cache = new SizedCache(10, Infinity);
  for (const key of 'aab') cache.set(key, key, 4);
  cache.get('a');
  cache.set('c', 'c', 4);
  cache.set('d', 'd', 11);
  expect([...'abcd'].map((key) => cache.get(key))).toEqual(['a', undefined, 'c', undefined]);
});
