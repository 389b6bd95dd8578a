import type { Cart, Order } from '../api/customers.ts';
import { shoeInView, shoesMeant, shoesNamed, showShoe, withoutNames } from './shoes.ts';
import { type Line, Refusal, type Turn } from './turn.ts';
import { anyOf, onlyAsks } from './words.ts';

const SIZE = /\b(?:size|us|in an?|in|an?) (\d+(?:\.\d)?)( and a half)?\b(?! pairs?)/;

/** A number alone is a size only where the visitor was just asked for one. */
export function sizeIn(turn: Turn): number | undefined {
  const said = withoutNames(turn.said);
  const isAsked = turn.latest('show_shoe', 'find_shoes', 'compare_shoes', 'offer_fitting', 'find_branches')?.tool;
  const [, size, half] =
    said.match(SIZE) ??
    (isAsked === 'show_shoe' ? said.match(/^([7-9]|\d\d|\d+\.\d)( and a half)?( please)?$/) : null) ??
    [];
  return size ? Number(size) + (half ? 0.5 : 0) : undefined;
}

function countIn(said: string): number | undefined {
  const rest = withoutNames(said).replace(SIZE, '');
  const count =
    rest.match(/\b(\d+) (?:pairs?|more|less|fewer|of)\b/) ??
    rest.match(/\b(?:add|buy|take|want|remove|to|make (?:it|that)|quantity) (\d+)\b/);
  return count ? Number(count[1]) : undefined;
}

export async function addToCart(turn: Turn): Promise<Line> {
  const meant = shoesMeant(turn);
  if (meant.length > 1) throw new Refusal('I add one shoe at a time. Try “add the Tempo Lite in size 9”.');
  const shoe = meant[0] ?? shoeInView(turn);
  if (!shoe) return turn.show('Which shoe? Try “add the first one in size 9”.', 'find_shoes', 'GET /shoes');
  const size = sizeIn(turn);
  if (size === undefined || onlyAsks(turn.said)) return showShoe(turn, shoe);
  const body = { shoe, size, quantity: countIn(turn.said) ?? 1 };
  return turn.show('Added. Say “check out” when you are ready.', 'add_to_cart', 'POST /cart/lines', body);
}

export async function changeCart(turn: Turn): Promise<Line> {
  const { said } = turn;
  const { lines } = await turn.fetch<Cart>('GET /cart');
  if (lines.length === 0) return turn.show('There is nothing in your cart yet.', 'show_cart', 'GET /cart');
  const [named, pointed, size] = [shoesNamed(said), turn.pointedAt(lines), sizeIn(turn)];
  const [line, another] = (pointed.length > 0 ? pointed : lines)
    .filter(({ shoe }) => named.length === 0 || named.includes(shoe))
    .filter((each) => size === undefined || each.size === size);
  const removes = /\b(remove|delete|drop|out|less|fewer)\b/.test(said);
  const adds = /\b(more|another)\b/.test(said);
  const count = countIn(said);
  if (!line || another || onlyAsks(said) || !(removes || adds || count !== undefined)) {
    const held = anyOf(lines.map(({ title, size }) => `the ${title} in size ${size}`));
    throw new Refusal(
      `I can change ${held}. Try “remove the first one” or “change the first one to 2 pairs”. For another size, add it anew.`,
    );
  }
  let quantity = count;
  if (removes) quantity = Math.max(line.quantity - (count ?? line.quantity), 0);
  else if (adds) quantity = line.quantity + (count ?? 1);
  const body = { shoe: line.shoe, size: line.size, quantity };
  return turn.show('I have changed your cart.', 'set_quantity', 'POST /cart/quantity', body);
}

export function reviewOrder(turn: Turn): Promise<Line> {
  return turn.show('Shall I place this pretend order? Say “yes”, or press Check out.', 'review_order', 'GET /checkout');
}

/** It sends the total that the visitor agreed to, so a cart that has changed since is refused. */
export function placeOrder(turn: Turn): Promise<Line> {
  const body = { total_cents: turn.latest('review_order')?.output.total_cents };
  return turn.show(
    'Your order is placed. Ask “where is my parcel?” to follow it.',
    'place_order',
    'POST /orders',
    body,
  );
}

export async function trackParcel(turn: Turn): Promise<Line> {
  const numbers = (await turn.fetch<{ orders: Order[] }>('GET /orders')).orders.map(({ number }) => String(number));
  const pointed = /\blast (order|parcel)\b/.test(turn.said) ? [] : turn.pointedAt(numbers);
  const number = turn.said.match(/\b\d{4,}\b/)?.[0] ?? pointed[0] ?? numbers[0];
  return turn.show('Here is your parcel.', 'track_parcel', `GET /orders/${number}/parcel`);
}
