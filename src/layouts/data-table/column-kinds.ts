import { isBlank, isNumeric } from '../../fields/cell.ts';
import { cellText, type Row } from './table.ts';

/** `short` text stays on one line; `long` text wraps. */
export type ColumnKind = 'number' | 'short' | 'long' | 'row-actions';

const MAX_SHORT_TEXT_LENGTH = 28;
const ANYONE = { locale: 'en', timeZone: 'UTC' };

/** What each column of these rows holds. A blank column has no entry. */
export function columnKindsOf(rows: Row[]): Map<number, ColumnKind> {
  const kinds = new Map<number, ColumnKind>();
  const figures = new Set<number>();
  for (const row of rows) {
    for (const cell of row) {
      const known = kinds.get(cell.column);
      const type = cell.typed?.type;
      if (type === 'number' || type === 'money' || type === 'percent') figures.add(cell.column);
      if (type && type !== 'text' && type !== 'link') continue;
      const text = cellText(cell, ANYONE);
      if (known === 'long' || isBlank(text)) continue;
      const isLong = text.length > MAX_SHORT_TEXT_LENGTH || text.includes('\n');
      kinds.set(cell.column, !type && known !== 'short' && isNumeric(text) ? 'number' : isLong ? 'long' : 'short');
    }
  }
  for (const column of figures) kinds.set(column, 'number');
  return kinds;
}
