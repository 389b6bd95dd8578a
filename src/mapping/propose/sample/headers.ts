import { isRecord } from '../../../lib/json.ts';
import { isUsableKey } from './keys.ts';
import { child, element } from './paths.ts';
import { ending, wordsOf } from './words.ts';

/** The names of the columns of rows that are lists. */
export interface Header {
  path: string;
  name: string;
  /** A column has a `path` where its title is a value in the response, and not a key. */
  columns: { title: string; path?: string }[];
}

const HEADER = ending('columns?|cols|headers?|fields|schema|column (?:names|info|metadata)|row type|meta|names');
const CELLS = ending('f|c|cells?|values?|rows?|data|columns?|fields?|dimensions?|metrics?');
const TITLE_KEYS = ['name', 'title', 'label', 'display_name', 'displayName', 'Name', 'ColumnName', 'text', 'id'];
const MAX_COLUMNS = 200;

/** A list of names, or of objects with names, under a key such as `columns`. */
export function headerAt(path: string, name: string, list: unknown[]): Header | undefined {
  if (!HEADER.test(name) || list.length === 0 || list.length > MAX_COLUMNS) return undefined;
  const key = TITLE_KEYS.find((each) => list.every((column) => isRecord(column) && typeof column[each] === 'string'));
  const titles = list.map((column) => (key && isRecord(column) ? column[key] : column));
  if (!titles.every(isTitle) || list.some((column) => isRecord(column) && 'value' in column)) return undefined;
  const columns = titles.map((title, index) => ({
    title,
    path: key ? child(element(path, index), key) : element(path, index),
  }));
  return { path, name, columns };
}

/** A first row of different words, above other rows, as a spreadsheet has. */
export function headerInFirstRow(path: string, rows: unknown[]): Header | undefined {
  const [first] = rows;
  if (rows.length < 2 || !Array.isArray(first) || first.length < 2 || !rows.every(Array.isArray)) return undefined;
  const isWords = first.every((cell) => isTitle(cell) && /^\p{L}/u.test(cell));
  return isWords && new Set(first).size === first.length ? headerAt(element(path, 0), 'header', first) : undefined;
}

/** The header of these cells. `name` is their key in words, and is empty where they are the rows themselves. */
export function headerFor(headers: Header[], name: string, rows: unknown[][]): Header | undefined {
  if (name && !CELLS.test(name)) return undefined;
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const fitting = headers.filter(({ columns }) => columns.length === width);
  const stem = wordsOf(name).split(' ')[0]?.replace(/s$/, '');
  return fitting.find((header) => stem && header.name.startsWith(stem)) ?? fitting[0];
}

function isTitle(value: unknown): value is string {
  return typeof value === 'string' && isUsableKey(value);
}
