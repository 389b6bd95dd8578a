import { expect, test } from 'vitest';
import { draftFor, NAMES } from '../../support/drafts.ts';

const day = (index) => `2031-05-0${index + 6}`;
const each = (make) => NAMES.map(make);
const order = (price, shipping) => ({
  order_number: 'A7',
  currency: 'USD',
  items: each((name) => ({ name, quantity: 1, price })),
  shipping_amount: shipping,
  tax_amount: 9,
  total: price * 3 + shipping + 9,
});
const product = (name) => ({ name, price: 4.5, image: 'https://shop.example/a.jpg', customerReviewCount: 8 });

test.each([
  ['an order whose shipping is too small for cents', order(140, 6), 'order', 'Total $435.00'],
  ['an order in cents with a small tax', order(140, 600), 'order', 'Total $10.29'],
  ['a discount that is sent as a positive amount', { ...order(1400, 600), discount: 100 }, 'order', 'Discount -$1.00'],
  ['a discount that is sent as a negative amount', { ...order(1.5, 6), discount: '-1.50' }, 'order', 'Discount -$1.50'],
  ['a discount of nothing', { ...order(1400, 600), discount: 0 }, 'order', 'Discount $0.00'],
  [
    'deals with whole amounts',
    each((name) => ({ name, stage: 'Offer', amount: 42_000, currency: 'USD' })),
    'dataTable',
    '$42,000.00',
  ],
  ['products that customers review', { from: 1, to: 3, products: each(product) }, 'productList', 'Sedge'],
  [
    'several priced things beside a range',
    { from: 1, to: 3, sold: each((name) => ({ ...product(name), buyer: 'Ash' })) },
    'dataTable',
    'Sedge',
  ],
  [
    'buckets with a figure beside their count',
    { buckets: each((_, index) => ({ date: day(index), row_count: 2, litres: { value: 870 + index } })) },
    'chart',
    '872',
  ],
  [
    'readings with the year and the month apart',
    { data: each((_, index) => ({ year: 2031, month: 9 + index, value: 4.5 + index })) },
    'chart',
    'Oct',
  ],
  [
    'readings with a year and a coded month',
    { data: each((_, index) => ({ year: '2031', period: `M0${5 - index}`, value: `${4.5 + index}` })) },
    'chart',
    'Apr',
  ],
  [
    'free times that each name their venue',
    {
      availability: each((name, index) => ({
        start: `${day(index)}T09:30:00Z`,
        end: `${day(index)}T10:00:00Z`,
        room: { name, seats: 4, street: '1 Mill Lane', city: 'Tring', lat: 51.8, lng: -0.66 },
      })),
    },
    'datePicker',
    'Thu, May 8 9:30 AM',
  ],
  [
    'dated trades with quantities',
    {
      fund_transactions: each((name, index) => ({
        transaction_id: index,
        name,
        date: day(index),
        quantity: 2,
        amount: 9.5,
      })),
      last_transaction: 2,
    },
    'dataTable',
    'May 8, 2031',
  ],
  [
    'records that can be archived',
    { results: each((title) => ({ title, summary: `On ${title}`, url: 'https://notes.example/a', archived: false })) },
    'dataTable',
    'On Sedge',
  ],
])('%s', (_, sample, layout, shown) => {
  const { mapping, text, warnings } = draftFor(sample);
  expect(mapping.toolType).toBe(layout);
  expect(text).toContain(shown);
  expect(warnings).toEqual([]);
});
