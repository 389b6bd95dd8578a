import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../support/arbitraries.ts';
import { APIS, draftFor, NAMES } from '../../support/drafts.ts';

const SECRET_NAMES = [
  'password',
  'api_key',
  'accessToken',
  'clientsecret',
  'X-Auth',
  'pin',
  'session_id',
  'key',
  'PWD',
];
/** Names that a draft would like to show. */
const PLAIN_NAMES = ['name', 'title', 'description', 'message', 'url', 'image', 'status', 'note', 'label', 'address'];

const letters = (alphabet, length) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length });
const word = letters('bcdfghjklmnp', 9);
const random = fc
  .array(fc.tuple(letters('abcdefghXYZW', 3), letters('0123456789', 1)), { minLength: 9, maxLength: 12 })
  .map((runs) => runs.flat().join(''));

/** A secret, and the fields that hide it in a record. */
const hidden = fc.oneof(
  fc
    .tuple(word, fc.constantFrom(...SECRET_NAMES), fc.constantFrom(...PLAIN_NAMES))
    .chain(([secret, name, plain]) =>
      fc
        .constantFrom(
          { [name]: secret },
          { [name]: [secret] },
          { [name]: { [plain]: secret } },
          { [name]: [{ name: secret }, { name: secret }] },
          { [name]: secret, [plain]: secret },
          { details: { [name]: secret } },
          { settings: [{ name, value: secret }] },
          { [plain]: `https://files.example/a.jpg?size=2&${name}=${secret}` },
          { [plain]: `https://files.example/page#${name}=${secret}` },
          { [plain]: `postgres://app:${secret}@db.example/shop` },
          { [plain]: `Sign in with password: ${secret}` },
        )
        .map((fields) => ({ secret, fields })),
    ),
  fc
    .tuple(random, fc.constantFrom(...PLAIN_NAMES))
    .chain(([secret, plain]) =>
      fc
        .constantFrom(
          { [plain]: secret },
          { [plain]: ['Fern', secret] },
          { [plain]: `Use ${secret} to sign in` },
          { [plain]: `https://files.example/page?v=${secret}` },
          { [plain]: `https://hooks.example/${secret}` },
          { id: `sk_test_${secret}` },
          { [secret]: 'Fern' },
        )
        .map((fields) => ({ secret, fields })),
    ),
);

function recordsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return [...(Array.isArray(value) ? [] : [value]), ...Object.values(value).flatMap(recordsIn)];
}

test('no secret reaches a card, a draft or its notes, wherever it stands', async () => {
  const api = fc.constantFrom(...Object.values(APIS));
  const property = fc.property(
    api,
    hidden,
    fc.nat(),
    fc.boolean(),
    ([, make], { secret, fields }, place, isEverywhere) => {
      const sample = structuredClone(make(NAMES, 1250));
      const records = recordsIn(sample);
      for (const record of isEverywhere ? records : [records[place % records.length]]) Object.assign(record, fields);
      const { html, mapping, notes } = draftFor(sample);
      expect(`${html} ${JSON.stringify(mapping)} ${notes}`.toLowerCase()).not.toContain(secret.toLowerCase());
    },
  );
  await fc.assert(property, { ...seeded, numRuns: 500 });
});

const many = Array.from({ length: 300 }, (_, id) => ({
  id,
  name: 'Fern',
  note: id === 280 ? 'token=opensesame' : 'Dry',
}));

test.each([
  [
    'a column',
    {
      columns: ['user', 'password'],
      rows: [
        ['Fern', 'opensesame'],
        ['Moss', 'opensesame'],
      ],
    },
  ],
  [
    'a column under a first row',
    [
      ['user', 'password'],
      ['Fern', 'opensesame'],
    ],
  ],
  [
    'a list of pairs',
    [
      ['host', 'Fern'],
      ['port', '5'],
      ['password', 'opensesame'],
    ],
  ],
  [
    'a column of cells',
    { fields: [{ name: 'user' }, { name: 'token' }], rows: [{ f: [{ v: 'Fern' }, { v: 'opensesame' }] }] },
  ],
  ['an object of columns', { user: ['Fern', 'Moss'], password: ['opensesame', 'opensesame'] }],
  ['a late row', many],
])('a secret in %s is left out, and the notes say so', (_, sample) => {
  const { html, notes } = draftFor(sample);
  expect(html).not.toContain('opensesame');
  expect(notes).toContain('they may be secret');
});

test('a secret that only a later response has stays off the card', () => {
  const sample = [1, 2].map((id) => ({ id, name: 'Fern', owner: { team: 'Beds' }, extra: {} }));
  const later = sample.map((row) => ({
    ...row,
    pin: 'opensesame',
    owner: { pin: 'opensesame' },
    extra: { pin: 'opensesame' },
  }));
  const { html } = draftFor(sample, later);
  expect(html).toContain('Fern');
  expect(html).not.toContain('opensesame');
});

test('a link keeps all but the query that holds a secret', () => {
  const { html } = draftFor({ name: 'Fern', page: 1, link: 'https://wiki.example/fern?token=opensesame' });
  expect(html).toContain('href="https://wiki.example/fern"');
});

test('tickets, tracking numbers, counts of tokens and pictures are no secrets', () => {
  const { html, notes } = draftFor({
    key: 'BED-12',
    tracking_number: '1Z9A8B7C6D5E4F3G2H1J0K',
    input_tokens: 420,
    secretary: 'Moss',
    photo: 'https://cdn.example/9f8e7d6c5b4a39281706f5e4d3c2b1a0.jpg',
  });
  for (const shown of ['BED-12', '1Z9A8B', '420', 'Moss', '9f8e7d']) expect(html).toContain(shown);
  expect(notes).not.toContain('secret');
});
