import { expect, test } from 'vitest';
import { parseLocated } from '../../src/lib/json-syntax.ts';
import { startApp } from '../support/app.ts';

test.each([
  ['{"a":1,}', 'a comma has nothing after it, at line 1, column 7'],
  ['{"a":[",]\\"",[],{},\r\n -2e3,\r\n]}', 'a comma has nothing after it, at line 2, column 6'],
  ['{\n"a": None}', "unexpected 'N' at line 2, column 6"],
  ['{\n// Lamps\n"a":1}', 'JSON has no comments, but one starts at line 2, column 1'],
  ['{"a": /* one */ 1}', 'JSON has no comments, but one starts at line 1, column 7'],
  ['{"a":tru}', "unexpected 't' at line 1, column 6"],
  ['[true,,1]', "unexpected ',' at line 1, column 7"],
  ['{"a":\u00a01}', 'unexpected U+00A0 at line 1, column 6'],
  ['[1\n 2]', "expected ',' or ']' after array element at line 2, column 2"],
  ['{"a":\n', 'it ends too early, at line 1, column 6'],
  ['undefined', "unexpected 'u' at line 1, column 1"],
  [' ', 'it is empty'],
])('the mistake in %j has its place', (text, message) => {
  expect(() => parseLocated(text)).toThrow(new SyntaxError(message));
});

test('a request is refused with the place', async () => {
  const { json } = await (await startApp()).request('POST', '/v1/render', '{"a": [\n1,\n]}');
  expect(json.detail).toBe('The JSON cannot be read: a comma has nothing after it, at line 2, column 2.');
});
