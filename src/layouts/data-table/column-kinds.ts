import { isBlank, isNumeric } from '../../fields/cell.ts';
import { cellText, type Row } from './table.ts';

/** `short` text stays on one line; `long` text wraps. */
export type ColumnKind = 'number' | 'short' | 'long';

const MAX_SHORT_TEXT_LENGTH = 28;

/** What each column of these rows holds. A blank column has no entry. */
export function columnKindsOf(rows: Row[]): Map<number, ColumnKind> {
  const kinds = new Map<number, ColumnKind>();
  for (const row of rows) {
    for (const cell of row) {
      const known = kinds.get(cell.column);
      const text = cellText(cell, 'en');
      if (known === 'long' || isBlank(text)) continue;
      const isLong = text.length > MAX_SHORT_TEXT_LENGTH || text.includes('\n');
      kinds.set(cell.column, known !== 'short' && isNumeric(text) ? 'number' : isLong ? 'long' : 'short');
    }
  }
  return kinds;
}
