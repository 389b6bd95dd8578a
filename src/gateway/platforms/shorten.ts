import { cardKeyOf } from '../../cards/card-key.ts';
import { cutText } from '../../cards/shorten.ts';
import { parseLossless } from '../../lib/json.ts';
import { isJsonObject } from '../exact-json.ts';

const NOTE =
  'This reply was shortened to fit: "…" marks what is left out. Any card on the screen was made from the whole reply.';
/**
 * Even the deepest cut keeps this much of a text and of an object, so that ids, links and a record's
 * fields stay whole.
 */
const LEAST_CHARACTERS = 500;
const LEAST_KEYS = 50;
const CHARACTERS_PER_ITEM = 20;

/** A reply as JSON of at most `limit` characters. Its card gives way first, as the rest is meant for the model. */
export function shorten(text: string, limit: number): string {
  const value = parsed(text);
  const compact = JSON.stringify(value);
  if (compact.length <= limit) return compact;
  const fields = isJsonObject(value) ? value : { response: value };
  const card = cardKeyOf(fields);
  return (
    (card && longestFit(limit, (count) => ({ ...fields, [card]: cut(fields[card], count) }))) ??
    longestFit(limit, (count) => cutFields(fields, count)) ??
    // Some values are too deep, or their keys too long, for any cut to fit. Their start goes as text.
    longestFit(limit, (count) => ({ response: cutText(compact, count) })) ??
    JSON.stringify({ cuecard_note: NOTE })
  );
}

/** Searches for the largest count at which the reply fits. */
function longestFit(limit: number, replyAt: (count: number) => object): string | undefined {
  let best: string | undefined;
  for (let low = 1, high = limit; low <= high; ) {
    const count = Math.floor((low + high) / 2);
    const text = JSON.stringify({ cuecard_note: NOTE, ...replyAt(count) });
    if (text.length > limit) high = count - 1;
    else [best, low] = [text, count + 1];
  }
  return best;
}

/** Keeps the first `count` items of each list, and a share of each text and record that grows with it. */
function cut(value: unknown, count: number): unknown {
  if (typeof value === 'string') return cutText(value, LEAST_CHARACTERS + count * CHARACTERS_PER_ITEM);
  if (isJsonObject(value)) return cutFields(value, count);
  if (!Array.isArray(value)) return value;
  const kept = value.slice(0, count).map((item) => cut(item, count));
  return kept.length < value.length ? [...kept, `… ${value.length - kept.length} more`] : kept;
}

function cutFields(fields: Record<string, unknown>, count: number): object {
  const keys = Object.keys(fields);
  const kept = keys.slice(0, LEAST_KEYS + count).map((key) => [key, cut(fields[key], count)]);
  return Object.fromEntries(kept.length < keys.length ? [...kept, ['…', `${keys.length - kept.length} more`]] : kept);
}

function parsed(text: string): unknown {
  try {
    return parseLossless(text);
  } catch {
    return text;
  }
}
