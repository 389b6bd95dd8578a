import { LRUCache } from 'lru-cache';
import { isBlank } from '../../fields/cell.ts';
import { sortKeyOf, type ValueAudience } from '../../fields/typed-value.ts';
import { memoize } from '../../lib/memoize.ts';
import { mapInSteps, type Steps, sortInSteps } from '../../lib/steps.ts';
import { sortKeysOf } from './sort-keys.ts';
import { type Cell, cellText, type Table } from './table.ts';

export interface Sort {
  column: number;
  descending: boolean;
}

const BLANK = Infinity;

const collator = memoize((locale: string) => new Intl.Collator(locale, { numeric: true }));

// Visitors choose the column and the locale, so each table's cache is bounded.
const orders = new WeakMap<Table, LRUCache<string, Float64Array>>();

/** A column's number from 1, or its header; with a minus, descending. */
export function readSort(sent: string | undefined, labels: string[]): Sort | undefined {
  const text = sent?.trim().toLowerCase() ?? '';
  const descending = text.startsWith('-');
  const name = descending ? text.slice(1) : text;
  if (!name) return undefined;
  const isNumber = /^\d+$/.test(name) && labels[Number(name) - 1] !== undefined;
  const column = isNumber ? Number(name) - 1 : labels.findIndex((label) => label.trim().toLowerCase() === name);
  return column < 0 ? undefined : { column, descending };
}

export function writeSort({ column, descending }: Sort): string {
  return `${descending ? '-' : ''}${column + 1}`;
}

/** The positions of all rows. Ties keep their order, and what has no rank comes last in either direction. */
export function* sortRows(table: Table, { column, descending }: Sort, audience: ValueAudience): Steps<number[]> {
  const known = orders.get(table) ?? new LRUCache<string, Float64Array>({ max: 8 });
  const key = `${column} ${audience.locale} ${audience.timeZone}`;
  const ranks = known.get(key) ?? (yield* (table.typeOf(column) ? typedRanksOf : ranksOf)(table, column, audience));
  orders.set(table, known.set(key, ranks));
  const rankAt = (row: number): number => ranks[row] ?? BLANK;
  const rows = [...ranks.keys()];
  const ranked = rows.filter((row) => Number.isFinite(rankAt(row)));
  return ranked
    .sort((a, b) => (descending ? rankAt(b) - rankAt(a) : rankAt(a) - rankAt(b)))
    .concat(
      rows.filter((row) => Number.isNaN(rankAt(row))),
      rows.filter((row) => rankAt(row) === BLANK),
    );
}

function amountOf({ parts }: Cell): number | undefined {
  const [only] = parts.length === 1 ? parts : [];
  return typeof only === 'object' && 'amount' in only ? Number(only.amount) : undefined;
}

/** A number for each row to sort by: `NaN` where the cell is unlike the rest of its column, or `BLANK`. */
function* ranksOf(table: Table, column: number, audience: ValueAudience): Steps<Float64Array> {
  const { locale } = audience;
  const filled: number[] = [];
  const texts: string[] = [];
  const amounts: (number | undefined)[] = [];
  for (let row = 0; row < table.length; row++) {
    yield;
    const [cell] = table.rowAt(row, column);
    const amount = cell && amountOf(cell);
    const text = cell ? cellText(cell, amount === undefined ? audience : { ...audience, locale: 'en' }).trim() : '';
    if (isBlank(text)) continue;
    filled.push(row);
    texts.push(text);
    amounts.push(amount);
  }

  const values = (yield* sortKeysOf(texts, amounts, locale)) ?? (yield* alphabeticalRanks(texts, locale));
  const ranks = new Float64Array(table.length).fill(BLANK);
  for (const [index, row] of filled.entries()) {
    ranks[row] = Math.max(-Number.MAX_VALUE, Math.min(values[index] ?? Number.NaN, Number.MAX_VALUE));
  }
  return ranks;
}

/** The same for a column with a type, where nothing has to be guessed. */
function* typedRanksOf(table: Table, column: number, audience: ValueAudience): Steps<Float64Array> {
  const ranks = new Float64Array(table.length).fill(BLANK);
  const texts = new Map<number, string>();
  for (let row = 0; row < table.length; row++) {
    yield;
    const [cell] = table.rowAt(row, column);
    if (!cell) continue;
    const key = sortKeyOf(cell.typed, audience.timeZone) ?? Number.NaN;
    if (typeof key === 'string') texts.set(row, key);
    else ranks[row] = key;
  }
  const places = yield* alphabeticalRanks([...texts.values()], audience.locale);
  for (const [index, row] of [...texts.keys()].entries()) ranks[row] = places[index] ?? Number.NaN;
  return ranks;
}

function* alphabeticalRanks(texts: string[], locale: string): Steps<number[]> {
  const sorted = yield* sortInSteps([...new Set(texts)], collator(locale).compare);
  const rankOf = new Map(sorted.map((text, rank) => [text, rank]));
  return yield* mapInSteps(texts, (text) => rankOf.get(text) ?? Number.NaN);
}
