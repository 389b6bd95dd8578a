import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { address } from '../../src/fields/address.ts';
import { email } from '../../src/fields/email.ts';
import { phone } from '../../src/fields/phone.ts';
import { readWith } from '../../src/fields/reading.ts';

const read = (field, value) => readWith(field, value, ['field'], { limits: defaultLimits });

test.each([
  ['Ada <ada+shop@lumen.example>', 'mailto:ada+shop@lumen.example'],
  ['mailto:ada@lumen.example?subject=Hi', 'mailto:ada@lumen.example'],
  ['a?bcc=b@lumen.example', 'mailto:a%3Fbcc%3Db@lumen.example'],
])('links the email %j', (sent, href) => {
  expect(read(email, sent).data.href).toBe(href);
});

test.each([
  ['(503) 555-0142 x12', 'tel:5035550142;ext=12'],
  ['+1.503.555.0142, ext. 7', 'tel:+15035550142;ext=7'],
  ['+44 (0)20 7946 0000', 'tel:+442079460000'],
  ['+1 503 555 0142 (mobile)', 'tel:+15035550142'],
  [5035550142, 'tel:5035550142'],
  ['+44 020 7946 0000', 'tel:+442079460000'],
  ['+٩٧١ ٤ ٥٥٥ ٠١٤٢', 'tel:+97145550142'],
  ['Fax: 555 0142', undefined],
  ['1-800-LAMPS', undefined],
  ['555-0142 / 555-0143', undefined],
])('shows the phone %j as written', (sent, href) => {
  expect(read(phone, sent).data).toMatchObject({ text: String(sent), href });
});

test.each([
  ['4 Quay Lane, , Bristol\nUK', ['4 Quay Lane, Bristol', 'UK']],
  [{ line1: '4 Quay Lane', line2: null, city: 'Bristol', postal_code: 'BS1' }, ['4 Quay Lane', 'Bristol, BS1']],
  [{ streetAddress: '4 Quay Lane', addressCountry: { name: 'UK' } }, ['4 Quay Lane', 'UK']],
  [{ street: { number: 4, name: 'Quay Lane' }, geo: { lat: 51.4, lng: -2.6 } }, ['4 Quay Lane']],
  [{ formatted_address: '4 Quay Lane, Bristol', city: 'Bristol' }, ['4 Quay Lane, Bristol']],
])('reads the address %j', (sent, lines) => {
  const { data } = read(address, sent);
  expect(data.lines).toEqual(lines);
  expect(new URL(data.mapUrl).searchParams.get('query')).toBe(lines.join(', '));
});

const parts = { house_number: 7, street: 'S', city: 'C', postcode: 'P' };

test.each([
  [{ ...parts, country: 'de' }, 'S 7 / P C / de'],
  [{ ...parts, country: 'Österreich' }, 'S 7 / P C / Österreich'],
  [{ ...parts, country: { code: 'FR' } }, '7 S / P C / FR'],
  [{ ...parts, country: 'U.K.' }, '7 S / C / P / U.K.'],
  [{ ...parts, state: 'R', country: 'USA' }, '7 S / C, R P / USA'],
  [{ ...parts, state: 'R', country: 'Brasil' }, 'S, 7 / C - R / P / Brasil'],
  [{ ...parts, state: 'R', country: 'Narnia' }, '7 S / C, R P / Narnia'],
  [{ ...parts, street: 'Lindenstraße' }, 'Lindenstraße 7 / P C'],
  [{ ...parts, street: 'Via Real', state: 'CA' }, '7 Via Real / C, CA P'],
  [{ ...parts, street: 'S 7', line2: 'A', suite: 'B', country: 'NLD' }, 'S 7, A, B / P C / NLD'],
  [{ type: 'work', address: { ...parts, country_code: 'SE' } }, 'S 7 / P C / SE'],
  [{ addressComponents: [{ longText: 'C', types: ['locality', 'political'] }] }, 'C'],
  [
    { zip: '100-0005', state: '東京都', city: '千代田区', line1: '丸の内1-2', country: '日本' },
    '〒100-0005 / 東京都千代田区丸の内1-2 / 日本',
  ],
])('orders %j as its country does', (sent, lines) => {
  expect(read(address, sent).data.lines.join(' / ')).toBe(lines);
});

test('an address of nulls is absent', () => {
  expect(read(address, { city: null, line1: '' })).toEqual({ data: undefined, warnings: [] });
  expect(read(address, { object: 'Location', city: null, Zip: null })).toEqual({ data: undefined, warnings: [] });
});

test.each([
  ['email', email, 'ask at the desk'],
  ['phone', phone, 'n/a'],
  ['address', address, { lat: 51.4, lng: -2.6 }],
])('an unusable %s is left out with a warning', (_, field, sent) => {
  expect(read(field, sent)).toMatchObject({ data: undefined, warnings: [{ path: 'field' }] });
});
