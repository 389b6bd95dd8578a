import { batchesOf } from '../../cards/batches.ts';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { formatMoney, type Money } from '../../fields/money.ts';
import { formatExact } from '../../fields/number.ts';
import { formatShownDate } from '../../fields/shown-date.ts';
import { statusInWords } from '../../fields/status.ts';
import { isolate } from '../../locales/isolate.ts';
import type phrases from './phrases.json';
import { type Line, schema } from './schema.ts';

type Context = ViewContext<typeof phrases>;

export default defineLayout({
  schema,
  shorten: (data) => shortenTexts(data),
  items: ({ items = [] }) => items.map(({ name, description, actions }) => ({ name: name ?? description, actions })),
  view({ number, status, date, address, items, totals = [], total }, context: Context) {
    const { shown, more } = batchesOf(items ?? [], context);
    const rows = totals
      .filter((row) => row.label || row.amount)
      .map((row) => ({ label: row.label, amount: amountView(row.amount, context) }));
    return {
      number,
      status: status && statusInWords(status),
      date: date && formatShownDate(date, context),
      address: address?.lines,
      hasImages: items?.some((line) => line.image),
      lines: shown.map((line) => lineView(line, context)),
      more,
      hasNoItems: items?.length === 0,
      totals: rows,
      total: amountView(total, context),
      // An order with no items is not empty if it has other details to show.
      isEmpty: shown.length === 0 && !(number || status || date || address || rows.length > 0 || isOwed(total)),
    };
  },
});

function lineView(line: Line, context: Context): object {
  const { t, locale } = context;
  const price = amountView(line.price, context);
  const isSingle = (line.quantity ?? 1) === 1;
  // Only for a single item can the price stand where the line's total would.
  const amount = amountView(line.total, context) ?? (isSingle ? price : undefined);
  const quantity = typeof line.quantity === 'number' ? formatExact(line.quantity, locale) : line.quantity;
  return {
    name: line.name ?? line.description ?? t('orderUnnamed'),
    description: line.name && line.description,
    image: line.image,
    url: line.url,
    quantity: quantity && t('orderQuantity', { quantity: isolate(quantity, locale) }),
    price:
      price && !(isSingle && price === amount) ? t('orderUnitPrice', { price: isolate(price, locale) }) : undefined,
    amount,
    actions: line.actions,
    count: typeof line.quantity === 'number' ? quantity : undefined,
  };
}

function amountView(amount: Money | undefined, { currency, locale }: Context): string | undefined {
  return amount && formatMoney(amount, currency, locale);
}

function isOwed(total: Money | undefined): boolean {
  return total !== undefined && ('written' in total ? /[1-9]/.test(total.written) : Number(total.amount) !== 0);
}
