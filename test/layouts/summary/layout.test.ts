import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const summary = (uiData) => draw(toolResponse('summary', uiData));

test('values keep their meaning', () => {
  const values = ['00501', 0, false, { amount: '12.5', currencyCode: 'EUR' }];
  const { html, warnings } = summary({ items: values.map((value) => ({ label: 'a', value })) });
  expect([...html.matchAll(/<dd><bdi>(.*?)</g)].map(([, text]) => text)).toEqual(['00501', '0', 'No', '€12.50']);
  expect(warnings).toEqual([]);
});

test('a state is read in any case, and an unknown one is left out', () => {
  const { html, warnings } = summary({
    steps: [
      { label: 'a', state: ' Current' },
      { label: 'b', state: 'lost' },
    ],
  });
  expect(html.match(/aria-current/g)).toHaveLength(1);
  expect(warnings.map(({ path }) => path)).toEqual(['client_side_data.uiData.steps[1].state']);
});

test.each([
  [{ text: 'Words' }],
  [{ text: 'Words', items: [] }],
  [{ items: [{ sku: 'A1' }] }],
  [{ items: { total: 3 } }],
  [{ steps: [{ instruction: 'Turn left' }] }],
  ['Words'],
  [[1, 2]],
])('another shape gets the generic view and a warning: %j', (uiData) => {
  const { card, warnings } = summary(uiData);
  expect(card.layout.name).toBe('generic');
  expect(warnings).toHaveLength(1);
});

test.each([[undefined], [{}], [{ items: [], status: null }], [{ items: [{}, null] }]])('%j is empty', (uiData) => {
  const { card, html } = summary(uiData);
  expect(card.layout.name).toBe('summary');
  expect(html).toContain('Nothing to show');
});
