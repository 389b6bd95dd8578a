import { stringify } from 'csv-stringify/sync';
import type { Download, ViewContext } from '../../cards/layout.ts';
import { decimalMarkOf } from '../../fields/written-number.ts';
import type { Steps } from '../../lib/steps.ts';
import { asText, type Field, fieldOf } from './csv-fields.ts';
import { MAX_CARRIED_BYTES } from './limits.ts';
import type phrases from './phrases.json';
import { selectRows } from './select.ts';
import type { Table } from './table.ts';

type Context = ViewContext<typeof phrases>;
type Fields = Map<number, Field>;

const TYPE = 'text/csv;charset=utf-8';
/** Without it, Excel reads the file in a legacy encoding. */
const BOM = Buffer.from('\ufeff');
const MAX_NAME_LENGTH = 50;

const latestUrl = new WeakMap<Table, { key: string; url: string | undefined }>();

/** Every row that the view finds, in its order, with nothing shortened. */
export function* csvFile(table: Table, context: Context): Steps<Download> {
  const content = Buffer.concat([BOM, ...(yield* csvLines(table, context))]);
  return { name: csvName(context), type: TYPE, content };
}

/** The file as a `data:` URL, for a page with no script, unless it is too large. The latest is kept for its drawing. */
export function* csvUrl(table: Table, context: Context): Steps<string | undefined> {
  const { view, locale, timeZone, currency } = context;
  const key = JSON.stringify([view.q, view.sort, locale, timeZone, currency]);
  const known = latestUrl.get(table);
  if (known?.key === key) return known.url;
  const { content } = yield* csvFile(table, context);
  const url = content.length > MAX_CARRIED_BYTES ? undefined : `data:${TYPE};base64,${content.toString('base64')}`;
  latestUrl.set(table, { key, url });
  return url;
}

export function csvName({ title, t }: Context): string {
  const words = title?.slice(0, 1000).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [t('table')];
  return `${[...words.join(' ')].slice(0, MAX_NAME_LENGTH).join('').trim()}.csv`;
}

function* csvLines(table: Table, context: Context): Steps<Buffer[]> {
  const { locale, view, t } = context;
  const rows: Fields[] = [];
  const currencies = table.wholeLabels.map(() => new Set<string>());
  for (const index of yield* selectRows(table, view, context)) {
    const fields: Fields = new Map(table.wholeRowAt(index).map((cell) => [cell.column, fieldOf(cell, context)]));
    for (const [column, { currency }] of fields) if (currency) currencies[column]?.add(currency);
    rows.push(fields);
    yield;
  }

  // Where the comma marks decimals, spreadsheets expect semicolons. Some split at either, so both are quoted.
  const hasDecimalComma = decimalMarkOf(locale) === ',';
  const options = {
    delimiter: hasDecimalComma ? ';' : ',',
    record_delimiter: '\r\n',
    quoted_match: hasDecimalComma ? /[\t\r\n]|,(?!\d+%?$)/ : /[\t\r\n;]/,
  };
  const header = table.wholeLabels.flatMap((label, column) => {
    if (table.holdsActions(column)) return [];
    const [first, second] = currencies[column] ?? [];
    const noted = (note: string): string => (label ? `${label} (${note})` : note);
    return second ? [label, noted(t('currency'))] : [first ? noted(first) : label];
  });
  const lines = header.some(Boolean) ? [Buffer.from(stringify([header.map(asText)], options))] : [];
  for (const fields of rows) {
    const record: (string | undefined)[] = [];
    for (const [column, { size }] of currencies.entries()) {
      if (table.holdsActions(column)) continue;
      const field = fields.get(column);
      record.push(field?.text);
      if (size > 1) record.push(field?.currency && asText(field.currency));
    }
    lines.push(Buffer.from(stringify([record], options)));
    yield;
  }
  return lines;
}
