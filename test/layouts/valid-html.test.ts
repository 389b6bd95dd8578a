import { HtmlValidate } from 'html-validate';
import { expect, test } from 'vitest';
import { draw, layouts, PLACES } from '../support/cards.ts';

const validator = new HtmlValidate({ root: true, extends: ['html-validate:standard'] });

for (const layout of layouts.byName.values()) {
  test.each(Object.entries(PLACES))(`${layout.name}: every example is valid HTML, with %s`, async (_, controls) => {
    expect(layout.examples).not.toEqual([]);
    for (const { name, response } of layout.examples) {
      const { html } = draw(response, { controls, baseUrl: 'https://shop.example/', now: Date.UTC(2027, 0, 15) });
      expect.soft(await faultsIn(html), name).toEqual([]);
    }
  });
}

test('the validator finds a fault', async () => {
  expect(await faultsIn('<span><div></div></span>')).toHaveLength(1);
});

async function faultsIn(html) {
  const { results } = await validator.validateString(html);
  return results.flatMap(({ messages }) => messages.map(({ selector, message }) => `${selector}: ${message}`));
}
