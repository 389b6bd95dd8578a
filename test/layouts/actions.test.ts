import { describe, expect, test } from 'vitest';
import { findButton } from '../../src/cards/buttons.ts';
import { contextFor, drawCard } from '../../src/cards/draw.ts';
import { itemsOf } from '../../src/cards/items.ts';
import { defaultLimits } from '../../src/config/limits.ts';
import { runAtOnce } from '../../src/lib/steps.ts';
import { draw, siteControls, toolResponse, widgetControls } from '../support/cards.ts';

const times = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
const pick = (value) => ({ label: 'Pick', name: 'pick', value });
const inWidget = (response, view) => draw(response, { controls: widgetControls, view });
const all = (html, pattern) => Array.from(html.matchAll(pattern), ([, found]) => found);
const addresses = (html) => all(html, /data-button="(.*?)"/g);
const numbers = (html) => all(html, /class="cc-(?:item|place)-number".*?>(.*?)</g);
const pressed = ({ card, html }) => addresses(html).map((address) => findButton(card, address));

const LISTS = {
  productList: (products) => ({ products }),
  searchResults: (items) => ({ results: items.map(({ name, actions }) => ({ title: name, actions })) }),
  places: (places) => ({ places }),
  order: (items) => ({ items }),
  comparison: (items) => ({ items }),
  dataTable: (rows) => ({ columns: ['name', { type: 'actions' }], rows }),
};
const listOf = (toolType, count, rest, actionsOf = (n) => [pick(n)]) =>
  toolResponse(toolType, LISTS[toolType](times(count, (n) => ({ name: `Lamp ${n}`, actions: actionsOf(n) }))), rest);

describe.each(Object.keys(LISTS))('%s', (toolType) => {
  test("each button leads to its item's action, alone and in a stack", () => {
    const response = listOf(toolType, 2, { actions: [pick('own')] });
    const stack = toolResponse('stack', { cards: [listOf(toolType, 0), response] });
    for (const drawn of [inWidget(response), inWidget(stack)]) {
      expect(drawn.warnings).toEqual([]);
      expect(pressed(drawn).map(({ action, text }) => [action.value, text])).toEqual([
        [1, 'Pick: Lamp 1'],
        [2, 'Pick: Lamp 2'],
        ['own', 'Pick'],
      ]);
      expect(all(drawn.html, /data-item="(\d+)"/g)).toEqual(['1', '2']);
    }
  });

  test("a tool's own key of that name is left out with a warning", () => {
    const { card, html, warnings } = inWidget(listOf(toolType, 2, {}, (n) => (n === 1 ? 'edit' : { edit: true })));
    expect(card.layout.name).toBe(toolType);
    expect(html).not.toMatch(/cc-buttons|edit/);
    expect(warnings.filter(({ message }) => message.startsWith('Left out'))).toHaveLength(2);
  });
});

test.each(['productList', 'searchResults', 'places', 'order'])('a longer %s numbers on after "Show more"', (type) => {
  const response = listOf(type, 8, { metadata: { numbered: true } });
  expect(addresses(inWidget(response).html)).toHaveLength(6);
  const more = inWidget(response, { page: 2 });
  expect(pressed(more).map(({ action }) => action.value)).toEqual(times(8, Number));
  expect(numbers(more.html)).toEqual(times(8, String));
});

test.each([
  ['comparison', { items: ['A', 'B'] }],
  ['productDetail', { name: 'Lamp', variants: ['A', 'B'] }],
  ['choiceList', { options: ['A', 'B'] }],
])("a %s has numbers only if it asks, in the visitor's digits", (toolType, uiData) => {
  const response = toolResponse(toolType, uiData, { metadata: { numbered: true, locale: 'ar-EG' } });
  expect(numbers(inWidget(response).html)).toEqual(['١', '٢']);
  expect(numbers(inWidget(toolResponse(toolType, uiData)).html)).toEqual([]);
});

test('a card shows only what can work where it is drawn', () => {
  const actions = [{ label: 'Link', url: 'https://a.example/' }, pick(1), { label: 'Save', page: 'save' }];
  const response = toolResponse('summary', {}, { actions });
  const labels = (controls) => all(draw(response, { controls }).html, /<bdi>(Link|Pick|Save)</g).join();
  expect([undefined, siteControls, widgetControls].map(labels)).toEqual(['Link', 'Link,Pick', 'Link,Pick,Save']);
  const partial = drawCard(draw(response).card, { id: 'card', controls: widgetControls }, 'partial');
  expect(partial.match(/ disabled/g)).toHaveLength(2);
});

test("actions in a list's uiData get a warning that says where they belong", () => {
  const { warnings } = inWidget(toolResponse('order', { items: ['Arc'], actions: [pick(1)] }));
  expect(warnings).toEqual([{ path: 'client_side_data.uiData.actions', message: expect.stringContaining('beside') }]);
});

test('a product has one primary button, and none that works once every variant is sold out', () => {
  const actions = [{ ...pick(1), style: 'primary' }];
  const uiData = { name: 'Arc', actions, variants: [{ value: 'S', availability: false }] };
  const { html } = inWidget(toolResponse('productDetail', uiData, { actions }));
  expect(html.match(/cc-primary/g)).toHaveLength(1);
  expect(html.match(/<button[^>]* disabled/g)).toHaveLength(2);
});

describe('a table', () => {
  const table = (rows, columns = ['Order', { type: 'actions', label: 'Do' }]) =>
    toolResponse('dataTable', { columns, rows, sortable: true, searchable: true, download: true });
  const orders = (count) => table(times(count, (n) => [`A${n}`, [pick(n)]]));

  test('keeps each address through a sort, a search and a page of 10,000 rows', () => {
    const { card } = inWidget(orders(10_000));
    const shown = (view) => drawCard(card, { id: 'card', controls: widgetControls, view });
    expect(addresses(shown({ sort: '-1' }))[0]).toBe(addresses(shown({ q: 'A10000' }))[0]);
    const last = shown({ page: 1000 });
    expect(pressed({ card, html: last }).map(({ action }) => action.value)).toEqual(times(10, (n) => 9990 + n));
    expect(last.length).toBeLessThan(8000);
  });

  test('neither sorts, searches nor downloads its buttons', () => {
    const { card, html } = inWidget(orders(2), { sort: '-2' });
    expect(html).not.toMatch(/aria-sort|sort-2/);
    expect(addresses(inWidget(orders(2), { q: 'pick' }).html)).toEqual([]);
    const { content } = runAtOnce(card.layout.download(card.data, contextFor(card, { id: 'card' })));
    expect(content.toString()).toBe('\ufeffOrder\r\nA1\r\nA2\r\n');
  });

  test('tells two columns of buttons apart, and warns by the path that was sent', () => {
    const columns = [{ key: 'a', type: 'actions' }, 'id', { key: 'b', type: 'Actions' }];
    const drawn = inWidget(table([null, { a: [pick(1)], id: 7, b: [{ label: 'No' }, pick(2)] }], columns));
    expect(pressed(drawn).map(({ action, text }) => `${action.value} ${text}`)).toEqual(['1 Pick: 7', '2 Pick: 7']);
    expect(drawn.warnings.map(({ path }) => path)).toEqual(['client_side_data.uiData.rows[1].b[0]']);
  });

  test('shows a column that is merely named actions as text, and has no items', () => {
    const { card, html } = inWidget(toolResponse('dataTable', { rows: [{ id: 1, actions: ['edit', 'copy'] }] }));
    expect([html.includes('edit, copy'), itemsOf(card)]).toEqual([true, []]);
  });

  test('gets shorter pages where its buttons would be too much for one card', () => {
    const crowd = times(10, () => ({ label: 'a', name: 'b', confirm: 'c' }));
    const columns = times(3, (n) => ({ key: `k${n}`, type: 'actions' }));
    const rows = times(100, () => [crowd, crowd, crowd]);
    const { html } = inWidget(toolResponse('dataTable', { columns, rows, pagination: 100 }));
    expect(addresses(html).length).toBeGreaterThan(300);
    expect(html.length).toBeLessThan(defaultLimits.maxCardBytes / 2);
  });
});
