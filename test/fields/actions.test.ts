import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { readActions } from '../../src/fields/actions.ts';

const ask = { label: 'Ask', name: 'ask' };

function read(sent, context = {}) {
  const { data, warnings } = readActions(sent, ['actions'], { limits: defaultLimits, ...context });
  return { data, warnings: warnings.map(({ path, message }) => `${path} ${message}`) };
}

test('each kind is read, with keys in any case, and one action stands for a list', () => {
  const value = { sku: 'arc', tags: [] };
  const sent = [
    { Label: 'Details', URL: '/arc' },
    { ...ask, confirm: false },
    { label: 'Add', tool: 'add', value, style: 'Primary', once: 'yes', confirm: 'Sure?' },
    { label: 'Save', page: 'save', value: 0 },
  ];
  expect(read(sent, { baseUrl: 'https://shop.example/' })).toMatchObject({
    data: [
      { kind: 'url', target: 'https://shop.example/arc', label: 'Details' },
      { kind: 'name', value: null, confirm: undefined },
      { kind: 'tool', value, style: 'primary', once: true, confirm: 'Sure?' },
      { kind: 'page', value: 0 },
    ],
    warnings: [],
  });
  expect(read(ask).data).toMatchObject([{ target: 'ask' }]);
});

test.each([
  ['edit', 'is not an object'],
  [{ label: 'Ask' }, 'has none of'],
  [{ name: 'ask' }, 'has no "label"'],
  [{ ...ask, page: 'save' }, 'has both'],
  [{ ...ask, label: 'a'.repeat(201) }, 'over 200'],
  [{ ...ask, confirm: true }, '"confirm"'],
  [{ ...ask, once: 'twice' }, '"once"'],
  [{ label: 'Go', url: 'javascript:go()' }, '"url"'],
  [{ label: 'Add', tool: 'add', value: 'arc' }, 'not an object of'],
  [{ label: 'Refund', tool: 'refund' }, 'fromCards'],
])('%j is left out, and its neighbour keeps its index', (sent, cause) => {
  const { data, warnings } = read([sent, ask], { cardTools: ['add'] });
  expect(data).toMatchObject([{ target: 'ask', index: 1 }]);
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`^actions\\[0\\] Left out: .*${cause}`))]);
});

test('an unusable text or style, or a second primary, is left out alone', () => {
  const primary = { ...ask, style: 'primary' };
  const { data, warnings } = read([{ ...ask, text: true, style: 'loud' }, primary, primary]);
  expect(data.map(({ text, style }) => text ?? style)).toEqual([undefined, 'primary', undefined]);
  expect(warnings.map((each) => each.split(' ')[0])).toEqual([
    'actions[0].text',
    'actions[0].style',
    'actions[2].style',
  ]);
});

test('a misspelt guard, a list of another shape and an eleventh action each get a warning', () => {
  expect(read([{ ...ask, confrim: 'Sure?' }]).warnings).toEqual([expect.stringContaining('Did you mean "confirm"')]);
  expect(read(3)).toEqual({ data: undefined, warnings: [expect.stringContaining('not a list of actions')] });
  const { data, warnings } = read(Array(50).fill(ask));
  expect([data.length, warnings]).toEqual([10, [expect.stringContaining('past 10')]]);
});
