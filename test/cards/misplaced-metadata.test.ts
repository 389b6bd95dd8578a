import { expect, test } from 'vitest';
import { draw } from '../support/cards.ts';

const items = [{ label: 'Total', value: '$5' }];
const warningsOf = (card) => draw({ client_side_data: { toolType: 'summary', uiData: { items }, ...card } }).warnings;

test.each([
  [{ title: 'Your order' }, 'title', 'title'],
  [{ Subtitle: 'Paid' }, 'Subtitle', 'subtitle'],
  [{ key: 'cart' }, 'key', 'key'],
  [{ numbered: true, metadata: { title: 'Your order' } }, 'numbered', 'numbered'],
  [{ uiData: { title: 'Your order', items } }, 'uiData.title', 'title'],
  [
    { toolType: 'productList', uiData: { subtitle: 'New', products: [{ name: 'Arc' }] } },
    'uiData.subtitle',
    'subtitle',
  ],
  [
    { toolType: 'stack', uiData: { cards: [{ toolType: 'summary', title: 'A', uiData: { items } }] } },
    'uiData.cards[0].title',
    'title',
  ],
])('%j is told where it belongs', (card, path, meant) => {
  expect(warningsOf(card)).toEqual([
    { path: `client_side_data.${path}`, message: `It is not read here. Did you mean "metadata.${meant}"?` },
  ]);
});

test.each([
  ['the card has its heading', { metadata: { title: 'Your order' }, uiData: { title: 'order-5', items } }],
  ['it is empty', { title: '', uiData: { subtitle: null, items } }],
  ['the data has a key of its own', { uiData: { key: 'A-5', locale: 'en', items } }],
  ['the layout reads it', { toolType: 'contactCard', uiData: { name: 'Ada Byron', title: 'Engineer' } }],
  ['the generic view shows it', { toolType: 'generic', uiData: { title: 'Your order' } }],
])('nothing is said where %s', (_, card) => {
  expect(warningsOf(card)).toEqual([]);
});

test('a title that stands in for a name is told only that', () => {
  const warnings = warningsOf({ toolType: 'productDetail', uiData: { title: 'Arc', price: 5 } });
  expect(warnings.filter(({ message }) => message.includes('metadata'))).toEqual([]);
  expect(JSON.stringify(warnings)).toContain('name');
});
