import { z } from 'zod';
import { currency } from '../../fields/money.ts';
import { normalizeKey } from '../../fields/normalize.ts';
import { isAbsent, warnAt } from '../../fields/reading.ts';
import { VALUE_TYPES, type ValueType, valueType } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import { HEADER_KEYS, type Header, type Headers, LABEL_NAMES, readHeader } from './columns.ts';
import { MAX_COLUMNS } from './limits.ts';

const KEYS_BY_SPELLING = new Map([...HEADER_KEYS, 'type', 'currency'].map((key) => [normalizeKey(key), key]));

/** Tools also use the name `columns` for shapes of their own, so it never refuses a table. */
export const columns = z.unknown().transform(readColumns).optional();

/** Where a tool sends both, `columns` are used only if they have types, which `headers` cannot give. */
export function chooseHeaders(headers: Header[], columns: Header[] | undefined): Headers {
  if (columns && (headers.length === 0 || columns.some(({ type, holdsActions }) => type || holdsActions))) {
    if (headers.length > 0) warnAt(['headers'], 'Left out: columns takes its place.');
    return { sentAs: 'columns', list: columns };
  }
  if (columns) warnAt(['columns'], 'Left out: it has no types, and headers names the columns.');
  return { sentAs: 'headers', list: headers };
}

function readColumns(sent: unknown): Header[] | undefined {
  if (isAbsent(sent)) return undefined;
  const list = Array.isArray(sent) && sent.length <= MAX_COLUMNS ? sent.map(withKnownKeys) : undefined;
  if (list?.every(isColumn)) return list.map(readColumn);
  warnAt(
    ['columns'],
    `Left out: it is not a list of up to ${MAX_COLUMNS} columns, such as {"key": "total", "type": "money"}.`,
  );
  return undefined;
}

function withKnownKeys(sent: unknown): Record<string, unknown> {
  if (typeof sent === 'string') return { label: sent };
  const entries = isRecord(sent) ? Object.entries(sent) : [];
  return Object.fromEntries(entries.map(([key, value]) => [KEYS_BY_SPELLING.get(normalizeKey(key)) ?? 'other', value]));
}

function isColumn(column: Record<string, unknown>): boolean {
  return [...HEADER_KEYS, 'type'].some((key) => typeof column[key] === 'string');
}

function readColumn(column: Record<string, unknown>, index: number): Header {
  const read = <Value>(key: string, reader: z.ZodType<Value>, expected: string): Value | undefined => {
    const value = reader.parse(column[key]);
    if (typeof value === 'string') return value;
    if (!isAbsent(column[key])) warnAt(['columns', index, key], `Left out: it is not ${expected}.`);
    return undefined;
  };
  const isNamed = HEADER_KEYS.some((key) => !isAbsent(column[key]));
  if (typeof column.type === 'string' && normalizeKey(column.type) === 'actions') {
    const { key, label } = readHeader(isNamed ? column : '');
    // A column of buttons shows a heading only if it was given a label, and never its key.
    const isLabelled = LABEL_NAMES.some((name) => !isAbsent(column[name]));
    return { key: key || 'actions', label: isLabelled ? label : '', holdsActions: true };
  }
  return {
    ...readHeader(isNamed ? column : ''),
    type: read<ValueType | undefined>('type', valueType, `one of ${VALUE_TYPES.join(', ')}, actions`),
    currency: read('currency', currency, 'a currency'),
  };
}
