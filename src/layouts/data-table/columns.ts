import { readCell, shortenCell, writeCell } from '../../fields/cell.ts';
import { normalizeKey } from '../../fields/normalize.ts';
import { isAbsent, warnAt } from '../../fields/reading.ts';
import type { ValueType } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import { MAX_PAGE_WEIGHT } from './limits.ts';

export interface Header {
  label: string;
  /** The key of its cell, where rows are objects. */
  key: string;
  type?: ValueType | undefined;
  /** Its cells are buttons, which are not sorted, searched or downloaded. */
  holdsActions?: boolean;
  /** The currency of the column's amounts that name none. */
  currency?: string | undefined;
}

export interface Headers {
  sentAs: 'headers' | 'columns';
  list: Header[];
}

const KEY_NAMES = ['key', 'field', 'accessorKey', 'accessor', 'dataIndex', 'id', 'name'];
export const LABEL_NAMES = ['label', 'title', 'header', 'headerName', 'text', 'name'];

export const HEADER_KEYS = [...KEY_NAMES, ...LABEL_NAMES];

export function readHeader(value: unknown): Header {
  const named = (names: string[]): string =>
    isRecord(value) ? textOf(names.map((name) => value[name]).find((field) => !isAbsent(field))) : '';
  const label = named(LABEL_NAMES) || named(KEY_NAMES) || textOf(value);
  return { label, key: named(KEY_NAMES) || label };
}

/**
 * Finds the column of each key of the rows that are objects. Headers that all find a key choose the columns.
 * Otherwise it is unclear which keys were meant, so each of the others gets a column too. Of `columns`, one
 * that finds a key is enough: a type must not land on another key because an optional one is missing.
 */
export function matchKeys(
  { sentAs, list: headers }: Headers,
  rows: unknown[],
): { labels: string[]; columnOf: Map<string, number> } {
  const seen = new Set<string>();
  for (const row of rows) if (isRecord(row)) for (const key in row) seen.add(key);
  const keys = [...seen];
  const labels = headers.map((header) => header.label);
  const exact = new Map(headers.map((header, column) => [header.key, column]));
  const normalized = new Map(headers.map((header, column) => [normalizeColumnKey(header.key), column]));
  const columnOf = new Map<string, number>();
  for (const key of headers.length > 0 ? keys : []) {
    const column = exact.get(key) ?? normalized.get(normalizeColumnKey(key));
    if (column !== undefined) columnOf.set(key, column);
  }

  const matched = new Set(columnOf.values());
  if (headers.length > 0 && matched.size === headers.length) return { labels, columnOf };
  if (sentAs === 'columns' && matched.size > 0) {
    warnOfUnmatched({ sentAs, list: headers }, matched, false, rows.every(isRecord));
    return { labels, columnOf };
  }
  // As many keys as headers, and none out of place: the other headers are their keys' display names.
  const inOrder = keys.length === headers.length && keys.every((key, index) => (columnOf.get(key) ?? index) === index);
  for (const [index, key] of keys.entries()) {
    if (!columnOf.has(key)) columnOf.set(key, inOrder ? index : labels.push(key) - 1);
  }
  if (keys.length > 0) warnOfUnmatched({ sentAs, list: headers }, matched, inOrder, rows.every(isRecord));
  return { labels, columnOf };
}

function warnOfUnmatched(
  { sentAs, list }: Headers,
  matched: Set<number>,
  byPosition: boolean,
  onlyObjects: boolean,
): void {
  // Rows that are lists fill a column whatever its header says.
  if (!byPosition && !onlyObjects) return;
  const outcome = byPosition
    ? 'so it takes the key in the same position, which may be another one'
    : 'so its column is empty';
  const message = `No key of the rows has this name, ${outcome}. Name its key, as in {"key": "created_at", "label": "Date"}.`;
  for (const column of list.keys()) if (!matched.has(column)) warnAt([sentAs, column], message);
}

function textOf(value: unknown): string {
  return writeCell(readCell(shortenCell(value, MAX_PAGE_WEIGHT)), 'en');
}

function normalizeColumnKey(name: string): string {
  return normalizeKey(name).replaceAll('.', '');
}
