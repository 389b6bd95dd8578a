import { isRecord } from '../../../lib/json.ts';
import { type Header, headerFor } from './headers.ts';
import { isKeyedByData, isUsableKey, isValueHolder, isWrapper } from './keys.ts';
import { isNumeric, isWrittenDate, type Kind, kindOf, type Scalar } from './kinds.ts';
import { child, element, valuesOf } from './paths.ts';
import { countsTokens, isSecretName, isSecretValue } from './secrets.ts';
import { named, wordsOf } from './words.ts';

/** One place in each of some records that holds a plain value. A draft reads nothing else, so no object gets through. */
export interface Field {
  path: string;
  /** The path of the object that holds it. */
  parent: string;
  /** Its own key, in words. */
  key: string;
  /** Its key after those of the objects around it, without mere wrappers: "shipping address city". */
  name: string;
  /** How many keys the name has, less one. */
  depth: number;
  /** For a field around a list: how many objects lie between them. */
  distance?: number;
  /** Whether its path takes the first of several things. */
  isFirstOfMany: boolean;
  kind: Kind;
  /** The first few that are not empty. */
  values: Scalar[];
  /** The share of the records that have a value. */
  fill: number;
  /** Set where the value is the first of a list of plain values. */
  list?: { path: string; length: number } | undefined;
  /** Where the response itself names this field, as it does a column. */
  titlePath?: string | undefined;
  /** Whether some records have a mark such as "N/A" in place of a number. */
  hasGaps?: boolean;
  /** Whether it is a link whose query holds a secret, and must be cut off. */
  hasSecretQuery?: boolean;
  hasSecretName?: boolean;
  /** Every text that it holds, in any record. */
  texts: string[];
}

export interface Profile {
  fields: Field[];
  /** Kept apart, so that no proposer can pick one. */
  secrets: Field[];
}

interface Place extends Pick<Field, 'path' | 'parent' | 'key' | 'isFirstOfMany' | 'list' | 'titlePath'> {
  names: string[];
  values: unknown[];
  /** The rest of a list of plain values, which is shown with its first. */
  others?: unknown[] | undefined;
  /** The title of its column, which is shown too. */
  title?: string;
  steps: number;
  isSecret: boolean;
}

const MAX_PLACES = 600;
const DEEPEST = 10;
const MAX_VALUES = 60;
const WIDEST_TUPLE = 12;
const NO_FIGURE = /^(?:[.-]{1,3}|–|n\/?a|nan|null|none)$/i;
const PAIR_NAME = named('name|key|label|type|field|id|(?:setting|parameter|option|attribute|field) (?:name|key)');
const PAIR_VALUE = /(?:^| )(?:value|val|content|text|data)s?$/;

/** The fields of some records, shallowest first. Every value is checked for secrets, not only the first few. */
export function profileOf(records: unknown[], path = '', headers: Header[] = []): Profile {
  const profile: Profile = { fields: [], secrets: [] };
  const start = { path, parent: path, key: '', names: [], isFirstOfMany: false, steps: 0, isSecret: false };
  const places: Place[] = [{ ...start, values: records }];
  for (const place of places) {
    const field = fieldAt(place, records.length);
    if (field) file(field, place.isSecret, profile);
    else if (place.steps < DEEPEST && places.length < MAX_PLACES) {
      places.push(...placesIn(place, headers).slice(0, MAX_PLACES - places.length));
    }
  }
  return profile;
}

function isScalar(value: unknown): value is Scalar {
  return typeof value === 'boolean' || typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
}

function fieldAt(place: Place, count: number): Field | undefined {
  const { path, parent, key, names, isFirstOfMany, list, titlePath } = place;
  const scalars = place.values.filter(isScalar);
  if (scalars.length === 0 || place.values.some((value) => typeof value === 'object' && value)) return undefined;
  const figures = scalars.filter((value) => !NO_FIGURE.test(String(value)));
  const hasGaps = figures.length > 0 && figures.length < scalars.length && figures.every(isNumeric);
  const [values, name] = [(hasGaps ? figures : scalars).slice(0, MAX_VALUES), names.join(' ')];
  const texts = [...scalars, ...(place.others ?? []), place.title].filter((value) => typeof value === 'string');
  const kind = kindOf(values, names.at(-1) ?? '', name);
  const depth = Math.max(0, names.length - 1);
  return {
    path,
    parent,
    key,
    name,
    depth,
    isFirstOfMany,
    kind,
    values,
    fill: scalars.length / count,
    list,
    titlePath,
    hasGaps,
    texts,
  };
}

function file(field: Field, hasSecretName: boolean, { fields, secrets }: Profile): void {
  const isClean = (texts: string[]): boolean => !hasSecretName && !texts.some((text) => isSecretValue(text, field.key));
  if (isClean(field.texts)) fields.push(field);
  else {
    const texts = field.texts.map((text) => text.replace(/\?.*/s, ''));
    if (field.kind === 'link' && !field.list && isClean(texts)) fields.push({ ...field, texts, hasSecretQuery: true });
    else secrets.push({ ...field, hasSecretName });
  }
}

function placesIn(place: Place, headers: Header[]): Place[] {
  const [records, lists] = [place.values.filter(isRecord), place.values.filter(Array.isArray)];
  const inner = { ...place, steps: place.steps + 1, list: undefined, others: undefined };
  if (lists.length > records.length) return placesInLists(inner, lists, headers);
  const [first] = records;
  if (first && isKeyedByData(first)) {
    return placesInLists({ ...inner, path: valuesOf(place.path) }, records.map(Object.values), []);
  }
  return placesInRecords(inner, records);
}

function placesInRecords(place: Place, records: Record<string, unknown>[]): Place[] {
  const columns = new Map<string, unknown[]>();
  for (const record of records) {
    for (const [key, value] of Object.entries(record)) {
      if (columns.has(key)) columns.get(key)?.push(value);
      else if (columns.size < MAX_PLACES && isUsableKey(key)) columns.set(key, [value]);
    }
  }
  // In `{type: "number", number: 5}`, the type only says where the value is.
  const tag = place.names.length > 0 ? columns.get('type')?.[0] : undefined;
  const isTagged = typeof tag === 'string' && tag !== 'type' && columns.has(tag) && columns.size <= 3;
  if (isTagged) for (const key of ['type', 'id']) if (key !== tag) columns.delete(key);
  const keys = [...columns.keys()].map(wordsOf);
  const isPair = keys.some((key) => PAIR_VALUE.test(key) || key.endsWith('count'));
  const isSecretPair =
    isPair && [...columns].some(([key, values]) => PAIR_NAME.test(wordsOf(key)) && anySecret(values));
  return [...columns].map(([sentKey, values]) => {
    const key = wordsOf(sentKey);
    const isNested = values.some((value) => isRecord(value) || (Array.isArray(value) && isRecord(value[0])));
    const isSilent = isNested
      ? isWrapper(sentKey, key) || (columns.size === 1 && place.names.length === 0)
      : place.names.length > 0 && (isValueHolder(sentKey, key) || place.names.at(-1) === key);
    const isSecret =
      (isSecretName(key) && !countsTokens(key, values)) ||
      (isSecretPair && PAIR_VALUE.test(key)) ||
      (key === 'key' &&
        !values.every((value) =>
          isPlainKey(value, isPair && (keys.length === 2 || keys.some((each) => each.endsWith('count')))),
        ));
    return {
      ...place,
      path: child(place.path, sentKey),
      parent: place.path,
      key,
      names: isSilent || !key || (isTagged && sentKey === tag) ? place.names : [...place.names, key],
      values,
      isSecret: place.isSecret || isSecret,
    };
  });
}

function namesSecret(name: string): boolean {
  return name === 'key' || isSecretName(name);
}

function anySecret(names: unknown[]): boolean {
  return names.some((name) => typeof name === 'string' && name.length < 100 && namesSecret(wordsOf(name)));
}

/** A bare `key` is harmless as a ticket's number, a day, or the name of the value or count beside it. */
function isPlainKey(value: unknown, isPair: boolean): boolean {
  if (typeof value !== 'string') return isPair;
  return /^[A-Z][A-Z\d]{1,9}-\d{1,7}$/.test(value) || isWrittenDate(value) || (isPair && /^\D{1,40}$/.test(value));
}

function placesInLists(place: Place, lists: unknown[][], headers: Header[]): Place[] {
  const at = (index: number): Place => ({
    ...place,
    path: element(place.path, index),
    values: lists.map((list) => list[index]),
  });
  const length = lists.reduce((longest, list) => Math.max(longest, list.length), 0);
  const header = headerFor(headers, place.key, lists);
  // Rows of two cells may be settings, each with its name first.
  const isSecretPair = length === 2 && anySecret(lists.map(([name]) => name));
  if (header) {
    return header.columns.map(({ title, path }, index) => {
      const key = wordsOf(title);
      const isSecret = place.isSecret || namesSecret(key) || (isSecretPair && index > 0);
      return { ...at(index), key, names: [key], titlePath: path, title, isSecret };
    });
  }
  if (place.steps === 1 && place.path === '') {
    return Array.from({ length: Math.min(length, WIDEST_TUPLE) }, (_, index) => ({
      ...at(index),
      isSecret: isSecretPair && index > 0,
    }));
  }
  const others = lists.flat();
  if (others.every((value) => typeof value !== 'object' || value === null)) {
    return [{ ...at(0), others, list: { path: place.path, length } }];
  }
  return [{ ...at(0), isFirstOfMany: place.isFirstOfMany || length > 1 }];
}
