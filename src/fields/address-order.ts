/** A part that was not sent is empty. */
export type AddressParts = Record<
  'number' | 'street' | 'unit' | 'poBox' | 'district' | 'city' | 'region' | 'postcode' | 'country',
  string
>;

interface Order {
  /** Writes the street with its house number. */
  street: (parts: AddressParts) => string;
  /** `street` is the whole street line, with the unit. */
  lines: (parts: AddressParts) => string[];
}

const numberFirst: Order['street'] = (a) => joined(' ', a.number, a.street);
const numberLast: Order['street'] = (a) => joined(' ', a.street, a.number);
const numberAfterComma: Order['street'] = (a) => joined(', ', a.street, a.number);

const below =
  (place: Order['lines']): Order['lines'] =>
  (a) => [a.street, a.district, ...place(a), a.country];
const postcodeFirst = below((a) => [joined(' ', a.postcode, a.city), a.region]);
const postcodeAfterCity = below((a) => [joined(' ', a.city, a.postcode), a.region]);
const lineEach = below((a) => [a.city, a.region, a.postcode]);

/** For the United States, and for a country that is unknown or has no row below. */
const DEFAULT: Order = {
  street: numberFirst,
  lines: below((a) => [joined(', ', a.city, joined(' ', a.region, a.postcode))]),
};

const ORDERS = byCountry([
  [
    'AL AR AT BA BE BG CH CL CY CZ DE DK EE FI FO GL GR HR IS LI LT MD ME MK NL NO PL PT PY RO RS SE SI SK TR UY',
    numberLast,
    postcodeFirst,
  ],
  ['DZ FR GF GP LU MA MC MQ MY NC PF RE SN TN', numberFirst, postcodeFirst],
  ['AD ES', numberAfterComma, postcodeFirst],
  ['IT SM VA', numberLast, below((a) => [joined(' ', a.postcode, a.city, a.region)])],
  ['MX', numberLast, below((a) => [joined(', ', joined(' ', a.postcode, a.city), a.region)])],
  ['BR', numberAfterComma, below((a) => [joined(' - ', a.city, a.region), a.postcode])],
  ['GB GG IE IM JE ZA', numberFirst, lineEach],
  ['BY RU UA', numberAfterComma, lineEach],
  ['AU CA', numberFirst, below((a) => [joined(' ', a.city, a.region, a.postcode)])],
  ['IN NZ SA SG', numberFirst, postcodeAfterCity],
  ['CO ID IL LV PE', numberLast, postcodeAfterCity],
  ['HU', numberLast, (a) => [a.city, a.district, a.street, a.postcode, a.region, a.country]],
]);

/** In their own scripts these run from the largest part to the smallest. In Latin letters they take the default. */
const EAST_ASIAN_ORDERS = byCountry([
  [
    'JP',
    (a) => a.street + a.number,
    (a) => [a.postcode.replace(/^(?=\d)/, '〒'), a.region + a.city + a.district + a.street, a.country],
  ],
  [
    'CN HK MO TW',
    (a) => a.street + a.number,
    (a) => [a.country, a.postcode, a.region + a.city + a.district + a.street],
  ],
  ['KR', numberLast, (a) => [a.country, joined(' ', a.region, a.city, a.district, a.street), a.postcode]],
]);

export const EAST_ASIAN_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** The lines of an address, as the country with that ISO code writes them. */
export function addressLines(parts: AddressParts, countryCode: string | undefined): string[] {
  const order = orderOf(parts, countryCode);
  return order.lines({ ...parts, street: joined(', ', order.street(parts), parts.unit, parts.poBox) }).filter(Boolean);
}

export function streetLine(parts: AddressParts, countryCode: string | undefined): string {
  return orderOf(parts, countryCode).street(parts);
}

function orderOf(parts: AddressParts, countryCode = ''): Order {
  const eastAsian = EAST_ASIAN_ORDERS.get(countryCode);
  if (eastAsian && EAST_ASIAN_SCRIPT.test(parts.city + parts.street)) return eastAsian;
  return ORDERS.get(countryCode) ?? DEFAULT;
}

function byCountry(rows: [string, Order['street'], Order['lines']][]): Map<string, Order> {
  return new Map(rows.flatMap(([codes, street, lines]) => codes.split(' ').map((code) => [code, { street, lines }])));
}

export function joined(separator: string, ...parts: string[]): string {
  return parts.filter(Boolean).join(separator);
}
