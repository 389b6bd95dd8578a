import { LRUCache } from 'lru-cache';
import { type Branch, DAY_MS, type Shoe, shoes } from './stock.ts';

export const MAX_CUSTOMERS = 1000;
const MINUTE_MS = 60_000;

interface CartLine {
  shoe: string;
  title: string;
  photo: string;
  size: number;
  quantity: number;
  price_cents: number;
  total_cents: number;
}

export interface Cart {
  lines: CartLine[];
  pairs: number;
  total_cents: number;
}

export interface Order extends Cart {
  number: number;
  placed_at: string;
}

export interface Fitting {
  branch: Branch;
  starts_at: string;
}

export interface Customer {
  lines: CartLine[];
  /** The newest comes first. */
  orders: Order[];
  fitting: Fitting | null;
}

/** Forgets whoever has been away longest. */
export function customerMemory(): LRUCache<string, Customer> {
  return new LRUCache({ max: MAX_CUSTOMERS });
}

/** Everyone starts with an earlier order, so that there is a parcel to track. */
export function newCustomer(now: number): Customer {
  const cart = cartOf(shoes.slice(0, 1).map((shoe) => lineOf(shoe, 9, 1)));
  const order = { ...cart, number: 1001, placed_at: new Date(now - DAY_MS).toISOString() };
  return { lines: [], orders: [order], fitting: null };
}

export function lineOf({ id, title, photo, price_cents }: Shoe, size: number, quantity: number): CartLine {
  return { shoe: id, title, photo, size, quantity, price_cents, total_cents: price_cents * quantity };
}

export function cartOf(lines: CartLine[]): Cart {
  const sum = (key: 'quantity' | 'total_cents'): number => lines.reduce((total, line) => total + line[key], 0);
  return { lines, pairs: sum('quantity'), total_cents: sum('total_cents') };
}

const JOURNEY = [
  { minutes: 0, event: 'Order placed', place: 'Online' },
  { minutes: 2, event: 'Packed', place: 'Riverside' },
  { minutes: 180, event: 'On its way', place: 'City depot' },
  { minutes: 2880, event: 'Delivery', place: 'Your door' },
];

export function parcelOf(
  { number, placed_at }: Order,
  now: number,
): { number: number; state: string; scans: object[] } {
  const timeOf = (minutes: number): number => Date.parse(placed_at) + minutes * MINUTE_MS;
  const scans = JOURNEY.map(({ minutes, ...scan }) => ({ ...scan, at: new Date(timeOf(minutes)).toISOString() }));
  const reached = JOURNEY.findLast(({ minutes }) => timeOf(minutes) <= now);
  return { number, state: reached === JOURNEY.at(-1) ? 'Delivered' : (reached?.event ?? 'Order placed'), scans };
}
