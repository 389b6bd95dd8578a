import { describeLimit, type Limits } from '../config/limits.ts';
import { notCalled } from './arguments.ts';
import { scalarText } from './exact-json.ts';

/** Adds arguments to a URL's query, except those that would override what it already has. */
export function addToQuery(url: URL, values: Record<string, unknown>, limits: Limits): void {
  const fixed = [...url.searchParams.keys()].map(stemOf);
  const pairs = url.search ? [url.search.slice(1)] : [];
  let length = 0;
  for (const [name, text] of Object.entries(values).flatMap(([name, value]) => pairsOf(name, value))) {
    // A long name is repeated for each item of its list, so a query can be far larger than its JSON.
    length += name.length + text.length;
    if (length > limits.maxResultBytes)
      throw notCalled(describeLimit(limits, 'maxResultBytes', 'its query has too many bytes'), 413);
    const stem = stemOf(name);
    if (!fixed.some((own) => own.startsWith(stem) || stem.startsWith(own)))
      pairs.push(`${encode(name)}=${encode(text)}`);
  }
  url.search = pairs.join('&');
}

/** A list repeats its name, and an object's keys go in brackets: `tag=a&tag=b&price[max]=5&lines[0][sku]=x`. */
function pairsOf(name: string, value: unknown): [string, string][] {
  const text = scalarText(value);
  if (text !== undefined) return [[name, text]];
  return Object.entries(value ?? {}).flatMap(([key, child]) =>
    pairsOf(Array.isArray(value) && scalarText(child) !== undefined ? name : `${name}[${key}]`, child),
  );
}

/** To some servers, `Shop[]` and `shop[0]` are `shop`. But `page[size]` is not `page[number]`. */
function stemOf(name: string): string {
  const keys = name.toLowerCase().split(/[[\]]/);
  return `${keys
    .filter((key, at) => at === 0 || !/^\d*$/.test(key))
    .map((key) => key.trim())
    .join('[')}[`;
}

function encode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}
