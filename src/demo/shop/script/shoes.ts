import { type Shoe, shoes } from '../api/stock.ts';
import type { Line, Turn } from './turn.ts';

const MAX_COMPARED = 5;
const NAMES = /\b(daily( 4)?|tempo|ridge|drift|steady( 2)?|night|owl)\b/g;

export function shoesNamed(said: string): string[] {
  return [...new Set((said.match(NAMES) ?? []).map((name) => name.replace(/ \d/, '').replace('owl', 'night')))];
}

/** The 4 of "Daily 4" is neither a size nor a quantity. */
export const withoutNames = (said: string): string => said.replace(NAMES, 'shoe');

export function shoesMeant(turn: Turn): string[] {
  return [...new Set([...shoesNamed(turn.said), ...turn.pointedAt(turn.listed('shoes'))])];
}

/** The shoe that "it" means. */
export function shoeInView(turn: Turn): string | undefined {
  const { tool, output } = turn.latest('show_shoe', 'find_shoes', 'compare_shoes') ?? {};
  if (tool === 'show_shoe') return shoes.find(({ id }) => id === output?.id)?.id;
  const listed = turn.listed('shoes');
  return listed.length === 1 ? listed[0] : undefined;
}

export async function findShoes(turn: Turn): Promise<Line> {
  const query = new URLSearchParams();
  const dollars = turn.said.match(/\b(?:under|below|less than|cheaper than) (\d+(\.\d+)?)/)?.[1];
  if (dollars) query.set('below_cents', String(Number(dollars) * 100));
  if (/\b(trails?|mud|off road)\b/.test(turn.said)) query.set('surface', 'Trail');
  else if (/\broads?\b/.test(turn.said)) query.set('surface', 'Road');
  if (/\b(sale|discounts?|deals?)\b/.test(turn.said)) query.set('on_sale', 'true');
  if (/\bwaterproof\b/.test(turn.said)) query.set('waterproof', 'true');
  const request = `GET /shoes?${query}`;
  const found = await turn.fetch<{ shoes: Shoe[] }>(request);
  if (found.shoes.length === 0)
    return turn.show('Nothing fits that, so here is all we have.', 'find_shoes', 'GET /shoes');
  const hint = found.shoes.length > 1 ? 'Say “the second one”, or “compare the first two”.' : 'Say “size 9” to add it.';
  return turn.show(`Here is what we have. ${hint}`, 'find_shoes', request);
}

export function compareShoes(turn: Turn): Promise<Line> {
  const meant = shoesMeant(turn);
  const beside = meant.length === 1 ? [shoeInView(turn) ?? []].flat() : [];
  const ids = meant.length > 0 ? [...new Set([...beside, ...meant])] : turn.listed('shoes');
  if (ids.length < 2 || ids.length > MAX_COMPARED) {
    const text = 'Which ones? I compare two to five, as in “compare the first and the third”.';
    return turn.show(text, 'find_shoes', 'GET /shoes');
  }
  return turn.show(
    'Here they are, side by side.',
    'compare_shoes',
    `GET /shoes?${new URLSearchParams({ ids: ids.join() })}`,
  );
}

export function showShoe(turn: Turn, id: string): Promise<Line> {
  return turn.show('Pick a size, or say one, such as “size 9”.', 'show_shoe', `GET /shoes/${encodeURIComponent(id)}`);
}
