import { z } from 'zod';
import { defineLayout } from '../../cards/layout.ts';
import { productView } from '../../cards/product-view.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { currencyFields, currencyOf, inheritCurrency, settlePrices } from '../../fields/prices.ts';
import { type Product, productFields } from '../../fields/product.ts';
import { isAbsent, isLeftOut, item, leaveOut, list, warnAt } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { describingFields, readDescribed } from '../../fields/typed-items.ts';
import { showTyped, type TypedValue } from '../../fields/typed-value.ts';
import { isRecord } from '../../lib/json.ts';

const MAX_ITEMS = 5;
/** These are never broken across lines. */
const FIGURES = new Set(['number', 'money', 'percent', 'date']);

const row = item(
  { label: text, ...describingFields, values: z.array(z.unknown(), { error: 'must be a list' }).nullish() },
  'label',
);

interface Row {
  label?: string | undefined;
  /** One for each item that is shown. */
  cells: (TypedValue | undefined)[];
}

export default defineLayout({
  schema: z
    .unknown()
    .refine(isComparison, 'must have "items"')
    .pipe(
      z.object(
        { currency: currencyFields.currency, items: list(item(productFields, 'name')), rows: list(row) },
        { error: 'must be an object' },
      ),
    )
    .refine(({ items = [] }) => items.length === 0 || items.some((each) => each.name || each.image), {
      path: ['items'],
      error: 'must each have a "name"',
    })
    .transform(({ currency, items = [], rows = [] }) => {
      inheritCurrency(items, currency);
      settlePrices(items);
      const shown = [...items.keys()].filter((column) => !isLeftOut(items[column])).slice(0, MAX_ITEMS);
      return {
        currency,
        items: items.map((each, column) =>
          shown.includes(column) || isLeftOut(each) ? each : leaveOut(`is past the ${MAX_ITEMS} that are compared`),
        ) as Product[],
        rows: rows.map((each, index) => readRow(each, index, items, shown)),
      };
    }),
  sharedStyles: ['product', 'value'],
  shorten: (data) => shortenTexts(data),
  items: ({ items }) => items.map(({ name, actions }) => ({ name, actions })),
  view: ({ items, rows }, context) => ({
    hasImages: items.some((each) => each.image),
    items: items.map((each) => productView(each, context)),
    rows: rows
      .filter(({ cells }) => cells.some(Boolean))
      .map(({ label, cells }) => ({
        label,
        cells: cells.map((cell) => ({
          value: cell && showTyped(cell, context),
          isFigure: cell && FIGURES.has(cell.type),
          isYes: cell?.type === 'text' && cell.flag,
        })),
      })),
  }),
});

/** Tools may use this layout's name for another shape. Refusing it gets them the generic view, not an empty card. */
function isComparison(sent: unknown): boolean {
  if (!isRecord(sent) || !isAbsent(sent.items)) return true;
  return Array.isArray(sent.items) || Object.values(sent).every(isAbsent);
}

/** Values go with items by the position at which both were sent, so an item that is left out takes its values along. */
function readRow(sent: NonNullable<z.output<typeof row>>, index: number, items: Product[], shown: number[]): Row {
  if (isLeftOut(sent)) return sent as unknown as Row;
  const { values, ...rest } = sent;
  const path = ['rows', index, 'values'];
  const count = values?.length ?? 0;
  if (count !== items.length) warnAt(path, `It needs a value for each item: ${items.length}, not ${count}.`);
  const cells = shown.map((column) =>
    readDescribed([...path, column], values?.[column], sent, currencyOf(items[column] ?? {})),
  );
  return { ...rest, cells };
}
