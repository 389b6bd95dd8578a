import { isRecord } from '../lib/json.ts';
import { readCount, readNumber } from './number.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';

export interface Rating {
  value: number;
  best: number;
  count: number | undefined;
}

const VALUE_KEYS = ['ratingValue', 'value', 'rate', 'average', 'averageRating', 'average_rating', 'rating', 'stars'];
const WRITTEN = /^(\d{1,3}(?:[.,]\d{1,2})?)(?: ?(?:\/|out of|of) ?(\d{1,3}(?:\.0)?))?(?: ?(?:stars?|★))?$/i;

const KEYS = [...VALUE_KEYS, 'bestRating', 'best', 'max', 'ratingCount', 'reviewCount', 'count', 'aggregateRating'];

export const rating = reader((sent): Rating | undefined => {
  const fields = fieldsOf(sent);
  const key = VALUE_KEYS.find((name) => !isAbsent(fields[name]));
  if (!key) return VALUE_KEYS.some((name) => name in fields) ? undefined : leaveOut('is not a rating');

  const given = fields[key];
  const written = typeof given === 'string' ? WRITTEN.exec(given.trim()) : null;
  const value = readNumber(written?.[1]?.replace(',', '.') ?? given);
  const scale = written?.[2] ?? fields.bestRating ?? fields.best ?? fields.max ?? fields.scale_max;
  const best = isAbsent(scale) ? 5 : readNumber(scale);
  if (value === undefined || best === undefined) return leaveOut('is not a rating');
  if (value === 0) return undefined;
  if (value < 0 || value > best) return leaveOut('is off its scale, which is 0 to 5 unless "bestRating" is given');
  return { value, best, count: readCount(fields.ratingCount ?? fields.reviewCount ?? fields.count) };
}, KEYS);

/** JSON-LD and microdata wrap the figures in one or two more objects. */
function fieldsOf(sent: unknown): Record<string, unknown> {
  if (Array.isArray(sent) && sent.length === 1) return fieldsOf(sent[0]);
  if (!isRecord(sent)) return { value: sent };
  const inner = sent.aggregateRating ?? sent.reviewRating ?? sent.properties;
  return inner ? fieldsOf(inner) : sent;
}
