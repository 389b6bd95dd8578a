import { isHollow } from './hollow.ts';
import { currency } from './money.ts';
import { readNumber } from './number.ts';
import { kept, readContext } from './reading.ts';
import { text } from './text.ts';
import { readTypedAt, type TypedValue, type ValueType, valueType } from './typed-value.ts';

/** The keys beside a value that say how to read it. */
export const describingFields = { type: valueType, currency, unit: text };

interface Description {
  type?: ValueType | undefined;
  currency?: string | undefined;
  unit?: string | undefined;
}

interface SentItem extends Description {
  value?: unknown;
}

type ReadUntyped = (sent: unknown, currency: ItemCurrency) => TypedValue | undefined;

const TAKES_UNIT = new Set<ValueType>(['text', 'badge', 'number', 'money']);

export interface ItemCurrency {
  /** The item's, else the card's, else the conversation's. */
  currency: string | undefined;
  isOwn: boolean;
}

/** Reads the `value` of each of a card's `items` as that item's `type`. It runs in a transform of the card's schema. */
export function readValues<Item extends SentItem>(
  card: { items?: Item[] | undefined; currency?: string | undefined },
  readUntyped: ReadUntyped,
): (Omit<Item, 'value'> & { value?: TypedValue | undefined })[] {
  return (card.items ?? []).map((item, index) => {
    if (item.value === undefined) return item as Omit<Item, 'value'>;
    if (isHollow(item.value)) return { ...item, value: undefined };
    return { ...item, value: readDescribed(['items', index, 'value'], item.value, item, card.currency, readUntyped) };
  });
}

/**
 * Reads a value by the keys beside it. `shared` is the currency of what holds them, such as the card. With no type,
 * a number that has a currency beside it is money, and any other value is left to `readUntyped` or is text.
 */
export function readDescribed(
  path: PropertyKey[],
  sent: unknown,
  beside: Description,
  shared: string | undefined,
  readUntyped?: ReadUntyped,
): TypedValue | undefined {
  const [own, unit] = [kept(beside.currency), kept(beside.unit)];
  const currency = own ?? kept(shared) ?? readContext().currency;
  const isNumber = readNumber(sent) !== undefined;
  const type = kept(beside.type) ?? (own && isNumber ? 'money' : undefined);
  const value =
    !type && readUntyped
      ? readUntyped(sent, { currency, isOwn: own !== undefined })
      : readTypedAt(path, sent, type ?? 'text', currency);
  return value && unit && isNumber && TAKES_UNIT.has(value.type) ? { ...value, unit } : value;
}
