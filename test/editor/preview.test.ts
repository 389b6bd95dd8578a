// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a config file's variables are written so
import { describe, expect, test, vi } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { configPiece, preview } from '../../src/editor/preview.ts';
import { runAtOnce } from '../../src/lib/steps.ts';
import { standaloneRenderer } from '../../src/render/render.ts';

const hits = [
  { title: 'Sold out', cost: 5, gone: true },
  { title: 'Arc', cost: { about: 1 }, link: 'javascript:1' },
  { title: 'Dome', cost: { about: 2 } },
];
const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));
const products = (fields) => ({ toolType: 'productList', uiData: { products: { $each: 'hits', ...fields } } });

/** The preview, with the text that each finding marks. */
function show(mapping, response: unknown = { hits }, limits = {}) {
  const work = { mapping: textOf(mapping), response: textOf(response) };
  const renderer = standaloneRenderer();
  const shown = runAtOnce(preview({ ...renderer, limits: { ...renderer.limits, ...limits } }, work));
  return {
    ...shown,
    marked: shown.findings.map(({ place }) => place && work[place.field].slice(place.start, place.end)),
  };
}

describe("a reader's warning", () => {
  test('is marked at the expression that made the value, once for all items', () => {
    const { findings, marked } = show(products({ name: '{{ title }}', price: '{{ cost }}' }));
    expect(marked).toEqual(['{{ cost }}']);
    expect(findings[0]).toMatchObject({ path: 'uiData.products[1].price', isRepeated: true, place: { line: 7 } });
  });

  const bad = { name: 'Bad', url: '{{ hits[1].link }}' };
  const good = { name: 'Good', url: '{{ nothing }}' };
  const list = (...items) => ({ toolType: 'productList', uiData: { products: items } });
  test.each([
    ['items that $if leaves out of $each', products({ $if: '!gone', name: 'A', url: '{{ link }}' }), '{{ link }}'],
    ['a list whose earlier items are left out', list({ $if: 'no', ...good }, 'Plain', bad, good), bad.url],
    ['an item that is an expression', list({ $if: 'no', ...good }, good, 'Plain', '{{ `true` }}'), '{{ `true` }}'],
    ['the second of a list of mappings', [{ $if: 'no', ...list(good) }, list(bad)], bad.url],
    ['a mapping inside client_side_data', [{ client_side_data: list(bad) }], bad.url],
    [
      'keys in another case',
      { tool_type: 'productList', ui_data: { Products: [{ name: 'A', URL: bad.url }] } },
      bad.url,
    ],
    ['a stack', { toolType: 'stack', uiData: { cards: [{ $if: 'no', ...list(good) }, list(bad)] } }, bad.url],
    ['a wrapped card of a stack', { toolType: 'stack', uiData: { cards: [{ client_side_data: list(bad) }] } }, bad.url],
    [
      'an expression that makes a whole list',
      { toolType: 'productList', uiData: { products: '{{ hits[].{name: title, url: link} }}' } },
      '{{ hits[].{name: title, url: link} }}',
    ],
    [
      'one $each inside another',
      products({ name: 'A', actions: { $each: '$.hits', $if: 'link', label: 'Go', style: '{{ title }}', name: 'go' } }),
      '{{ title }}',
    ],
  ])('is traced through %s', (_, mapping, expected) => {
    expect(show(mapping)).toMatchObject({ outcome: 'drawn', marked: [expected] });
  });

  test('is marked at the key that is not read, and at the last of a repeated key', () => {
    expect(show(products({ name: 'A', prise: '{{ cost }}' })).marked).toEqual(['"prise"']);
    const repeated = textOf(list(bad)).replace('"name"', '"url": "{{ first }}", "name"');
    expect(show(repeated).marked).toEqual([bad.url]);
  });

  test('is marked where it refuses the card', () => {
    const notList = show({ toolType: 'productList', uiData: { products: '{{ length(hits) }}' } });
    expect(notList).toMatchObject({ outcome: 'refused', marked: ['{{ length(hits) }}'] });
    expect(notList.html).toBeUndefined();
    expect(show(products({ name: 'A' }), { hits }, { maxItems: 2 }).marked).toEqual(['"hits"']);
  });

  test('has no place where the response brought its own card', () => {
    const shown = show(list(good), { client_side_data: list({ name: 'A', url: 'javascript:1' }) });
    expect(shown).toMatchObject({ outcome: 'ownCard', marked: [undefined] });
  });
});

test('a failed expression is marked alone among those of its text, past escapes and odd keys', () => {
  const text = String.raw`{"toolType": "x", "uiData": {"a.b": "\u00e9\n😀 {{ \"hits\"[0].cost }} {{length(no)}}!"}}`;
  expect(show(text).marked).toEqual(['"x"', '{{length(no)}}']);
  expect(show(products({ $each: 'hitz', name: 'A' })).marked).toEqual(['"hitz"']);
});

test.each([
  ['an expression', products({ name: '{{ title }} {{ cost[ }}' }), '{{ cost[ }}'],
  ['an unclosed expression', products({ name: '{{ title' }), '"{{ title"'],
  ['a condition', [products({}), products({ $if: 'a ==' })], '"a =="'],
  ['a directive', products({ $eech: 'hits' }), '"$eech"'],
  ['a missing layout', { uiData: {} }, '{'],
  ['its JSON', '{\n  "toolType": oops\n}', 'o'],
  ['JSON that ends early', '{\n  "toolType": [\n', '['],
])('a mistake in %s is marked, and gives neither card nor config', (_, mapping, expected) => {
  const { outcome, marked, html, usable } = show(mapping);
  expect({ outcome, marked, html, usable }).toEqual({ outcome: 'unreadable', marked: [expected] });
});

test('mistakes in both texts give their line and column', () => {
  expect(show('{"a" 1}', '{\n "b": 1,\n}').findings).toMatchObject([
    { message: expect.stringMatching(/^The response .* line 2, column 8/), place: { field: 'response', line: 2 } },
    { message: expect.stringMatching(/^The mapping .* line 1, column 6/), place: { field: 'mapping', line: 1 } },
  ]);
});

test('a mapping past a limit is refused, and one just within it is still traced', () => {
  const mapping = products({ name: 'A', url: '{{ link }}' });
  expect(show(mapping, { hits }, { maxMappedBytes: 50 }).findings[0]?.message).toContain('CUECARD_MAX_MAPPED_BYTES');
  expect(show(mapping, { hits }, { maxMappedBytes: 140 })).toMatchObject({ outcome: 'drawn', marked: ['{{ link }}'] });
});

test('a mapping is never a path, and its variables stay as written', () => {
  for (const path of ['"package.json"', '["package.json"]', 'null']) {
    expect(show(path).findings[0]?.message).toContain('must be a "client_side_data" object');
  }
  vi.stubEnv('EDITOR_SECRET', 'hush');
  const { html, marked } = show(products({ name: '${EDITOR_SECRET}' }));
  vi.unstubAllEnvs();
  expect(html).toContain('${EDITOR_SECRET}');
  expect(marked).toEqual(['${EDITOR_SECRET}']);
});

test('the piece of config loads as part of an agent', () => {
  const mapping = products({ name: '{{ title }}' });
  const config = JSON.parse(`{"agents": {"shop": {${configPiece('find "x"', textOf(mapping))}}}}`);
  expect(loadAgents(config, {}).get('shop')?.cards).toEqual({ 'find "x"': mapping });
});
