import { isRecord } from '../../../lib/json.ts';
import { type Header, headerAt, headerFor, headerInFirstRow } from './headers.ts';
import { holdsLikeRecords, holdsManyFigures, isKeyedByData, isUsableKey } from './keys.ts';
import { child, element, pairsOf, valuesOf } from './paths.ts';
import { isSecretName } from './secrets.ts';
import { named, wordsOf } from './words.ts';

export interface Holder {
  path: string;
  record: Record<string, unknown>;
}

/** Something in the response that `$each` can go through. */
export interface FoundList {
  /** Where it stands in the response. */
  path: string;
  /** What gives its items, which is more than the path for an object of pairs or rows under a header. */
  each: string;
  /** The keys that lead to it, in words. */
  keys: string[];
  items: unknown[];
  /** The objects around it, outermost first. */
  holders: Holder[];
  /** Whether its items are the `[key, value]` pairs of an object. */
  isPairs: boolean;
  /** Set where it joins the inner lists of another list's items. `path` starts from such an item. */
  outer?: { list: FoundList; path: string } | undefined;
  header?: Header | undefined;
}

interface Place extends Pick<FoundList, 'path' | 'keys' | 'holders' | 'outer'> {
  /** One value, or one for each item of the outer list. */
  values: unknown[];
  steps: number;
}

const MAX_PLACES = 2000;
const MAX_LISTS = 80;
const DEEPEST = 12;
const NO_CONTENT = named(
  'errors?|warnings?|links|highlight result|snippet result|facets|shards|headers|coordinates|bbox',
);

/** The response's lists, shallowest first, and the headers that name their columns. */
export function findLists(response: unknown): { lists: FoundList[]; headers: Header[] } {
  const lists: FoundList[] = [];
  const headers: Header[] = [];
  const places: Place[] = [{ path: '', keys: [], holders: [], values: [response], steps: 0 }];
  for (const place of places) {
    if (lists.length >= MAX_LISTS) break;
    const [value] = place.values;
    const name = place.keys.at(-1) ?? '';
    const header = !place.outer && Array.isArray(value) && headerAt(place.path, name, value);
    if (header) headers.push(header);
    if (NO_CONTENT.test(name)) continue;
    const list = listAt(place);
    lists.push(...[list ?? [], zippedAt(place) ?? []].flat());
    if (place.steps >= DEEPEST || places.length >= MAX_PLACES) continue;
    if (!place.outer && Array.isArray(value) && isEnvelope(value))
      places.push(...placesAtIndexes(place, place.path, value));
    else if (list && !(isRecord(value) && !isKeyedByData(value))) places.push(...placesInList(place, list));
    else places.push(...placesInRecords(place));
  }
  return { lists: lists.map((list) => withOwnHeader(list, headers)), headers };
}

/** The first row is a header only where the response has no other for these rows. */
function withOwnHeader(list: FoundList, headers: Header[]): FoundList {
  const { path, items, outer, isPairs } = list;
  const header = !outer && !isPairs && !list.header && headerInFirstRow(path, items);
  if (!header || headerFor(headers, '', items as unknown[][])) return list;
  return { ...list, header, each: `${path}[1:]`, items: items.slice(1) };
}

function listAt({ path, keys, holders, values, outer }: Place): FoundList | undefined {
  const found = { path, keys, holders, outer, isPairs: false };

  const [first] = values;
  if (outer)
    return values.some(Array.isArray)
      ? { ...found, each: `${path}[]`, items: values.filter((each) => each != null).flat() }
      : undefined;
  if (Array.isArray(first)) {
    if (isEnvelope(first)) return undefined;
    return { ...found, each: path || '@', items: first };
  }
  if (!isRecord(first) || !(isKeyedByData(first) || holdsLikeRecords(first) || holdsManyFigures(first)))
    return undefined;
  const items = Object.entries(first);
  return items.some(([key]) => isSecretName(wordsOf(key.slice(0, 100))))
    ? undefined
    : { ...found, isPairs: true, each: pairsOf(path), items };
}

function placesInRecords({ path, keys, holders, values, outer, steps }: Place): Place[] {
  const records = values.filter(isRecord);
  const [first] = records;
  if (!first || isKeyedByData(first)) return [];
  const nested = Object.keys(first).filter((key) => typeof first[key] === 'object' && first[key] !== null);
  return nested
    .slice(0, MAX_LISTS)
    .filter((key) => isUsableKey(key) && !isSecretName(wordsOf(key)))
    .map((key) => ({
      path: child(path, key),
      keys: [...keys, wordsOf(key)],
      holders: outer ? holders : [...holders, { path, record: first }],
      values: records.map((record) => record[key]),
      outer: outer && { list: outer.list, path: child(outer.path, key) },
      steps: steps + 1,
    }));
}

/** The only item of a list is entered, as an envelope is. Several items are gone through together. */
function placesInList(place: Place, list: FoundList): Place[] {
  const path = list.isPairs ? valuesOf(place.path) : place.path;
  const values = list.isPairs ? list.items.map((pair) => (pair as unknown[])[1]) : list.items;
  const steps = place.steps + 1;
  const isOne = values.length === 1 && !(list.isPairs && Array.isArray(values[0]));
  if (isOne && !place.outer) return placesAtIndexes(place, path, values);
  const isNested = list.isPairs ? values.some((value) => typeof value === 'object') : values.some(isRecord);
  const outer = { list, path: list.isPairs ? '[1]' : '' };
  if (!isNested) return [];
  return [{ ...place, path: values.some(isRecord) ? `${path}[]` : path, values, outer, steps }];
}

function placesAtIndexes(place: Place, path: string, values: unknown[]): Place[] {
  return values.map((value, index) => ({
    ...place,
    path: element(path, index),
    values: [value],
    steps: place.steps + 1,
  }));
}

/** A list such as `[paging, rows]`, whose items play different parts. */
function isEnvelope(values: unknown[]): boolean {
  return values.length <= 3 && values.some(isRecord) && values.some(Array.isArray);
}

/** An object of columns, each a list of plain values, as rows. */
function zippedAt({ path, keys, holders, values: [value], outer }: Place): FoundList | undefined {
  if (outer || !isRecord(value) || isKeyedByData(value)) return undefined;
  const entries = Object.entries(value).slice(0, MAX_LISTS);
  const columns = entries.filter((entry): entry is [string, unknown[]] => isUsableKey(entry[0]) && isColumn(entry[1]));
  const [[, first] = ['', []]] = columns;
  if (
    columns.length < Math.max(2, entries.length * 0.6) ||
    columns.some(([, cells]) => cells.length !== first.length)
  ) {
    return undefined;
  }
  return {
    path,
    keys,
    holders,
    each: `zip(${columns.map(([key]) => child(path, key)).join(', ')})`,
    items: first.map((_, row) => columns.map(([, cells]) => cells[row])),
    header: { path, name: '', columns: columns.map(([title]) => ({ title })) },
    isPairs: false,
  };
}

function isColumn(value: unknown): boolean {
  return Array.isArray(value) && value.length > 1 && value.every((cell) => typeof cell !== 'object' || cell === null);
}
