import { isRecord } from '../lib/json.ts';
import { type AddressParts, addressLines, joined } from './address-order.ts';
import { countryCodeOf } from './country.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';

export interface Address {
  /** As the tool wrote them, or else in the order of the address's country. */
  lines: string[];
  mapUrl: string;
  /** Absent where the address came as text, since where to split that would be a guess. */
  parts?: AddressParts;
  /** The ISO code of the country whose order applies. It may be inferred, so it is not for showing. */
  writtenAs?: string | undefined;
}

/** The names that APIs give each part, in lower case without separators. The first that is filled is used, but every unit is. */
const NAMES = {
  whole: ['formatted', 'formattedaddress', 'formattedvalue', 'fulladdress'],
  number: ['housenumber', 'streetnumber', 'buildingnumber', 'houseno', 'number'],
  street: [
    'line1',
    'address1',
    'addressline1',
    'street1',
    'streetaddress',
    'street',
    'streetname',
    'road',
    'route',
    'addresslines',
    'lines',
    'line',
    'address',
  ],
  unit: [
    'line2',
    'address2',
    'addressline2',
    'street2',
    'suite',
    'unit',
    'apartment',
    'extendedaddress',
    'subpremise',
    'line3',
    'address3',
    'addressline3',
    'street3',
  ],
  poBox: ['pobox', 'postofficebox', 'postofficeboxnumber'],
  district: ['district', 'suburb', 'neighborhood', 'sublocality'],
  city: ['city', 'locality', 'addresslocality', 'town', 'postaltown', 'village', 'adminarea2'],
  region: [
    'state',
    'region',
    'addressregion',
    'province',
    'administrativearea',
    'administrativearealevel1',
    'prefecture',
    'stateorprovince',
    'adminarea1',
    'statecode',
    'provincecode',
    'county',
  ],
  postcode: ['postalcode', 'postcode', 'zip', 'zipcode'],
  country: ['country', 'addresscountry', 'countryname', 'countryorregion', 'countrycode', 'regioncode'],
};

const PART_NAMES = new Set(Object.values(NAMES).flat());

/** Where no country is named, the language of the street's name tells the order. */
const STREET_WORDS: [RegExp, string][] = [
  [
    /(?:stra(?:ß|ss)e|str\.|gasse|platz|weg|allee|damm|straat|gracht|laan|gatan|vägen|gade|vej|veien|katu)(?: \d|$)/i,
    'DE',
  ],
  [/^(?:\d\w*,? )?(?:rue|quai|chemin|impasse|allée) /i, 'FR'],
  [/^(?:via|viale|piazza|corso) /i, 'IT'],
  [/^(?:calle|carrer|paseo) /i, 'ES'],
];

/** In characters of JSON. */
const LONGEST = 10_000;

export const address = reader((value) => {
  if (JSON.stringify(value).length > LONGEST) return leaveOut('is too long for an address');
  return readAddress(value) ?? (isBlank(value) ? undefined : leaveOut('has no street, city, postal code or country'));
});

/** Reads text, a list of lines, or an object of parts. `undefined` where there is no address. */
function readAddress(value: unknown): Address | undefined {
  if (Array.isArray(value) && value.length === 1) return readAddress(value[0]);
  if (!isRecord(value)) return addressOf(linesOf(value));

  const fields = fieldsOf(value);
  const parts = partsOf(fields);
  const writtenAs = countryOf(fields) ?? inferCountry(parts);
  const whole = linesOf(firstOf(fields, NAMES.whole));
  // Parts that lack the street say less than the formatted address does.
  if (whole.length > 0) return addressOf(whole, parts.street || parts.poBox ? { parts, writtenAs } : {});
  return addressOf(addressLines(parts, writtenAs), { parts, writtenAs });
}

/** Orders an address that names no country as `countryCode` does, such as that of a phone number beside it. */
export function assumeCountry(read: Address, countryCode: string | undefined): Address {
  const { parts, lines } = read;
  if (!parts || read.writtenAs || parts.country || parts.region) return read;
  const isFormatted = lines.join() !== addressLines(parts, undefined).join();
  return addressOf(isFormatted ? lines : addressLines(parts, countryCode), { parts, writtenAs: countryCode }) ?? read;
}

function addressOf(lines: string[], rest: Pick<Address, 'parts' | 'writtenAs'> = {}): Address | undefined {
  if (lines.length === 0) return undefined;
  const query = new URLSearchParams({ api: '1', query: lines.join(', ') });
  return { lines, mapUrl: `https://www.google.com/maps/search/?${query}`, ...rest };
}

type Fields = Map<string, unknown>;

/** Includes the parts of a nested `address`, and Google's address components. */
function fieldsOf(object: Record<string, unknown>): Fields {
  const fields: Fields = new Map();
  const add = (key: string, value: unknown): void => {
    if (!isAbsent(value)) fields.set(nameOf(key), value);
  };
  for (const [key, value] of Object.entries(object)) add(key, value);
  const nested = fields.get('address');
  if (isRecord(nested) && isAbsent(nested.name)) {
    fields.delete('address');
    for (const [key, value] of fieldsOf(nested)) add(key, value);
  }
  for (const component of [fields.get('addresscomponents')].flat()) {
    if (!isRecord(component) || !Array.isArray(component.types)) continue;
    for (const type of component.types) add(String(type), component.long_name ?? component.longText);
  }
  return fields;
}

function nameOf(key: string): string {
  return key.toLowerCase().replace(/[ _-]/g, '');
}

function partsOf(fields: Fields): AddressParts {
  const part = (name: keyof typeof NAMES): string => textOf(firstOf(fields, NAMES[name]));
  const sentStreet = firstOf(fields, NAMES.street);
  const named = isRecord(sentStreet) && !isAbsent(sentStreet.name) ? sentStreet : undefined;
  const street = textOf(named ? named.name : sentStreet);
  const number = textOf(named?.number) || part('number');
  const isInStreet = ` ${street.replaceAll(',', ' ')} `.includes(` ${number} `);
  return {
    number: isInStreet ? '' : number,
    street,
    unit: joined(', ', ...new Set(NAMES.unit.map((name) => textOf(fields.get(name))))),
    poBox: part('poBox'),
    district: part('district'),
    city: part('city'),
    region: part('region'),
    postcode: part('postcode'),
    country: part('country'),
  };
}

function countryOf(fields: Fields): string | undefined {
  for (const name of NAMES.country) {
    const sent = fields.get(name);
    for (const text of isRecord(sent) ? [sent.code, sent.name] : [sent].flat()) {
      const code = typeof text === 'string' && countryCodeOf(text);
      if (code) return code;
    }
  }
  return undefined;
}

function inferCountry({ street, region, country }: AddressParts): string | undefined {
  // California has a Via and a Calle too, and its addresses name the state.
  if (country || /^[A-Z]{2}$/.test(region)) return undefined;
  return STREET_WORDS.find(([words]) => words.test(street))?.[1];
}

function firstOf(fields: Fields, names: string[]): unknown {
  return names.map((name) => fields.get(name)).find((value) => value !== undefined);
}

/** A part may itself be an object: `{number, name}` for a street, `{name, code}` for a country. */
function textOf(value: unknown): string {
  if (isRecord(value) && !isAbsent(value.name)) return joined(' ', textOf(value.number), textOf(value.name));
  return linesOf(isRecord(value) ? (value.code ?? value) : value).join(', ');
}

function linesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(linesOf);
  if (isRecord(value)) return readAddress(value)?.lines ?? [];
  return String(typeof value === 'string' || typeof value === 'number' ? value : '')
    .split(/\r|\n|<br ?\/?>/i)
    .map((line) =>
      (readText(line)?.split(',') ?? [])
        .map((part) => part.trim())
        .filter(Boolean)
        .join(', '),
    )
    .filter(Boolean);
}

/** An address whose parts are all empty is absent, whatever stands beside them, such as an id or the name of its type. */
function isBlank(value: unknown): boolean {
  const parts = isRecord(value) ? Object.entries(value).filter(([key]) => PART_NAMES.has(nameOf(key))) : [];
  return parts.length > 0 ? parts.every(([, part]) => isBlank(part)) : isEmpty(value);
}

function isEmpty(value: unknown): boolean {
  return isAbsent(value) || (typeof value === 'object' && Object.values(value ?? {}).every(isEmpty));
}
