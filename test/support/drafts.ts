import { plainText } from '../../src/fields/markup.ts';
import { proposeMapping } from '../../src/mapping/propose/index.ts';
import { render } from '../../src/render/render.ts';

/** Proposes a mapping for `sample`, and draws `response` through it. */
export function draftFor(sample, response = sample) {
  const { mapping, notes } = proposeMapping(sample);
  const { html, warnings } = render(JSON.stringify(response), { map: mapping });
  const text = plainText(html.replace(/></g, '> <')).replace(/\s+/g, ' ');
  return { mapping, notes: notes.join('\n'), html, text, warnings };
}

const usd = (amount) => ({ amount, currency: 'USD' });
const DAYS = ['2031-05-06', '2031-05-07', '2031-05-08'];
const UNIX = 1_935_824_400;

/**
 * Responses of made-up APIs: `[layout, make, shown]`. `make` takes three names and a figure, so that it can make a second
 * response of the same API. `shown` is what the card for `make(NAMES, 1250)` says.
 */
export const NAMES = ['Fern', 'Moss', 'Sedge'];
export const APIS = {
  'prices in cents, in edges and nodes': [
    'productList',
    (names, n) => ({
      data: {
        shop: { currency: 'EUR' },
        plants: { edges: names.map((title) => ({ node: { title, priceCents: n } })) },
      },
    }),
    ['Sedge', '€12.50'],
  ],
  'prices in micros': [
    'productList',
    (names, n) => names.map((name) => ({ name, price: { amountMicros: `${n}0000`, currencyCode: 'GBP' } })),
    ['Moss', '£12.50'],
  ],
  'prices in units and nanos': [
    'productList',
    (names, n) => ({
      plants: names.map((name) => ({ name, price: { currencyCode: 'USD', units: `${n}`, nanos: 25e7 } })),
    }),
    ['$1,250.25'],
  ],
  'whole prices that a formatted one shows to be major': [
    'productList',
    (names, n) => ({ items: names.map((name) => ({ name, price: n, priceText: `$${n}.00`, currency: 'USD' })) }),
    ['$1,250.00'],
  ],
  'prices in included records': [
    'productList',
    (names, n) => ({
      data: names.map((name, id) => ({
        id,
        type: 'plant',
        attributes: { name },
        relationships: { offer: { data: { id, type: 'offer' } } },
      })),
      included: names.flatMap((_, id) => [
        { id, type: 'pot', attributes: { price: '0.10', currency: 'USD' } },
        { id, type: 'offer', attributes: { price: `${n + id}.50`, currency: 'USD' } },
      ]),
    }),
    ['Fern $1,250.50', 'Sedge $1,252.50'],
  ],
  'one product with variants': [
    'productDetail',
    ([title, ...sizes], n) => ({
      product: {
        title,
        vendor: 'Glasshouse',
        images: [{ src: 'https://shop.example/a.jpg' }, { src: 'https://shop.example/b.jpg' }],
        variants: sizes.map((size, id) => ({ id, title: size, price: `${n + id}.50` })),
      },
    }),
    ['Fern', 'Sedge', '1,250.50', 'Glasshouse'],
  ],
  'an order in minor units': [
    'order',
    (names, n) => ({
      order: {
        order_number: `A${n}`,
        lines: names.map((name) => ({ name, qty: 2, unit_price: usd(n) })),
        subtotal_excluding_tax: usd(n * 6),
        tax: usd(300),
        total: usd(n * 6 + 300),
        billing_address: { street: '1 Mill Lane', city: 'Tring' },
        shipping_address: { street: '9 Weir Road', city: 'Olney' },
      },
    }),
    ['A1250', '$12.50 each', 'Tax $3.00', 'Total $78.00', '9 Weir Road'],
  ],
  'tracking with the day and the time apart': [
    'timeline',
    (names, n) => ({
      parcels: [
        {
          trackingNumber: `PX${n}`,
          to: { city: 'Reno', state: 'NV' },
          scans: names.map((city, index) => ({
            date: DAYS[index],
            time: '14:05',
            text: `Left ${city}`,
            place: { city },
          })),
        },
      ],
    }),
    ['PX1250 Left Fern', 'May 6, 2031, 2:05 PM'],
  ],
  'GeoJSON features': [
    'places',
    (names, n) => ({
      features: names.map((name) => ({
        properties: { name },
        geometry: { type: 'Point', coordinates: [n / 100, -33.5] },
      })),
    }),
    ['Moss', 'Directions'],
  ],
  'parallel lists with units': [
    'chart',
    ([name], n) => ({
      name,
      units: { rain: 'mm', wind: 'km/h' },
      daily: { day: DAYS, rain: [n, 2, 3], wind: [n, 5, 6] },
    }),
    ['Fern', 'mm', '1,250'],
  ],
  'an object keyed by day, under odd keys': [
    'chart',
    (names, n) => ({
      'By "day" }} [0]': Object.fromEntries(names.map((_, index) => [DAYS[index], { '1. close': `${n + index}.5` }])),
    }),
    ['Close', '1,252.5'],
  ],
  'series of pairs': [
    'chart',
    (names, n) => ({
      result: names.map((host) => ({
        tags: { host },
        points: [
          [UNIX + 0.5, `${n}`],
          [UNIX + 60.5, '1'],
        ],
      })),
    }),
    ['Fern', 'Sedge', '1,250'],
  ],
  'series with their own lists of times': [
    'chart',
    (names, n) => ({ results: names.map((label) => ({ label, timestamps: DAYS, values: [n, 2, 3] })) }),
    ['Fern', 'Sedge', '1,250'],
  ],
  'one row for each day and group': [
    'chart',
    (names, n) => ({ rows: names.flatMap((bed) => DAYS.map((day, index) => ({ day, bed, litres: n + index }))) }),
    ['Fern', 'Sedge', '1,252'],
  ],
  'readings with gaps, after their paging': [
    'chart',
    (names, n) => [{ page: 1 }, names.map((_, index) => ({ date: DAYS[index], value: index === 1 ? 'N/A' : `${n}` }))],
    ['1,250'],
  ],
  'a few figures': [
    'metrics',
    (_, n) => ({ stats: { visits: n, visits_change_percent: 4, orders: 31 } }),
    ['1,250', '+4%'],
  ],
  'slots keyed by day': [
    'datePicker',
    (names) => ({
      slots: Object.fromEntries(names.map((_, index) => [DAYS[index], [{ time: `${DAYS[index]}T09:30:00Z` }]])),
    }),
    ['Thu, May 8 9:30 AM'],
  ],
  'days with times, of which some are taken': [
    'datePicker',
    (names) => ({
      days: names.map((_, index) => ({
        date: DAYS[index],
        times: [
          { from: '09:00', is_free: false },
          { from: '10:15', is_free: true },
        ],
      })),
    }),
    ['Tue, May 6 10:15 AM Wed'],
  ],
  'columns and rows': [
    'dataTable',
    (names, n) => ({ columns: [{ name: 'Plant' }, { name: 'Sold' }], rows: names.map((name) => [name, n]) }),
    ['Plant Sold Fern 1,250'],
  ],
  'an object of columns': [
    'dataTable',
    (names, n) => ({ plant: names, sold: names.map(() => n) }),
    ['Plant Sold Fern 1,250 Moss'],
  ],
  'the sources of search hits': [
    'dataTable',
    (names, n) => ({
      hits: { hits: names.map((name) => ({ _score: 1, _source: { name, sown_at: UNIX, year: 2029, fee: usd(n) } })) },
    }),
    ['Fern May 6, 2031, 9:00 AM 2029 $12.50'],
  ],
  'records keyed by id, with their owners beside them': [
    'dataTable',
    (names) => ({
      tasks: Object.fromEntries(names.map((subject, index) => [100 + index, { subject, user_id: index }])),
      users: names.map((name, id) => ({ id, name: `Team ${name}` })),
    }),
    ['Sedge', 'Team Sedge'],
  ],
  'a person in an envelope': [
    'contactCard',
    ([first, last], n) => ({
      ok: true,
      data: [{ first_name: first, last_name: last, emails: [{ value: `p${n}@mail.example` }] }],
    }),
    ['Fern Moss', 'p1250@mail.example'],
  ],
  'pages that were found': [
    'searchResults',
    (names, n) => ({
      query: names[0],
      total_results: n,
      results: names.map((title) => ({
        title,
        link: `https://wiki.example/${title}`,
        snippet: `About <b>${title}</b>`,
      })),
    }),
    ['1,250 results for “Fern”', 'About Sedge', 'wiki.example'],
  ],
  'one record': [
    'summary',
    ([name, state], n) => ({ result: { name, state, built: `/Date(${UNIX}000)/`, size: { panes: n } } }),
    ['Fern', 'Moss', 'May 6, 2031', 'Size panes 1,250'],
  ],
};
