import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

function detail(uiData) {
  const { html, card, warnings } = draw(toolResponse('productDetail', uiData));
  const all = (pattern) => [...html.matchAll(pattern)].map((match) => match[1]);
  const warned = warnings.map(({ path }) => path.replace('client_side_data.uiData', ''));
  return { html, card, all, warned, prices: all(/<b dir="auto">(.*?)</g) };
}

test('variants are radios by position, none is picked, and a sold-out one is disabled', () => {
  const { all, warned } = detail({ name: 'A', variants: ['S', {}, { label: 'M', availability: 0 }, 42] });
  expect(all(/name="variant" value="(\d)"/g)).toEqual(['0', '1', '2']);
  expect(all(/(disabled|checked)/g)).toEqual(['disabled']);
  expect(all(/disabled><bdi>(.*?)</g)).toEqual(['M']);
  expect(warned).toEqual(['.variants[1]']);
});

test("a variant's value is kept as sent, also in a card that is shortened", () => {
  const values = [7, '007', ' <b>x</b> ', false, { Sku_Id: [1, null] }, 'x'.repeat(30_000)];
  const { card } = detail({ name: 'A', variants: values.map((value) => ({ value })) });
  expect(card.isShortened).toBe(true);
  expect(card.data.variants.map(({ value }) => value)).toEqual(values);
});

test("variants take the product's currency and minor units, unless they name their own", () => {
  const variants = [
    { value: 1, price: 2950 },
    { value: 2, price: 30, currency: 'GBP' },
  ];
  const { prices } = detail({ name: 'A', price: 2450, currency: 'EUR', decimals: 2, variants });
  expect(prices).toEqual(['€24.50', '€29.50', '£30.00']);
});

test('a product with no price starts from its cheapest variant that can be had', () => {
  const variants = [30, 10, 20].map((price) => ({ value: price, price, availability: price > 10 }));
  expect(detail({ name: 'A', currency: 'USD', variants }).prices[0]).toBe('From $20.00');
});

test('a repeated picture is shown once, and a bad one or one too many is warned of', () => {
  const urls = Array.from({ length: 25 }, (_, index) => `https://a.example/${index}.png`);
  const { all, warned } = detail({ image: urls[0], images: ['javascript:x', ...urls.map((src) => ({ src }))] });
  expect(all(/<label.*?src="(.*?)"/g)).toEqual(urls.slice(0, 19));
  expect(warned).toEqual(['.images[0]', '.images[20]']);
});

test('specs may be an object, and keys may be in another case', () => {
  const { all, warned } = detail({ Name: 'A', Specs: { Weight: '2 kg', Dimmable: true }, Variants: [{ Value: 'S' }] });
  expect(all(/<bdi>(.*?)</g)).toEqual(['A', 'S', 'Weight', '2 kg', 'Dimmable', 'Yes']);
  expect(warned).toEqual([]);
});

test('another shape gets the generic view, and no data the empty state', () => {
  expect(detail({ product: { title: 'A' } }).card.layout.name).toBe('generic');
  expect(detail({}).html).toContain('Product not found');
});
