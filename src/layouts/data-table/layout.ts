import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { flag, readFlag } from '../../fields/flag.ts';
import { declareKeys } from '../../fields/key-tree.ts';
import { currency } from '../../fields/money.ts';
import { kept, leaveOut, list, reader } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';
import { HEADER_KEYS, readHeader } from './columns.ts';
import { csvFile, csvUrl } from './csv.ts';
import type phrases from './phrases.json';
import { selectRows } from './select.ts';
import { Table } from './table.ts';
import { chooseHeaders, columns } from './typed-columns.ts';
import { viewOfRow, viewTable } from './view.ts';

const PAGINATION_KEYS = ['enabled', 'pageSize'];

/** A page size, or only whether to page. */
const pagination = reader((value): number | boolean | undefined => {
  if (isRecord(value) && readFlag(value.enabled) === false) return false;
  const sent = isRecord(value) ? (value.pageSize ?? value.page_size ?? true) : value;
  const size = typeof sent === 'string' || typeof sent === 'number' ? Number(sent) : 0;
  if (Number.isInteger(size) && size > 0) return size;
  return readFlag(sent) ?? leaveOut('is not true, false or a page size');
}, PAGINATION_KEYS);

const header = z.unknown().transform(readHeader);
declareKeys(header.out, { names: HEADER_KEYS });

export default defineLayout({
  schema: z
    .object(
      {
        headers: list(header),
        columns,
        currency,
        rows: list(z.unknown(), 'maxRows'),
        searchable: flag,
        sortable: flag,
        pagination,
        download: flag,
      },
      { error: 'must be an object' },
    )
    .transform(({ headers = [], columns, rows = [], ...controls }) => ({
      table: new Table(chooseHeaders(headers, columns), rows, kept(controls.currency)),
      ...controls,
    })),

  *prepare({ table, download }, context: ViewContext<typeof phrases>) {
    const { view, controls } = context;
    yield* selectRows(table, view, context);
    if (download && controls && !controls.htmx) yield* csvUrl(table, context);
  },
  *download({ table, download }, context: ViewContext<typeof phrases>) {
    return download ? yield* csvFile(table, context) : undefined;
  },
  items: ({ table }) => table.items,
  viewOfItem: viewOfRow,
  view: viewTable,
  sharedStyles: ['value'],
  script: 'table',
});
