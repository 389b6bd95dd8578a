import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

function compare(uiData) {
  const { html, card, warnings } = draw(toolResponse('comparison', uiData));
  const cells = [...html.matchAll(/<td.*?<bdi.*?>(.*?)</g)].map((match) => match[1]);
  return { html, card, cells, warned: warnings.map(({ path }) => path.replace('client_side_data.uiData', '')) };
}

test("values are drawn by type, in their item's currency, and a misfit as sent", () => {
  const { cells, warned } = compare({
    items: [
      { name: 'A', currency: 'EUR' },
      { name: 'B', price: { amount: 1, currency: 'GBP' } },
    ],
    rows: [{ type: 'money', values: [5, 6] }, { type: 'number', values: [1200, 'many'] }, { values: [true, null] }],
  });
  expect(cells).toEqual(['€5.00', '£6.00', '1,200', 'many', 'Yes', '–']);
  expect(warned).toEqual(['.rows[1].values[1]']);
});

test('an item that is left out takes its values along, as does a sixth', () => {
  const { cells, warned, html } = compare({
    items: ['A', null, 'C', 'D', 'E', 'F', 'G'],
    rows: [null, { label: 'Letter', values: [...'abcdefg'] }],
  });
  expect(cells).toEqual([...'acdef']);
  expect(html.match(/part="item"/g)).toHaveLength(5);
  expect(warned).toEqual(['.items[6]']);
});

test('a row with too few or too many values is warned of', () => {
  const { cells, warned } = compare({ items: ['A', 'B'], rows: [{ values: [1] }, { values: [1, 2, 3] }] });
  expect(cells).toEqual(['1', '–', '1', '2']);
  expect(warned).toEqual(['.rows[0].values', '.rows[1].values']);
});

test.each([{ left: 'A', right: 'B' }, { items: [{ city: 'Oslo' }] }, { rows: [[1, 2]] }, [1, 2]])(
  'another shape, %j, gets the generic view',
  (uiData) => expect(compare(uiData).card.layout.name).toBe('generic'),
);
