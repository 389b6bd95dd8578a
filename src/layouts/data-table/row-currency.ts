import { readCurrency, sentCurrencyOf } from '../../fields/money.ts';
import { isRecord } from '../../lib/json.ts';
import type { Header } from './columns.ts';

const CURRENCY_NAME = /^currency(?:[ _-]?code)?$/i;

/** The currency of a row's amounts in columns that name none. */
export type RowCurrency = (row: unknown) => string | undefined;

/** A row names its currency under a key or in a column of that name. `shared` is the table's. */
export function rowCurrencyReader(headers: Header[], shared: string | undefined): RowCurrency {
  const column = headers.findIndex(({ key, label }) => [key, label].some((name) => CURRENCY_NAME.test(name ?? '')));
  const key = headers[column]?.key;
  return (row) => {
    if (Array.isArray(row)) return readCurrency(row[column]) ?? shared;
    return (isRecord(row) && readCurrency(sentCurrencyOf(row) ?? (key && row[key]))) || shared;
  };
}
