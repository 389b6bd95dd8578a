import { expect, test } from 'vitest';
import { parseLossless } from '../../src/lib/json.ts';

test.each(['{"id":12345678901234567890}', '[0.12345678901234567891,"a"]', '[1e999,-1E-400]', '{"a":[1.5,null]}'])(
  '%s is written again with the same numbers',
  (text) => expect(JSON.stringify(parseLossless(text))).toBe(text),
);
