import type { View } from '../../cards/controls.ts';
import type { ViewContext } from '../../cards/layout.ts';
import type phrases from './phrases.json';
import { searchRows } from './search.ts';
import { readSort, type Sort, sortRows, writeSort } from './sort.ts';
import { type Column, cellText, type Row, type Table } from './table.ts';

interface TableData extends Table {
  searchable?: boolean | undefined;
  sortable?: boolean | undefined;
  pagination?: number | boolean | undefined;
}

/** A cell, or a `gap` of that many empty ones. */
type CellView = { text: string; holds: Column['holds'] | undefined } | { gap: number };

interface TableView {
  isEmpty: boolean;
  hasHeader: boolean;
  columns: (Column & { sorted: 'ascending' | 'descending' | undefined; view: View | undefined })[];
  rows: CellView[][];
  search: { q: string; view: View } | undefined;
  pager: { previous: View | undefined; next: View | undefined } | undefined;
  count: string;
}

const DEFAULT_PAGE_SIZE = 10;
const MAX_PAGE_SIZE = 100;
/** The most rows that are drawn whole when a tool says nothing of pages. */
const MAX_UNPAGED_ROWS = 25;

export function viewTable(table: TableData, { view, controls, locale, t }: ViewContext<typeof phrases>): TableView {
  const { columns } = table;
  const q = view.q?.trim() || undefined;
  const sort = readSort(view.sort, columns);
  const sorted = sort ? sortRows(table.rows, sort, locale) : table.rows;
  const found = q ? searchRows(sorted, q, locale) : sorted;

  const size = controls ? pageSizeOf(table) : table.rows.length;
  const pages = Math.ceil(found.length / size) || 1;
  const page = Math.min(view.page ?? 1, pages);
  const skipped = (page - 1) * size;
  const rows = found.slice(skipped, skipped + size);

  const current = { sort: sort && writeSort(sort), q };
  const pageAt = (page: number): View | undefined => (page >= 1 && page <= pages ? { ...current, page } : undefined);
  const sortable = Boolean(controls && table.sortable);
  const range = { first: skipped + 1, last: skipped + rows.length, count: found.length };
  return {
    isEmpty: table.rows.length === 0 || columns.length === 0,
    hasHeader: sortable || columns.some((column) => column.label),
    columns: columns.map((column, index) => {
      const sorted = directionAt(index, sort);
      const next = writeSort({ column: index, descending: sorted === 'ascending' });
      return { ...column, sorted, view: sortable ? { sort: next, q } : undefined };
    }),
    rows: rows.map((row) => cellsOf(row, columns, locale)),
    search: controls && table.searchable ? { q: view.q ?? '', view: { sort: current.sort } } : undefined,
    pager: table.rows.length > size ? { previous: pageAt(page - 1), next: pageAt(page + 1) } : undefined,
    count: q && rows.length === 0 ? t('noResultsFor', { query: q }) : t(pages > 1 ? 'rowRange' : 'rows', range),
  };
}

function pageSizeOf({ pagination, rows }: TableData): number {
  if (typeof pagination === 'number') return Math.min(pagination, MAX_PAGE_SIZE);
  if (pagination === false) return MAX_PAGE_SIZE;
  return pagination || rows.length > MAX_UNPAGED_ROWS ? DEFAULT_PAGE_SIZE : MAX_UNPAGED_ROWS;
}

function directionAt(column: number, sort: Sort | undefined): 'ascending' | 'descending' | undefined {
  if (sort?.column !== column) return undefined;
  return sort.descending ? 'descending' : 'ascending';
}

function cellsOf(row: Row, columns: Column[], locale: string): CellView[] {
  const cells: CellView[] = [];
  let next = 0;
  for (const cell of row) {
    const { column } = cell;
    if (column > next) cells.push({ gap: column - next });
    cells.push({ text: cellText(cell, locale), holds: columns[column]?.holds });
    next = column + 1;
  }
  if (next < columns.length) cells.push({ gap: columns.length - next });
  return cells;
}
