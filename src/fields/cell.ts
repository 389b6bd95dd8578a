import { isRecord } from '../lib/json.ts';
import { readMeasure, writeMeasure } from './measure.ts';
import { formatMoney, type Money, minorCountKeyOf, readMoney } from './money.ts';
import { withoutFloatNoise } from './number.ts';
import { isQuantity, parseWrittenNumber } from './written-number.ts';

/** A piece of a cell: text, or money, which is written anew for each viewer. */
export type CellPart = string | Money;

const AMOUNT_KEY = /^(?:amount|value|price)$/;
const CURRENCY_KEY = /^(?:currency(?:_?code)?|priceCurrency)$/i;
/** What says how to read the amount beside it. */
const SCALE_KEY = /^(?:decimals|exponent|precision|scale|divisor|currency_minor_unit|formatted(?:Value|_amount)?)$/;
const PLACEHOLDER = /^(?:null|none|n\/a|[-–—]?)$/i;
/** What a value costs beside its characters. */
const VALUE_WEIGHT = 20;

/** A table cell's text, as sent. A nested cell is its values, with a line for each object or list in a list. */
export function readCell(value: unknown): CellPart[] {
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [String(typeof value === 'number' ? withoutFloatNoise(value) : value)];
  const isLines = Array.isArray(value) && value.some((child) => child !== null && typeof child === 'object');
  return childrenOf(value)
    .filter((parts) => parts.some((part) => typeof part !== 'string' || part.trim() !== ''))
    .flatMap((parts, index) => (index === 0 ? parts : [isLines ? '\n' : ', ', ...parts]));
}

export function writeCell(parts: CellPart[], locale: string): string {
  let text = '';
  for (const part of parts) text += typeof part === 'string' ? part : formatMoney(part, undefined, locale);
  return text;
}

/** What a value costs to read and draw: its characters, and a fixed amount for it and for each value inside it. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string') return VALUE_WEIGHT + value.length;
  let weight = VALUE_WEIGHT;
  if (typeof value !== 'object' || value === null) return weight;
  for (const child of Array.isArray(value) ? value : Object.values(value)) weight += weightOf(child);
  return weight;
}

/** The value if its weight fits in `room`; otherwise its start and an ellipsis. */
export function shortenCell(value: unknown, room: number): unknown {
  if (weightOf(value) <= room) return value;
  if (typeof value === 'string') {
    return `${value.slice(0, Math.max(0, room - VALUE_WEIGHT)).replace(/[\ud800-\udbff]$/, '')}…`;
  }
  if (typeof value !== 'object' || value === null) return '…';
  // Part of a price, such as its amount without its scale, would be another price.
  if (isRecord(value) && Object.keys(value).some((key) => CURRENCY_KEY.test(key))) return '…';
  const kept: unknown[] = [];
  let left = room - VALUE_WEIGHT;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    const weight = weightOf(child);
    if (weight > left) return [...kept, shortenCell(child, left)];
    kept.push(child);
    left -= weight;
  }
  return '…';
}

/** A figure and its unit are one value. So are an amount and its currency, which stand where the amount did. */
function childrenOf(value: object): CellPart[][] {
  if (!isRecord(value)) return Object.values(value).map(readCell);
  const keys = Object.keys(value);
  const measure = keys.length === 2 && readMeasure(value);
  if (measure) return [[writeMeasure(measure)]];
  const amountKey = keys.find((key) => AMOUNT_KEY.test(key)) ?? minorCountKeyOf(value);
  const currencyKey = amountKey && keys.find((key) => CURRENCY_KEY.test(key));
  if (!currencyKey) return Object.values(value).map(readCell);

  const entries = Object.entries(value);
  const isOfPrice = (key: string): boolean => key === amountKey || key === currencyKey || SCALE_KEY.test(key);
  const price = readMoney(Object.fromEntries(entries.filter(([key]) => isOfPrice(key))));
  if (!price?.currency || ('written' in price && !/\p{Nd}/u.test(price.written)))
    return Object.values(value).map(readCell);
  return entries.map(([key, child]) => (key === amountKey ? [price] : isOfPrice(key) ? [] : readCell(child)));
}

/** A number, an amount of money or a percentage. */
export function isNumeric(cell: string): boolean {
  const number = parseWrittenNumber(cell.trim());
  return number !== undefined && isQuantity(number, 'en');
}

/** Empty, or a mark for a missing value, which says nothing about what its column holds. */
export function isBlank(cell: string): boolean {
  return PLACEHOLDER.test(cell.trim());
}
