import { readMoment } from '../../../fields/date.ts';
import { DateError } from '../../../fields/written-date.ts';
import { looksRandom } from './secrets.ts';
import { ending, mentioning } from './words.ts';

export type Scalar = string | number | boolean;

/** A `clock` is a time with no day. A `code` is written like a number or a token, and is neither counted nor read. */
export type Kind = 'flag' | 'number' | 'time' | 'clock' | 'image' | 'link' | 'email' | 'code' | 'text';

const DECIMAL = /^[+-]?(?:0|[1-9]\d{0,30})(?:\.\d{1,30})?(?:e[+-]?\d{1,2})?$/i;
const CLOCK = /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?: ?[-–] ?\d\d?:\d\d(?: ?[ap]m)?)?$/i;
/** Milliseconds as some serializers write them: `/Date(1700000000000)/`. */
export const WRAPPED_TIME = /^\/Date\(\d{13}[+\d-]{0,5}\)\/$/;
const EMAIL = /^[^\s@]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}$/;
const ABSOLUTE = /^(?:https?:)?\/\/\S|^www\.\S+$/i;
const PICTURE_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:[?#]|$)/i;
const PICTURE = mentioning('image|img|photo|picture|pic|thumbnail|thumb|avatar|logo|icon|cover|poster|artwork');
const LINK = ending('url|uri|link|href|permalink|website');
const CODE = ending(
  'ids?|uuid|guid|gid|sid|uid|pk|code|number|no|nr|zip|zipcode|postcode|phone|mobile|fax|sku|isbn|upc|ean|gtin|barcode',
  'version|revision|year|\\w+_id',
);
const TIME = mentioning(
  'time|date|datetime|timestamp|ts|t|dt|at|on|epoch|unix|utc|day|start|end|from|to|since|until|when|period|x|key',
  'created|updated|modified|published|expires|expiry|due|sunrise|sunset|begin|occurred|\\w+(?:time|date)',
);
/** From 1990 to 2100, in seconds. */
const [EARLIEST, LATEST] = [631_152_000, 4_102_444_800];

export function isNumeric(value: Scalar): boolean {
  return typeof value === 'number' || (typeof value === 'string' && DECIMAL.test(value));
}

export function isAbsoluteLink(value: Scalar): boolean {
  return ABSOLUTE.test(String(value));
}

/** How many of a Unix time's units make a second, or `undefined` for a number that is no such time. */
export function unixScaleOf(value: Scalar): number | undefined {
  if (!isNumeric(value)) return undefined;
  return [1, 1e3, 1e6, 1e9].find((scale) => Number(value) >= EARLIEST * scale && Number(value) < LATEST * scale);
}

export function isWrittenDate(value: Scalar): boolean {
  if (typeof value !== 'string' || value.length > 60 || !/\d{4}/.test(value) || DECIMAL.test(value)) return false;
  try {
    readMoment(value);
    return true;
  } catch (error) {
    if (error instanceof DateError) return false;
    throw error;
  }
}

/** `name` is the field's own words, which may be none, and `fullName` has those of the objects around it too. */
export function kindOf(values: Scalar[], name: string, fullName: string): Kind {
  const all = (pattern: RegExp): boolean => values.every((value) => pattern.test(String(value).slice(0, 2000)));
  if (values.every((value) => typeof value === 'boolean')) return 'flag';
  if (values.every(isNumeric)) return kindOfNumbers(values, name);
  if (values.every(isWrittenDate) || all(WRAPPED_TIME)) return 'time';
  if (all(CLOCK)) return 'clock';
  if (all(EMAIL) && !all(PICTURE_FILE)) return 'email';
  if (all(ABSOLUTE) || (all(/^\/\S*$/) && (LINK.test(name) || all(PICTURE_FILE)))) {
    return all(PICTURE_FILE) || (PICTURE.test(fullName) && !all(/\.(?:json|html?)$/)) ? 'image' : 'link';
  }
  const isOpaque = values.some((value) => /^\S{12,200}$/.test(String(value)) && looksRandom(String(value)));
  return isOpaque || (CODE.test(name) && all(/^\S*\d\S*$/)) ? 'code' : 'text';
}

function kindOfNumbers(values: Scalar[], name: string): Kind {
  if (CODE.test(name) || /^(?:object|user|item|order|product)id$/.test(name)) return 'code';
  if (values.every(unixScaleOf) && (name === '' || TIME.test(name))) return 'time';
  const isCompactDay = values.every((value) => /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])$/.test(String(value)));
  return isCompactDay && (name === '' || TIME.test(name)) ? 'time' : 'number';
}
