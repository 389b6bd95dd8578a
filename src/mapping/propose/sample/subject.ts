import { isRecord } from '../../../lib/json.ts';
import { isKeyedByData, isUsableKey } from './keys.ts';
import type { Holder } from './lists.ts';
import { child, element, valuesOf } from './paths.ts';
import { isSecretName } from './secrets.ts';
import { mentioning, named, wordsOf } from './words.ts';

/** The one thing that a response is about, once its envelopes are off. */
export interface Subject extends Holder {
  keys: string[];
  /** The list of which it is the only item. */
  onlyItemOf?: string | undefined;
}

const ABOUT_THE_CALL = named(
  'status|status (?:code|message|text|verbose)|code|cod|ok|success|message|msg|errors?|warnings?|error \\w+|kind|type|object',
  'meta|metadata|links|info|extensions|jsonapi|included|includes|etag|context|odata \\w+|self|url|href|uri|typename|took',
  'timed out|shards|copyright|attribution|license|done|time|timestamp|q|query|params|version|api version|result type',
);
export const PAGING = mentioning(
  'page|paging|pagination|cursor|offset|limit|skip|next|previous|prev|has more|num found|nb|total (?:count|results|size|items)',
);
const ABOUT_THE_LIST = mentioning(
  'count|total|size|start|request|response|search|sort|score|facet|hit|processing|result',
);
const DEEPEST = 8;

/** The keys of an object that tell of a thing, and not of the call that fetched it. */
export function ownKeysOf(record: Record<string, unknown>): string[] {
  return Object.keys(record)
    .slice(0, 200)
    .filter((key) => {
      const value = record[key];
      if (!isUsableKey(key) || value === null || value === '') return false;
      const name = wordsOf(key);
      if (ABOUT_THE_CALL.test(name) || PAGING.test(name) || isSecretName(name)) return false;
      return typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : !ABOUT_THE_LIST.test(name);
    });
}

/** `undefined` where the envelopes hold a list of several things, or of none. */
export function findSubject(response: unknown): Subject | undefined {
  let subject: Subject | undefined;
  let [value, path, keys]: [unknown, string, string[]] = [response, '', []];
  let onlyItemOf: string | undefined;
  for (let depth = 0; depth < DEEPEST; depth++) {
    if (isRecord(value) && isKeyedByData(value)) [value, path] = [Object.values(value), valuesOf(path)];
    if (Array.isArray(value) && value.length === 1) [value, path, onlyItemOf] = [value[0], element(path, 0), path];
    if (!isRecord(value)) return undefined;
    subject = { path, keys, record: value, onlyItemOf };
    const key = envelopedKeyOf(value);
    if (key === undefined) break;
    [value, path, keys] = [value[key], child(path, key), [...keys, wordsOf(key)]];
  }
  return subject;
}

/** The key under which an envelope holds its content. */
export function envelopedKeyOf(record: Record<string, unknown>): string | undefined {
  const own = ownKeysOf(record);
  const nested = own.filter((key) => typeof record[key] === 'object');
  const content = nested.find((key) => /^(?:data|result|response|payload)$/i.test(key));
  if (content && own.length <= 3) return content;
  if (nested.length !== 1) return undefined;
  const [key = ''] = nested;
  const size = Object.keys([record[key]].flat()[0] ?? {}).length;
  const hasName = own.some((each) => /^(?:name|title)$/i.test(each));
  return own.length === 1 || (own.length <= 4 && size >= own.length * 3 && !hasName) ? key : undefined;
}
