import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { render } from '../../src/index.ts';
import { visit } from '../support/agents.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { headings, hits, productsOf, titled } from '../support/mappings.ts';
import { openShop } from '../support/presses.ts';

const open = (find, options = {}) => openShop(undefined, { agent: { cards: { find } }, ...options });
const paths = ({ json }) => json.warnings.map(({ path }) => path);

test('a list of mappings uses the first that is not left out, and draws nothing if all are', async () => {
  const shop = await open([titled('None', { $if: 'total == `0`' }), productsOf('hits', {}, { $if: 'hits' })]);
  for (const [call, body] of [{}, { total: 0, ...hits('Orb') }, hits('Arc')].entries())
    expect(paths(await shop.show(`c${call}`, body))).toEqual([]);
  await shop.show('other', hits('Cove'), { tool: 'unmapped' });
  const later = await visit(shop.app.url, shop.token);
  expect([later.shown().length, headings(later)]).toEqual([2, ['None', 'Arc']]);
});

test("format() follows the conversation's locale and zone, and a failed expression is named", async () => {
  const conversation = { locale: 'de-DE', timeZone: 'Europe/Berlin' };
  const shop = await open(titled("{{ format(at, 'dateTime') }}{{ length(nothing) }}"), { conversation });
  expect((await shop.show('c', { at: '2027-01-01T00:00:00Z' })).json.warnings).toEqual([
    { path: 'cards.find.uiData.results[0].title', message: expect.stringContaining('{{ length(nothing) }} failed') },
  ]);
  await expect.poll(() => headings(shop.page)).toEqual(['01.01.2027, 01:00']);
});

test.each([
  ['does not fit its layout', { toolType: 'productList', uiData: { products: '{{ secret }}' } }, {}, /products/],
  ['takes too many steps', productsOf('hits'), { maxMappingSteps: 3 }, /CUECARD_MAX_MAPPING_STEPS/],
  ['is too large', productsOf('hits'), { maxMappedBytes: 50 }, /CUECARD_MAX_MAPPED_BYTES/],
  ['has too many items', productsOf('hits'), { maxItems: 1 }, /CUECARD_MAX_ITEMS/],
])('a mapped card that %s is a notice, and its call succeeds', async (_, find, limits, cause) => {
  const shop = await open(find, limits);
  const { status, json } = await shop.show('c', hits('Arc', 'Orb'));
  expect([status, JSON.stringify(json.warnings)]).toEqual([200, expect.stringMatching(cause)]);
  const later = await visit(shop.app.url, shop.token);
  expect(later.entries()).toEqual([expect.stringContaining('data-state="error"')]);
  expect(later.stream.raw + shop.app.logs).not.toContain('hunter2');
});

test('a post that draws nothing because it names no tool, or has failed, is told so', async () => {
  const shop = await open(productsOf('hits'));
  const { json } = await shop.app.post(shop.id, hits('Arc'));
  expect(json.warnings).toEqual([{ path: 'tool', message: expect.stringContaining('mappings for "find"') }]);
  expect(paths(await shop.app.post(shop.id, note('Own')))).toEqual([]);
  expect(paths(await shop.app.post(shop.id, undefined, { status: 'pending' }))).toEqual([]);
  expect(paths(await shop.app.post((await shop.app.conversation()).id, hits('Arc')))).toEqual([]);
  expect((await shop.show('c', { content: [], isError: true })).text).toContain('the call failed');
});

test.each([
  ['form', { uiData: { fields: { $each: 'hits', name: '{{ id }}', label: '{{ title }}', required: true } } }],
  [
    'seatPicker',
    {
      answerSchema: {
        type: 'object',
        properties: { arc: { type: 'string', title: '{{ hits[0].title }}' } },
        required: '{{ hits[].id }}',
      },
    },
  ],
])('a mapped %s takes the answers that fit it', async (toolType, rest) => {
  const shop = await open({ toolType, ...rest });
  await shop.show('c', hits('Arc'));
  await expect.poll(() => shop.page.entries()[0]).toContain('Arc');
  expect((await shop.page.act('cards/c/answer', { action: 'submit', value: {} })).status).toBe(422);
  await shop.page.answer({ action: 'submit', value: { arc: 'Two' } }, 'c');
  expect((await shop.answers(1))[0].value).toEqual({ arc: 'Two' });
});

test("a mapped card counts toward its conversation's bytes for as long as it is stored", async () => {
  const shop = await open(titled('{{ pad_left(title, `3000`) }}'), { maxConversationBytes: 5000 });
  const post = async (call, body, status) => (await shop.show(call, body, { status })).status;
  expect(await post('a', { title: 'Arc' }, 'partial')).toBe(200);
  expect(await post('a', { title: 'Orb' }, 'partial')).toBe(200);
  expect(await post('b', { title: 'Orb' }, 'success')).toBe(413);
  expect(await post('a', { error: 'Down' }, 'error')).toBe(200);
  expect(await post('b', { title: 'Orb' }, 'success')).toBe(200);
});

test('a cached card is weighed by what its mapping made, as it arrives and when it is read again', async () => {
  const set = vi.spyOn(LRUCache.prototype, 'set');
  onTestFinished(() => set.mockRestore());
  const shop = await open(titled('{{ pad_left(title, length) }}'));
  await shop.show('large', { title: 'Arc', length: 100_000 });
  await shop.show('small', { title: 'Arc', length: 30_000 });
  await shop.app.request('GET', '/v1/widget/cards/small', undefined, { key: shop.token });
  const weightOf = (call) => set.mock.calls.find(([key]) => key.endsWith(`call:${call}`))[2].size;
  expect(weightOf('large')).toBeGreaterThan(100_000);
  expect(weightOf('small')).toBeGreaterThan(30_000);
});

test.each([
  [undefined, false],
  [['other'], false],
  [['find'], true],
  [true, true],
])('with shareOutput %j, a browser gets what a mapped tool said: %s', async (shareOutput, isShared) => {
  const find = [{ $if: 'misfit', toolType: 'chart', uiData: { series: '{{ misfit }}' } }, productsOf('hits')];
  const shop = await open(find, { conversation: { shareOutput } });
  await shop.show('a', hits('Arc'));
  await shop.show('b', { error: 'error text' }, { status: 'error' });
  await shop.show('c', { misfit: 'misfit text' });
  const { raw, cards, named } = await shop.app.read(shop.token, { query: { reports: 0, renderers: 'find' } });
  expect(['hunter2', 'error text'].map((text) => raw.includes(text))).toEqual([isShared, isShared]);
  expect(['report', 'output'].map((event) => named(event).length)).toEqual(isShared ? [3, 3] : [0, 0]);
  expect(cards.join().includes('misfit text')).toBe(isShared);
  expect(cards[0]).toContain('Arc');
});

describe('a config file', () => {
  function configWith(cards, files = {}) {
    const folder = temporaryFolder();
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    writeFileSync(join(folder, 'config.json'), JSON.stringify({ agents: { shop: { cards } } }));
    return join(folder, 'config.json');
  }

  test('names mappings in files beside it, which may start with a byte-order mark', async () => {
    const files = {
      'list.json': `\ufeff${JSON.stringify([productsOf('hits', {}, { $if: 'hits' })])}`,
      'whole.json': JSON.stringify({ client_side_data: titled('None') }),
    };
    const app = await startApp({ config: configWith({ find: ['list.json', 'whole.json'], one: 'whole.json' }, files) });
    const { id, token } = await app.conversation({ agent: 'shop' });
    for (const [tool, body] of [
      ['find', hits('Arc')],
      ['find', hits()],
      ['one', {}],
    ])
      await app.post(id, body, { tool });
    expect(headings(await visit(app.url, token))).toEqual(['Arc', 'None', 'None']);
  });

  test.each([
    [[titled('Fine'), titled('{{ hits[ }}')], 'agents.shop.cards.find[1].uiData.results[0].title: {{ hits[ }}'],
    ['mistyped.json', 'agents.shop.cards.find.uiData.products.$each'],
    ['absent.json', 'agents.shop.cards.find (absent.json)'],
    ['broken.json', /cards\.find \(broken\.json\).*line 2/],
    [{ uiData: {} }, 'agents.shop.cards.find.toolType'],
    [7, 'agents.shop.cards.find: must be'],
  ])('stops the start at %j', async (find, message) => {
    const files = { 'mistyped.json': JSON.stringify(productsOf('hits[')), 'broken.json': '{\n"toolType" }' };
    await expect(startApp({ config: configWith({ find }, files) })).rejects.toThrow(message);
  });
});

test('render() draws through the option "map", which is never a path', () => {
  const { html, warnings } = render(JSON.stringify(hits('Arc')), { map: productsOf('hits') });
  expect([html.includes('Arc'), html.includes('hunter2'), warnings]).toEqual([true, false, []]);
  expect(render({}, { map: [titled('Arc', { $if: 'hits' })] }).html).toBe('');
  expect(() => render({}, { map: 'package.json' })).toThrow('must be a "client_side_data" object');
  expect(() => render({}, { map: titled('{{ [ }}') })).toThrow('mapping.uiData.results[0].title');
  const misfit = { toolType: 'productList', uiData: { products: '{{ secret }}' } };
  expect(() => render(hits(), { map: misfit })).toThrow('cannot be drawn');
});
