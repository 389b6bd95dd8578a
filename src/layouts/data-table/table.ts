import { type CellPart, isBlank, isNumeric, readCell, writeCell } from '../../fields/cell.ts';
import { isRecord } from '../../lib/json.ts';
import { type Header, matchKeys } from './columns.ts';

export interface Table {
  columns: Column[];
  rows: Row[];
}

export interface Column {
  label: string;
  /** `short` text stays on one line; `long` text wraps. */
  holds: 'number' | 'short' | 'long';
}

export interface Cell {
  column: number;
  /** In English, where it holds money. */
  text: string;
  /** Present only where it holds money. */
  parts?: CellPart[];
}

/** Only the cells that hold something, in column order, so that one wide row does not widen the rest. */
export type Row = Cell[];

// HTML's greatest colspan. Cells beyond it share the last column.
const MAX_COLUMNS = 1000;
const MAX_SHORT_TEXT_LENGTH = 28;

export function readTable(headers: Header[], sent: unknown[]): Table {
  const { labels, columnOf } = matchKeys(headers, sent);
  const rows = sent.filter((row) => row !== null).map((row) => readRow(row, columnOf));
  const cells = Map.groupBy(rows.flat(), (cell) => cell.column);
  const length = Math.min(MAX_COLUMNS, Math.max(labels.length, ...[...cells.keys()].map((column) => column + 1)));
  const columns = Array.from({ length }, (_, column) => ({
    label: labels[column] ?? '',
    holds: columnKindOf(cells.get(column) ?? []),
  }));
  return { columns, rows };
}

export function cellText({ text, parts }: Cell, locale: string): string {
  return parts ? writeCell(parts, locale) : text;
}

function readRow(sent: unknown, columnOf: Map<string, number>): Row {
  const placed = isRecord(sent)
    ? Object.entries(sent).map(([key, value]) => ({ at: columnOf.get(key) ?? -1, value }))
    : (Array.isArray(sent) ? sent : [sent]).map((value, at) => ({ at, value }));
  const row: Row = [];
  for (const { at, value } of placed.sort((a, b) => a.at - b.at)) {
    const parts = at < 0 ? [] : readCell(value);
    const text = writeCell(parts, 'en');
    if (text === '') continue;
    const column = Math.min(at, MAX_COLUMNS - 1);
    const previous = row.at(-1);
    const hasMoney = parts.some((part) => typeof part !== 'string');
    if (previous?.column === column) {
      previous.parts?.push(', ', text);
      previous.text += `, ${text}`;
    } else row.push(hasMoney ? { column, text, parts } : { column, text });
  }
  return row;
}

function columnKindOf(cells: Row): Column['holds'] {
  const texts = cells.map((cell) => cell.text).filter((text) => !isBlank(text));
  if (texts.length > 0 && texts.every(isNumeric)) return 'number';
  return texts.some((text) => text.length > MAX_SHORT_TEXT_LENGTH || text.includes('\n')) ? 'long' : 'short';
}
