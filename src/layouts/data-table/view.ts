import type { View } from '../../cards/controls.ts';
import type { ViewContext } from '../../cards/layout.ts';
import type { Action } from '../../fields/actions.ts';
import { type ShownValue, showTyped, type ValueAudience } from '../../fields/typed-value.ts';
import { runAtOnce } from '../../lib/steps.ts';
import { isolate } from '../../locales/isolate.ts';
import { type ColumnKind, columnKindsOf } from './column-kinds.ts';
import { csvName, csvUrl } from './csv.ts';
import { MAX_PAGE_WEIGHT, MAX_WHOLE_WEIGHT } from './limits.ts';
import type phrases from './phrases.json';
import { columnOfAction } from './row-actions.ts';
import { selectRows } from './select.ts';
import { readSort, type Sort, writeSort } from './sort.ts';
import { type Cell, cellText, type Row, type Table } from './table.ts';

interface Column {
  label: string;
  holds: ColumnKind;
}

interface TableData {
  table: Table;
  searchable?: boolean | undefined;
  sortable?: boolean | undefined;
  download?: boolean | undefined;
  pagination?: number | boolean | undefined;
}

/** A cell, or a `gap` of that many empty ones. */
type CellView =
  | { text: string; holds: ColumnKind | undefined }
  | { value: ShownValue; label: string | undefined; holds: ColumnKind | undefined }
  | { actions: Action[] }
  | { gap: number };

interface TableView {
  isEmpty: boolean;
  hasHeader: boolean;
  columns: (Column & { sorted: 'ascending' | 'descending' | undefined; view: View | undefined })[];
  /** `position` is that of an item, which no sort, search or page changes. */
  rows: { cells: CellView[]; position: number | undefined }[];
  search: { q: string; view: View } | undefined;
  pager: { previous: View | undefined; next: View | undefined } | undefined;
  download: { name: string; href: string | undefined; isTooLarge: boolean } | undefined;
  count: string;
  isShortened: boolean;
}

const DEFAULT_PAGE_SIZE = 10;
const MAX_PAGE_SIZE = 100;
/** The most rows that are drawn whole when a tool says nothing of pages. */
const MAX_UNPAGED_ROWS = 25;
/** The first rows help to tell what a column holds, so that it seldom changes from page to page. */
const SAMPLE_ROWS = 100;
const SAMPLE_WEIGHT = 20_000;

export function viewTable(data: TableData, context: ViewContext<typeof phrases>): TableView {
  const { view, controls, t } = context;
  const { table } = data;
  const q = view.q?.trim() || undefined;
  const sort = readSort(view.sort, table.labels);
  const found = runAtOnce(selectRows(table, view, context));

  const size = controls ? pageSizeOf(data) : Infinity;
  const starts = pageStarts(table, found, size, controls ? MAX_PAGE_WEIGHT : MAX_WHOLE_WEIGHT);
  const pages = starts.length;
  const page = controls ? Math.min(view.page ?? 1, pages) : 1;
  const skipped = starts[page - 1] ?? 0;
  const shown = found.slice(skipped, starts[page]);
  const rows = shown.map((row) => table.rowAt(row));
  const kinds = columnKindsOf([...rows, ...sampleOf(table, new Set(shown))]);
  const columns = table.labels.map(
    (label, column): Column => ({
      label,
      holds: table.holdsActions(column) ? 'row-actions' : (kinds.get(column) ?? 'short'),
    }),
  );

  const current = { sort: sort && writeSort(sort), q };
  const pageAt = (page: number): View | undefined => (page >= 1 && page <= pages ? { ...current, page } : undefined);
  const sortable = Boolean(controls && data.sortable);
  const range = { first: skipped + 1, last: skipped + rows.length, count: found.length };
  return {
    isEmpty: table.length === 0 || columns.length === 0,
    hasHeader: sortable || columns.some((column) => column.label),
    columns: columns.map((column, index) => {
      if (table.holdsActions(index)) return { ...column, sorted: undefined, view: undefined };
      const sorted = directionAt(index, sort);
      const next = writeSort({ column: index, descending: sorted === 'ascending' });
      return { ...column, sorted, view: sortable ? { sort: next, q } : undefined };
    }),
    rows: shown.map((index, place) => {
      const item = table.items[index];
      return { cells: cellsOf(rows[place] ?? [], item?.actions, columns, context), position: item && index + 1 };
    }),
    search: controls && data.searchable ? { q: view.q ?? '', view: { sort: current.sort } } : undefined,
    pager:
      controls && (table.length > size || pages > 1)
        ? { previous: pageAt(page - 1), next: pageAt(page + 1) }
        : undefined,
    download: data.download && found.length > 0 ? downloadOf(table, current, context) : undefined,
    count:
      q && rows.length === 0
        ? t('noResultsFor', { query: isolate(q, context.locale) })
        : t(pages > 1 ? 'rowRange' : 'rows', range),
    isShortened: table.hasShortenedLabels || shown.some((row) => table.isShortened(row)),
  };
}

/** The page of the unsorted table that holds the row at a position from 1. */
export function viewOfRow(data: TableData, position: number): View {
  return { page: pageStarts(data.table, [...Array(position).keys()], pageSizeOf(data), MAX_PAGE_WEIGHT).length };
}

function downloadOf(table: Table, view: View, context: ViewContext<typeof phrases>): TableView['download'] {
  const { controls } = context;
  if (!controls) return undefined;
  const href = controls.htmx ? controls.downloadUrl(view) : runAtOnce(csvUrl(table, context));
  return { name: csvName(context), href, isTooLarge: !href };
}

/** Where each page starts among `rows`. A page ends at `size` rows, or before the row that would make it too heavy. */
function pageStarts(table: Table, rows: number[], size: number, maxWeight: number): number[] {
  const starts = [0];
  let [count, weight] = [0, 0];
  rows.forEach((row, position) => {
    if (count === size || weight + table.weightAt(row) > maxWeight) {
      starts.push(position);
      [count, weight] = [0, 0];
    }
    count++;
    weight += table.weightAt(row);
  });
  return starts;
}

function sampleOf(table: Table, shown: Set<number>): Row[] {
  const sample: Row[] = [];
  for (let row = 0, weight = 0; row < Math.min(table.length, SAMPLE_ROWS); row++) {
    weight += table.weightAt(row);
    if (weight > SAMPLE_WEIGHT) break;
    if (!shown.has(row)) sample.push(table.rowAt(row));
  }
  return sample;
}

function pageSizeOf({ pagination, table }: TableData): number {
  if (typeof pagination === 'number') return Math.min(pagination, MAX_PAGE_SIZE);
  if (pagination === false) return MAX_PAGE_SIZE;
  return pagination || table.length > MAX_UNPAGED_ROWS ? DEFAULT_PAGE_SIZE : MAX_UNPAGED_ROWS;
}

function directionAt(column: number, sort: Sort | undefined): 'ascending' | 'descending' | undefined {
  if (sort?.column !== column) return undefined;
  return sort.descending ? 'descending' : 'ascending';
}

function cellsOf(row: Row, actions: Action[] | undefined, columns: Column[], audience: ValueAudience): CellView[] {
  const cells: CellView[] = [];
  let next = 0;
  for (const cell of actions?.length ? withActions(row, actions) : row) {
    const { column } = cell;
    if (column > next) cells.push({ gap: column - next });
    const { holds, label } = columns[column] ?? {};
    if ('actions' in cell) cells.push(cell);
    else if (cell.typed) cells.push({ value: showTyped(cell.typed, audience), label, holds });
    else cells.push({ text: cellText(cell, audience), holds });
    next = column + 1;
  }
  if (next < columns.length) cells.push({ gap: columns.length - next });
  return cells;
}

function withActions(row: Row, actions: Action[]): (Cell | { column: number; actions: Action[] })[] {
  const cells = [...Map.groupBy(actions, columnOfAction)].map(([column, actions]) => ({ column, actions }));
  return [...row, ...cells].sort((a, b) => a.column - b.column);
}
