import { normalizeKey } from '../fields/normalize.ts';
import { isAbsent } from '../fields/reading.ts';
import { formatTyped, readTyped, VALUE_TYPES, type ValueAudience } from '../fields/typed-value.ts';
import { isRecord } from '../lib/json.ts';
import type { Work } from './work.ts';

/** Evaluates an argument that was written with `&`. */
export type Evaluate = (expression: unknown, value: unknown) => unknown;

type OwnFunction = (
  args: unknown[],
  scope: { audience: ValueAudience & { baseUrl?: string | undefined }; onNoNumber(): void },
  evaluate: Evaluate,
) => unknown;

/** `Intl` takes about as long as this many steps. */
const FORMAT_STEPS = 90;
const CALL_STEPS = 6;
/** These do not look inside their arguments. */
const CONSTANT_TIME = new Set(['get', 'not_null', 'type', 'to_array']);

/** Ours, and those of the library's that give wrong results. An error never quotes a value, since it may be logged. */
export const ownFunctions = new Map<string, OwnFunction>(
  Object.entries({
    get([holder, key]) {
      if (typeof key !== 'string' && typeof key !== 'number') return null;
      if (Array.isArray(holder)) return /^-?\d+$/.test(String(key)) ? holder.at(Number(key)) : null;
      return isRecord(holder) && Object.hasOwn(holder, key) ? holder[key] : null;
    },

    format([value, name], { audience }) {
      const type = VALUE_TYPES.find((each) => normalizeKey(each) === normalizeKey(String(name)));
      if (!type) throw new Error(`format() takes one of the types ${VALUE_TYPES.join(', ')}`);
      const typed = readTyped(value, type, audience);
      if (typed?.misfit) throw new Error(`format() was given a value that is no ${type}`);
      return typed && formatTyped(typed, audience);
    },

    // The library sorts numbers as text.
    sort: ([list]) => sortedBy('sort', list, (item) => item),
    // It finds nothing by a key that is text, such as a date.
    min_by: ([list, key], _, evaluate) => sortedBy('min_by', list, (item) => evaluate(key, item))[0],
    max_by: ([list, key], _, evaluate) => sortedBy('max_by', list, (item) => evaluate(key, item), -1)[0],
    sort_by: ([list, key], _, evaluate) => sortedBy('sort_by', list, (item) => evaluate(key, item)),
    // It fails on a key such as "constructor".
    group_by: ([list, key], _, evaluate) => ({
      ...Object.groupBy(listFor('group_by', list), (item) => {
        const group = evaluate(key, item);
        if (typeof group === 'object' && group !== null) throw new Error('group_by() takes keys that are text');
        return String(group ?? '');
      }),
    }),
    // It reads "" as zero, which would be a price.
    to_number([value], { onNoNumber }) {
      const number = numberIn(value);
      if (number === null && !isAbsent(value)) onNoNumber();
      return number;
    },
  } satisfies Record<string, OwnFunction>),
);

/** A number, or text that is one as JSON or JavaScript writes it. */
export function numberIn(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : null;
}

function listFor(name: string, list: unknown): unknown[] {
  if (!Array.isArray(list)) throw new Error(`${name}() takes a list`);
  return list;
}

function sortedBy(name: string, list: unknown, keyOf: (item: unknown) => unknown, direction = 1): unknown[] {
  const keyed = listFor(name, list).map((item) => ({ item, key: keyOf(item) as string }));
  if (!['string', 'number'].some((type) => keyed.every(({ key }) => typeof key === type))) {
    throw new Error(`${name}() compares only numbers with numbers, or text with text`);
  }
  return keyed.sort((a, b) => direction * (a.key < b.key ? -1 : a.key > b.key ? 1 : 0)).map(({ item }) => item);
}

/** Counts a call before it is made, by what it will read and make. A result can be far larger than the arguments. */
export function countCall(name: string, args: unknown[], work: Work): void {
  const [first, second, third] = args;
  work.step(CALL_STEPS);
  if (CONSTANT_TIME.has(name) || (name === 'length' && Array.isArray(first))) return;
  for (const arg of args) work.stepOver(arg);
  const lengthOf = (value: unknown): number => (typeof value === 'string' || Array.isArray(value) ? value.length : 0);

  if (name === 'to_string' || name === 'format') work.stepThrough(first);
  // Writing a value costs as much again as reading it.
  if (name === 'to_string') work.stepThrough(first);
  if (name === 'group_by') work.step(12 * lengthOf(first));
  if (name === 'format') work.step(FORMAT_STEPS);
  // These take text apart into characters.
  if (/^(length|reverse|split|trim)/.test(name)) work.step(4 * lengthOf(first));
  if (/^(sort|min|max)/.test(name)) work.step(14 * lengthOf(first));
  if (name.startsWith('trim')) work.stepOverText(lengthOf(first) * lengthOf(second));
  if (name.startsWith('pad_') && typeof second === 'number') work.stepOverText(Math.max(second, 0));
  if (name === 'replace') work.step(lengthOf(first) / 3);
  if (name === 'replace') work.stepOverText((lengthOf(first) * lengthOf(third)) / Math.max(lengthOf(second), 1));
  if (name === 'join' && Array.isArray(second)) {
    work.stepOverText(second.reduce((sum: number, text) => sum + lengthOf(text) + lengthOf(first), 0));
  }
}
