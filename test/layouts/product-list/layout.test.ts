import { expect, test } from 'vitest';
import { draw, toolResponse } from '../../support/cards.ts';

const grid = (products, options?) => draw(toolResponse('productList', { category: 'Lighting', products }), options);

test('draws every field', () => {
  const { html, warnings } = grid([
    {
      name: 'Arc',
      description: 'Brass',
      price: 64,
      originalPrice: '80',
      currency: 'usd',
      rating: 4.5,
      availability: 3,
      image: '//cdn.example/a.png',
      url: 'https://shop.example/arc',
    },
  ]);
  expect(warnings).toEqual([]);
  for (const part of [
    'Lighting',
    '>Arc<',
    '>Brass<',
    '>$64.00</b>',
    '>$80.00</s>',
    'Rated 4.5 out of 5',
    'width="90%"',
    '3 in stock',
    'src="https://cdn.example/a.png"',
    'href="https://shop.example/arc" target="_blank" rel="noopener noreferrer"',
  ])
    expect(html).toContain(part);
});

test("a price takes its own currency, then the conversation's, then none", () => {
  expect(grid([{ price: 5, currency: 'GBP' }], { currency: 'EUR' }).html).toContain('>£5.00<');
  expect(grid([{ price: 5 }], { currency: 'EUR' }).html).toContain('>€5.00<');
  expect(grid([{ price: 5 }]).html).toContain('>5<');
});

test('an original price equal to the price is not struck out', () => {
  expect(grid([{ price: 5, originalPrice: '5.00', currency: 'USD' }]).html).not.toContain('</s>');
});

test('placeholders appear only beside real images', () => {
  expect(grid(['A', 'B']).html).not.toContain('cc-image');
  expect(grid(['A', { image: 'https://a.example/b.png' }]).html.match(/cc-image/g)).toHaveLength(2);
});

test('an unusable value is left out, with its path', () => {
  const { html, warnings } = grid([null, { name: 'Arc', rating: 11 }]);
  expect(warnings.map(({ path }) => path)).toEqual(['client_side_data.uiData.products[1].rating']);
  expect(html).toContain('>Arc<');
  expect(html).not.toContain('cc-rating');
});

test('no products is the empty state, and no list is refused', () => {
  expect(grid([]).html).toContain('No products found');
  expect(draw(toolResponse('productList', undefined)).html).toContain('No products found');
  expect(() => grid('Arc')).toThrow(expect.objectContaining({ status: 422 }));
});
