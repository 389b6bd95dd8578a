import { data as currencies } from 'currency-codes';
import { isRecord } from '../lib/json.ts';
import { readNumber } from './number.ts';
import { isAbsent } from './reading.ts';

/** What a price says of its units. */
export interface MinorUnits {
  /** How many of a whole amount's digits are decimals. Absent where that is unclear. */
  places: number | undefined;
  /** Whether it says "divide", so that an amount with a fraction cannot be taken as already divided. */
  isDivisor: boolean;
}

const MAX_PLACES = 30;
const PLACES_KEY = /^(?:currency_?)?(?:exponent|decimals|decimal_?(?:places|digits)|fraction_?digits|minor_?units?)$/i;
const DIVISOR_KEY = /^(?:divisor|subunit_?to_?unit)$/i;
const UNCLEAR: MinorUnits = { places: undefined, isDivisor: false };

/** ISO 4217 gives metals and units of account no exponent, which the package writes as 0. */
const NO_MINOR_UNIT = /^X(?:A[GU]|B[A-D]|DR|P[DT]|SU|TS|UA|XX)$/;
/** `Intl` has other digits for some currencies, such as none for HUF and COP, so it cannot say what a minor unit is. */
const ISO_PLACES = new Map(
  currencies.filter(({ code }) => !NO_MINOR_UNIT.test(code)).map(({ code, digits }) => [code, digits]),
);

/** A currency's exponent in ISO 4217. */
export function isoPlacesOf(currency: string): number | undefined {
  return ISO_PLACES.get(currency.toUpperCase());
}

/** Reads an amount's object or a currency's. `undefined` where it says nothing of minor units. */
export function readMinorUnits(object: unknown): MinorUnits | undefined {
  if (!isRecord(object)) return undefined;
  let found: MinorUnits | undefined;
  for (const key in object) {
    const units = unitsOf(key, object[key]);
    if (units && found && units.places !== found.places) return UNCLEAR;
    found ??= units;
  }
  if (found) return (object.base ?? 10) === 10 ? found : UNCLEAR;
  // Some libraries mean minor units by "precision", and as many mean how to round.
  return object.precision ? UNCLEAR : undefined;
}

/** `amount` in major units, or `undefined` where that is unclear. Works on the digits, so that none is lost. */
export function toMajorUnits(amount: string, { places, isDivisor }: MinorUnits): string | undefined {
  if (places === 0 || Number(amount) === 0) return amount;
  if (amount.includes('.')) return isDivisor ? undefined : amount;
  if (places === undefined) return undefined;
  const digits = amount.replace('-', '').padStart(places + 1, '0');
  return `${amount.startsWith('-') ? '-' : ''}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function unitsOf(key: string, value: unknown): MinorUnits | undefined {
  if (isAbsent(value)) return undefined;
  if (key === 'unit') return namesCents(value) ? { places: 2, isDivisor: true } : undefined;
  if (DIVISOR_KEY.test(key)) return { places: zerosOf(value), isDivisor: true };
  if (key === 'scale') {
    // A scale is a count of digits or a divisor, and 1 and 10 could be either.
    const zeros = zerosOf(value);
    if (zeros !== undefined) return zeros < 2 ? UNCLEAR : { places: zeros, isDivisor: true };
    return Number(value) < 0 ? UNCLEAR : { places: placesOf(value), isDivisor: false };
  }
  // A currency's "minorUnit" may be the name of its coin.
  if (!PLACES_KEY.test(key) || value === false || (typeof value === 'string' && /^\D+$/.test(value))) return undefined;
  return { places: placesOf(value), isDivisor: false };
}

export function namesCents(unit: unknown): boolean {
  return typeof unit === 'string' && /^(?:cents?|pence)$/i.test(unit);
}

/** An exponent is written as 2 or as -2. */
function placesOf(value: unknown): number | undefined {
  const places = Math.abs(readNumber(value) ?? Number.NaN);
  return Number.isInteger(places) && places <= MAX_PLACES ? places : undefined;
}

function zerosOf(value: unknown): number | undefined {
  return /^1(0*)$/.exec(String(readNumber(value)))?.[1]?.length;
}
