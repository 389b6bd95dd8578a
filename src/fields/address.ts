import { isRecord } from '../lib/json.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';

export interface Address {
  lines: string[];
  mapUrl: string;
}

/** The names that APIs give each part, in lower case without separators. The first that is filled is used. */
const NAMES = {
  whole: ['formatted', 'formattedaddress', 'formattedvalue', 'fulladdress'],
  number: ['housenumber', 'streetnumber', 'buildingnumber'],
  street: [
    'line1',
    'address1',
    'addressline1',
    'street1',
    'streetaddress',
    'street',
    'streetname',
    'road',
    'addresslines',
    'lines',
    'line',
    'address',
  ],
  unit: ['line2', 'address2', 'addressline2', 'street2', 'suite', 'unit', 'apartment', 'extendedaddress'],
  extra: ['line3', 'address3', 'addressline3', 'pobox', 'postofficeboxnumber'],
  district: ['district', 'suburb', 'neighborhood', 'sublocality'],
  city: ['city', 'locality', 'addresslocality', 'town', 'village', 'adminarea2'],
  region: [
    'state',
    'region',
    'addressregion',
    'province',
    'administrativearea',
    'stateorprovince',
    'adminarea1',
    'statecode',
    'provincecode',
    'county',
  ],
  postcode: ['postalcode', 'postcode', 'zip', 'zipcode'],
  country: ['country', 'addresscountry', 'countryname', 'countryorregion', 'countrycode', 'regioncode'],
};

export const address = reader((value): Address | undefined => {
  const lines = linesOf(value);
  if (lines.length === 0) return isEmpty(value) ? undefined : leaveOut('has no street, city, postal code or country');
  const query = new URLSearchParams({ api: '1', query: lines.join(', ') });
  return { lines, mapUrl: `https://www.google.com/maps/search/?${query}` };
});

function linesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(linesOf);
  if (isRecord(value)) return linesOfObject(value);
  return String(typeof value === 'string' || typeof value === 'number' ? value : '')
    .split(/\r|\n|<br ?\/?>/i)
    .map((line) => joined(readText(line)?.split(',') ?? [], ', '))
    .filter(Boolean);
}

function linesOfObject(object: Record<string, unknown>): string[] {
  const fields = new Map(
    Object.entries(object).map(([key, value]) => [key.toLowerCase().replace(/[ _-]/g, ''), value]),
  );
  const lines = (part: keyof typeof NAMES): string[] =>
    linesOfPart(NAMES[part].map((name) => fields.get(name)).find((value) => !isAbsent(value)));
  const part = (name: keyof typeof NAMES): string => lines(name).join(', ');

  const whole = lines('whole');
  if (whole.length > 0) return whole;
  return [
    joined([joined([part('number'), part('street')], ' '), part('unit'), part('extra')], ', '),
    part('district'),
    joined([part('city'), joined([part('region'), part('postcode')], ' ')], ', '),
    part('country'),
  ].filter(Boolean);
}

/** A part may itself be an object: `{number, name}` for a street, `{name, code}` for a country. */
function linesOfPart(value: unknown): string[] {
  if (!isRecord(value) || isAbsent(value.name)) return linesOf(value);
  return [joined([...linesOf(value.number), ...linesOf(value.name)], ' ')];
}

function joined(parts: string[], separator: string): string {
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join(separator);
}

function isEmpty(value: unknown): boolean {
  return isAbsent(value) || (typeof value === 'object' && Object.values(value ?? {}).every(isEmpty));
}
