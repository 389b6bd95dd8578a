import { z } from 'zod';
import { actions } from '../../fields/actions.ts';
import { address } from '../../fields/address.ts';
import { requireNamedList } from '../../fields/expected-keys.ts';
import { isHollow } from '../../fields/hollow.ts';
import { image } from '../../fields/image.ts';
import { link } from '../../fields/link.ts';
import { readMinorUnits } from '../../fields/minor-units.ts';
import { currency, inCurrency, inMajorUnits, type Money, money } from '../../fields/money.ts';
import { readNumber } from '../../fields/number.ts';
import { currencyFields } from '../../fields/prices.ts';
import { item, leaveOut, list, reader } from '../../fields/reading.ts';
import { shownDate } from '../../fields/shown-date.ts';
import { readText, text, unitKeyOf } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';

/** A number, or words such as "500 g". */
const quantity = reader((sent) => {
  if (isHollow(sent)) return undefined;
  const unit = isRecord(sent) ? readText(sent[unitKeyOf(sent) ?? 'unit']) : undefined;
  const figure = isRecord(sent) ? (sent.value ?? sent.amount) : sent;
  const words = readText(figure);
  if (!words) return leaveOut('is not a quantity');
  return unit ? `${words} ${unit}` : (readNumber(figure) ?? words);
});

const lineFields = {
  name: text,
  description: text,
  image,
  url: link,
  quantity,
  price: money,
  total: money,
  currency,
  actions,
};

const order = z.object(
  {
    number: text,
    status: text,
    date: shownDate,
    ...currencyFields,
    address,
    items: list(item(lineFields, 'name')),
    totals: list(item({ label: text, amount: money, currency }, 'label')),
    total: money,
  },
  { error: 'must be an object with "items"' },
);

type Order = z.output<typeof order>;
export type Line = NonNullable<Order['items']>[number];

export const schema = requireNamedList(order, {
  list: 'items',
  naming: ['name', 'description'],
}).transform(settleAmounts);

/** Gives each amount its currency and units. It runs in the schema, so that what it leaves out gets a warning. */
function settleAmounts(sent: Order): Order {
  const { currency_minor_unit, decimals, exponent, fractionDigits, ...rest } = sent;
  const { items = [], totals = [] } = rest;
  const amounts = [
    rest.total,
    ...totals.map((row) => row.amount),
    ...items.flatMap((line) => [line.price, line.total]),
  ].filter(isRead);
  const named = new Set(amounts.flatMap((each) => each.currency?.toUpperCase() ?? []));
  const code = rest.currency?.code ?? (named.size === 1 ? amounts.find((each) => each.currency)?.currency : undefined);
  const stated = readMinorUnits({ currency_minor_unit, decimals, exponent, fractionDigits }) ?? rest.currency?.units;
  // An amount of 24.5 shows that "decimals" describes the currency, and not the amounts.
  const hasFraction = amounts.some((each) => 'amount' in each && !each.isMajor && each.amount.includes('.'));
  const units = hasFraction && !stated?.isDivisor ? undefined : stated;

  const settle = (amount: Money | undefined, ofRow?: unknown): Money | undefined => {
    if (!isRead(amount)) return amount;
    // Minor units with no currency yet are left to the reader, which tries the conversation's.
    const own = inCurrency(amount, typeof ofRow === 'string' ? ofRow : code) ?? amount;
    if (!units || own.currency?.toUpperCase() !== code?.toUpperCase()) return own;
    return inMajorUnits(own, units) ?? leaveOut('may or may not be in minor units, such as cents');
  };
  for (const line of items) {
    line.price &&= settle(line.price, line.currency);
    line.total &&= settle(line.total, line.currency);
  }
  for (const row of totals) row.amount &&= settle(row.amount, row.currency);
  return { ...rest, total: settle(rest.total) };
}

/** Inside the schema, a value that was left out is still there as a placeholder. */
function isRead(amount: Money | undefined): amount is Money {
  return amount !== undefined && ('amount' in amount || 'written' in amount);
}
