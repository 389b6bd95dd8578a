import { isRecord } from '../lib/json.ts';

/** The characters that the texts of one card share. */
const MAX_CHARACTERS = 200_000;
const LONGEST_TEXT = 20_000;
/**
 * Never cut: half a URL is useless, and an action's value must go back unchanged. Their own readers limit
 * their size.
 */
const UNCUT_KEYS = new Set(['url', 'image', 'avatar', 'href', 'mapUrl', 'actions']);

/** A copy of `data` whose longest texts are cut until all fit a card, or `undefined` if they fit as they are. */
export function shortenTexts<Data>(data: Data, longest = LONGEST_TEXT): Data | undefined {
  const lengths = lengthsIn(data, []);
  const share = Math.min(longest, fairShare(lengths));
  return lengths.some((length) => length > share) ? (cutAll(data, share) as Data) : undefined;
}

/** The start of a long text and an ellipsis, with no half of a surrogate pair between them. */
export function cutText(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

function lengthsIn(value: unknown, lengths: number[]): number[] {
  if (typeof value === 'string') lengths.push(value.length);
  else if (Array.isArray(value)) for (const child of value) lengthsIn(child, lengths);
  else if (typeof value === 'object' && value !== null) {
    for (const key in value) if (!UNCUT_KEYS.has(key)) lengthsIn(value[key as keyof object], lengths);
  }
  return lengths;
}

/** Short texts stay whole, and the others share what is left. */
function fairShare(lengths: number[]): number {
  let left = MAX_CHARACTERS;
  if (lengths.reduce((sum, length) => sum + length, 0) <= left) return left;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return MAX_CHARACTERS;
}

function cutAll(value: unknown, length: number): unknown {
  if (typeof value === 'string') return cutText(value, length);
  if (Array.isArray(value)) return value.map((child) => cutAll(child, length));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, UNCUT_KEYS.has(key) ? child : cutAll(child, length)]),
  );
}
