import { AsyncLocalStorage } from 'node:async_hooks';
import type { CardItem } from '../../cards/layout.ts';
import { type CellPart, readCell, shortenCell, weightOf, writeCell } from '../../fields/cell.ts';
import { isHollow } from '../../fields/hollow.ts';
import { readContext, warnAt } from '../../fields/reading.ts';
import { readText } from '../../fields/text.ts';
import { readTyped, showTyped, type TypedValue, type ValueAudience, type ValueType } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';
import { type Header, type Headers, matchKeys } from './columns.ts';
import { ACTION_WEIGHT, MAX_COLUMNS, MAX_PAGE_WEIGHT, MAX_WHOLE_WEIGHT, SHORTENED } from './limits.ts';
import { warnOfMisfits } from './misfits.ts';
import { type ActionKey, readRowActions } from './row-actions.ts';
import { type RowCurrency, rowCurrencyReader } from './row-currency.ts';

export interface Cell {
  column: number;
  parts: CellPart[];
  /** Whether it was sent as a number, and not as text. */
  isNumber: boolean;
  /** Its value, if its column has a type and it fits. */
  typed?: TypedValue;
}

/** Only the cells that hold something, in column order, so that one wide row does not widen the rest. */
export type Row = Cell[];

/** Keeps the rows as they were sent, and reads a row's cells only when it is drawn, searched or sorted. */
export class Table {
  readonly labels: string[];
  readonly wholeLabels: string[];
  readonly hasShortenedLabels: boolean;
  /** Each row, in the order in which it was sent, if a column holds actions. */
  readonly #items: CardItem[] = [];
  readonly #headers: Header[];
  readonly #rows: unknown[] = [];
  readonly #weights: number[] = [];
  readonly #columnOf: Map<string, number>;
  readonly #currencyOf: RowCurrency;
  /** The reader of prices needs the settings under which the table arrived. */
  readonly #inReadingScope = AsyncLocalStorage.snapshot();

  constructor(headers: Headers, sent: unknown[], currency?: string) {
    const { labels, columnOf } = matchKeys(headers, sent);
    this.#columnOf = columnOf;
    this.#headers = headers.list;
    this.#currencyOf = rowCurrencyReader(headers.list, currency);
    if (headers.list.some(({ type }) => type)) warnOfMisfits(sent, headers.list, columnOf, this.#currencyOf);
    const actionKeys: ActionKey[] = [
      ...headers.list.keys().map((column): ActionKey => [column, column]),
      ...columnOf,
    ].filter(([, column]) => this.holdsActions(column));
    let width = labels.length;
    let total = 0;
    for (const [index, row] of sent.entries()) {
      if (row === null) continue;
      const actions = actionKeys.length > 0 ? readRowActions(row, index, actionKeys) : undefined;
      if (actions) this.#items.push({ name: this.#nameOf(row), actions });
      const weight =
        (isRecord(row) ? this.#weightOfObject(row) : weightOf(row)) + (actions?.length ?? 0) * ACTION_WEIGHT;
      if (weight > MAX_PAGE_WEIGHT) warnAt(['rows', index], SHORTENED);
      const fitted = total <= MAX_WHOLE_WEIGHT;
      total += Math.min(weight, MAX_PAGE_WEIGHT);
      if (fitted && total > MAX_WHOLE_WEIGHT) {
        warnAt(['rows', index], 'The table is too large to draw whole. Without controls, it ends before this row.');
      }
      this.#rows.push(row);
      this.#weights.push(weight);
      if (!isRecord(row)) width = Math.max(width, filledLength(Array.isArray(row) ? row : [row], width));
    }

    const whole = Array.from({ length: Math.min(width, MAX_COLUMNS) }, (_, column) => labels[column] ?? '');
    this.wholeLabels = whole;
    this.hasShortenedLabels = weightOf(whole) > MAX_PAGE_WEIGHT;
    if (this.hasShortenedLabels) warnAt([headers.sentAs], SHORTENED);
    const room = this.hasShortenedLabels ? MAX_PAGE_WEIGHT / whole.length : Infinity;
    this.labels = whole.map((label) => String(shortenCell(label, room)));
  }

  get length(): number {
    return this.#rows.length;
  }

  get items(): CardItem[] {
    return this.#items;
  }

  holdsActions(column: number): boolean {
    return this.#headers[column]?.holdsActions === true;
  }

  typeOf(column: number): ValueType | undefined {
    return this.#headers[column]?.type;
  }

  isShortened(index: number): boolean {
    return (this.#weights[index] ?? 0) > MAX_PAGE_WEIGHT;
  }

  /** What a row costs to draw. */
  weightAt(index: number): number {
    return Math.min(this.#weights[index] ?? 0, MAX_PAGE_WEIGHT);
  }

  /** A row's cells, or just the one in column `only`. */
  rowAt(index: number, only?: number): Row {
    return this.#read(index, this.isShortened(index), only);
  }

  wholeRowAt(index: number): Row {
    return this.#read(index, false);
  }

  #read(index: number, shortens: boolean, only?: number): Row {
    const values = this.#valuesOf(this.#rows[index]);
    const room = shortens ? MAX_PAGE_WEIGHT / values.length : undefined;
    const row: Row = [];
    for (const [column, sent] of values) {
      if ((only !== undefined && column !== only) || this.holdsActions(column)) continue;
      const value = room ? shortenCell(sent, room) : sent;
      // A value that was cut gets no type: part of a link or of a figure would be a wrong one.
      const typed = value === sent ? this.#typedValue(value, column, this.#rows[index]) : undefined;
      if (typed && !typed.misfit) {
        row.push({ column, parts: [], isNumber: false, typed });
        continue;
      }
      if (this.#headers[column]?.type && isHollow(sent)) continue;
      const parts = typeof value === 'object' ? this.#inReadingScope(readCell, value) : readCell(value);
      if (parts.some((part) => part !== '')) row.push({ column, parts, isNumber: typeof value === 'number' });
    }
    return row;
  }

  /** A row's name is its first cell that has words. */
  #nameOf(row: unknown): string | undefined {
    for (const [column, sent] of this.#valuesOf(row)) {
      const name = !this.holdsActions(column) && this.typeOf(column) !== 'image' && readText(sent);
      if (name) return name;
    }
    return undefined;
  }

  #typedValue(value: unknown, column: number, row: unknown): TypedValue | undefined {
    const { type, currency } = this.#headers[column] ?? {};
    if (!type) return undefined;
    const settings = this.#inReadingScope(readContext);
    const stated = type === 'money' ? (currency ?? this.#currencyOf(row)) : undefined;
    return readTyped(value, type, { baseUrl: settings.baseUrl, currency: stated ?? settings.currency });
  }

  #weightOfObject(row: Record<string, unknown>): number {
    let weight = weightOf(null);
    for (const key in row) if (this.#columnOf.has(key)) weight += weightOf(row[key]);
    return weight;
  }

  #valuesOf(row: unknown): [column: number, value: unknown][] {
    const last = MAX_COLUMNS - 1;
    if (!isRecord(row)) {
      const list = Array.isArray(row) ? row : [row];
      return [...(list.length > MAX_COLUMNS ? [...list.slice(0, last), list.slice(last)] : list).entries()];
    }
    const byColumn = new Map<number, unknown[]>();
    for (const key in row) {
      const column = Math.min(this.#columnOf.get(key) ?? -1, last);
      if (column >= 0 && !byColumn.get(column)?.push(row[key])) byColumn.set(column, [row[key]]);
    }
    return [...byColumn]
      .sort(([a], [b]) => a - b)
      .map(([column, values]) => [column, values.length > 1 ? values : values[0]]);
  }
}

export function cellText({ parts, typed }: Cell, audience: ValueAudience): string {
  return typed ? showTyped(typed, audience).text : writeCell(parts, audience.locale);
}

/** The length of a list less its empty end, where that is more than `known`. */
function filledLength(values: unknown[], known: number): number {
  let length = values.length;
  while (length > known && isEmpty(values[length - 1])) length--;
  return length;
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).every(isEmpty) : (value ?? '') === '';
}
