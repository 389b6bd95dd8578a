import { isHollow } from './hollow.ts';
import { readContext } from './reading.ts';
import { readTypedAt, type TypedValue, type ValueType } from './typed-value.ts';

interface SentItem {
  value?: unknown;
  type?: ValueType | undefined;
  currency?: string | undefined;
}

export interface ItemCurrency {
  /** The item's, else the card's, else the conversation's. */
  currency: string | undefined;
  isOwn: boolean;
}

/** Reads the `value` of each of a card's `items` as that item's `type`. It runs in a transform of the card's schema. */
export function readValues<Item extends SentItem>(
  card: { items?: Item[] | undefined; currency?: string | undefined },
  readUntyped: (sent: unknown, currency: ItemCurrency) => TypedValue | undefined,
): (Omit<Item, 'value'> & { value?: TypedValue | undefined })[] {
  const shared = kept(card.currency) ?? readContext().currency;
  return (card.items ?? []).map((item, index) => {
    if (item.value === undefined) return item as Omit<Item, 'value'>;
    if (isHollow(item.value)) return { ...item, value: undefined };
    const [type, own] = [kept(item.type), kept(item.currency)];
    const currency = own ?? shared;
    const value = type
      ? readTypedAt(['items', index, 'value'], item.value, type, currency)
      : readUntyped(item.value, { currency, isOwn: own !== undefined });
    return { ...item, value };
  });
}

/** Inside the schema, a value that was left out is still there as a placeholder. */
function kept<Word extends string>(word: Word | undefined): Word | undefined {
  return typeof word === 'string' ? word : undefined;
}
