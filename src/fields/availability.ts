import { isRecord } from '../lib/json.ts';
import { memoizeKey, normalizeKey } from './normalize.ts';
import { readNumber } from './number.ts';
import { leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';

/** Each state is also the name of its phrase. */
const SPELLINGS = {
  inStock: 'instock available true yes',
  lowStock: 'lowstock limitedavailability limitedstock',
  outOfStock: 'outofstock soldout unavailable notavailable false no',
  preOrder: 'preorder presale',
  backOrder: 'backorder onbackorder backordered',
  discontinued: 'discontinued',
  inStoreOnly: 'instoreonly',
  onlineOnly: 'onlineonly',
  madeToOrder: 'madetoorder',
  reserved: 'reserved',
};

type StockState = keyof typeof SPELLINGS;
export type Availability = { state: StockState; count?: number } | { written: string };

const STATES = new Map(
  Object.entries(SPELLINGS).flatMap(([state, words]) => words.split(' ').map((word) => [word, state as StockState])),
);
const SCHEMA_ORG = /^(?:(?:https?:\/\/)?(?:www\.)?schema\.org\/|schema:)/i;
const stateNamed = memoizeKey((written) => STATES.get(normalizeKey(written.replace(SCHEMA_ORG, ''))));

const KEYS = ['status', 'availability', 'inStock', 'available', 'quantity'];

export const availability = reader((value) => readAvailability(value) ?? leaveOut('is not a stock state'), KEYS);

export function isSoldOut(stock: Availability | undefined): boolean {
  return stock !== undefined && 'state' in stock && (stock.state === 'outOfStock' || stock.state === 'discontinued');
}

function readAvailability(value: unknown): Availability | undefined {
  if (typeof value === 'boolean') return { state: value ? 'inStock' : 'outOfStock' };
  const count = readNumber(value);
  if (count !== undefined) {
    // Shops use a negative count both for "oversold" and for "not tracked".
    if (count < 0 || !Number.isInteger(count)) return undefined;
    return count === 0 ? { state: 'outOfStock' } : { state: 'inStock', count };
  }
  if (isRecord(value)) {
    const inner = value.status ?? value.availability ?? value['@id'] ?? value.inStock ?? value.in_stock;
    return readAvailability(inner ?? value.available ?? value.quantity ?? readText(value));
  }
  const written = readText(value);
  if (!written) return undefined;
  const state = stateNamed(written);
  if (state) return { state };
  return SCHEMA_ORG.test(written) || /^https?:\/\//.test(written) ? undefined : { written };
}
