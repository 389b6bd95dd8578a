import type { View } from '../../cards/controls.ts';
import type { ValueAudience } from '../../fields/typed-value.ts';
import type { Steps } from '../../lib/steps.ts';
import { searchRows } from './search.ts';
import { readSort, sortRows } from './sort.ts';
import type { Table } from './table.ts';

const latest = new WeakMap<Table, { key: string; rows: number[] }>();

/** The positions of the rows that a view shows, in order. The latest is kept, for its drawing and its other pages. */
export function* selectRows(table: Table, view: View, audience: ValueAudience): Steps<number[]> {
  const q = view.q?.trim();
  const sort = readSort(view.sort, table.labels);
  const key = JSON.stringify([q, sort, audience.locale, audience.timeZone]);
  const known = latest.get(table);
  if (known?.key === key) return known.rows;
  const sorted = sort ? yield* sortRows(table, sort, audience) : [...Array(table.length).keys()];
  const rows = q ? yield* searchRows(table, sorted, q, audience) : sorted;
  if (q || sort) latest.set(table, { key, rows });
  return rows;
}
