import { isAbsent } from '../../fields/reading.ts';
import { readTypedAt, type ValueType } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import type { Header } from './columns.ts';
import { MAX_CHECKED_VALUES } from './limits.ts';
import type { RowCurrency } from './row-currency.ts';

const TAKES_ANY_NUMBER = new Set<ValueType>(['text', 'badge', 'number', 'percent', 'money']);
const TAKES_ANY_TEXT = new Set<ValueType>(['text', 'badge']);
/** A value that does not fit costs the most to read, and more warnings would say the same. */
const MAX_MISFITS = 50;

/** Warns, by path, of the values that do not fit their column's type. */
export function warnOfMisfits(
  rows: unknown[],
  headers: Header[],
  columnOf: Map<string, number>,
  currencyOf: RowCurrency,
): void {
  let [checked, misfits] = [0, 0];
  for (const [index, row] of rows.entries()) {
    const isList = Array.isArray(row);
    const entries = isList ? row.entries() : isRecord(row) ? Object.entries(row) : [[0, row] as const];
    for (const [key, value] of entries) {
      const { type, currency } = headers[typeof key === 'number' ? key : (columnOf.get(key) ?? -1)] ?? {};
      if (!type || fitsAtAGlance(value, type)) continue;
      if (++checked > MAX_CHECKED_VALUES || misfits === MAX_MISFITS) return;
      const path = isList || isRecord(row) ? ['rows', index, key] : ['rows', index];
      if (readTypedAt(path, value, type, currency ?? currencyOf(row))?.misfit) misfits++;
    }
  }
}

function fitsAtAGlance(value: unknown, type: ValueType): boolean {
  if (typeof value === 'number') return TAKES_ANY_NUMBER.has(type);
  return (typeof value === 'string' && TAKES_ANY_TEXT.has(type)) || isAbsent(value);
}
