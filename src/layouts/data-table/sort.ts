import QuickLRU from 'quick-lru';
import { isBlank } from '../../fields/cell.ts';
import { memoize } from '../../lib/memoize.ts';
import { sortKeysOf } from './sort-keys.ts';
import { type Cell, type Column, cellText, type Row } from './table.ts';

export interface Sort {
  column: number;
  descending: boolean;
}

/** Rows that tie, in ascending order; then those that come last in either direction. */
interface Order {
  ties: Row[][];
  last: Row[];
}

const collator = memoize((locale: string) => new Intl.Collator(locale, { numeric: true }));

// Visitors choose the column and the locale, so each table's cache is bounded.
const orders = new WeakMap<Row[], QuickLRU<string, Order>>();

/** A column's number from 1, or its header; with a minus, descending. */
export function readSort(sent: string | undefined, columns: Column[]): Sort | undefined {
  const text = sent?.trim().toLowerCase() ?? '';
  const descending = text.startsWith('-');
  const name = descending ? text.slice(1) : text;
  if (!name) return undefined;
  const isNumber = /^\d+$/.test(name) && columns[Number(name) - 1];
  const column = isNumber ? Number(name) - 1 : columns.findIndex(({ label }) => label.trim().toLowerCase() === name);
  return column < 0 ? undefined : { column, descending };
}

export function writeSort({ column, descending }: Sort): string {
  return `${descending ? '-' : ''}${column + 1}`;
}

export function sortRows(rows: Row[], { column, descending }: Sort, locale: string): Row[] {
  const known = orders.get(rows) ?? new QuickLRU<string, Order>({ maxSize: 8 });
  const key = `${column} ${locale}`;
  const order = known.get(key) ?? orderOf(rows, column, locale);
  orders.set(rows, known.set(key, order));
  return (descending ? order.ties.toReversed() : order.ties).flat().concat(order.last);
}

function amountOf({ parts }: Cell): number | undefined {
  const [only] = parts?.length === 1 ? parts : [];
  return typeof only === 'object' && 'amount' in only ? Number(only.amount) : undefined;
}

function orderOf(rows: Row[], column: number, locale: string): Order {
  const filled: Row[] = [];
  const texts: string[] = [];
  const amounts: (number | undefined)[] = [];
  const blanks: Row[] = [];
  for (const row of rows) {
    const cell = row.find((cell) => cell.column === column);
    const amount = cell && amountOf(cell);
    const text = (cell && amount === undefined ? cellText(cell, locale) : cell?.text)?.trim() ?? '';
    if (isBlank(text)) blanks.push(row);
    else {
      filled.push(row);
      texts.push(text);
      amounts.push(amount);
    }
  }

  const values = sortKeysOf(texts, amounts, locale);
  if (values) {
    const groups = Map.groupBy(filled, (_, index) => values[index] ?? Number.NaN);
    const unreadable = groups.get(Number.NaN) ?? [];
    groups.delete(Number.NaN);
    const ties = Array.from(Float64Array.from(groups.keys()).sort(), (value) => groups.get(value) ?? []);
    return { ties, last: unreadable.concat(blanks) };
  }
  const { compare } = collator(locale);
  const groups = Map.groupBy(filled, (_, index) => texts[index] ?? '');
  return { ties: [...groups.keys()].sort(compare).map((text) => groups.get(text) ?? []), last: blanks };
}
