import { toPlainFigures } from '../../fields/figures.ts';
import type { ValueAudience } from '../../fields/typed-value.ts';
import { decimalMarkOf, readMarks, toDecimal } from '../../fields/written-number.ts';
import { withoutCaseOrAccents } from '../../lib/accents.ts';
import type { Steps } from '../../lib/steps.ts';
import { isoDate } from './iso-date.ts';
import { type Cell, cellText, type Row, type Table } from './table.ts';

interface SearchText {
  text: string;
  /** Only the text of a row that holds money or typed values depends on who reads it. */
  reader: string | undefined;
}

const searchTexts = new WeakMap<Table, SearchText[]>();

const FIGURE = /(?<!\d)\d+(?:[.,٫]\d+|[ '٬]\d{3}(?!\d))+/g;

/** The rows that hold every word of the query, in any cells. A figure is found however it is grouped. */
export function* searchRows(table: Table, rows: number[], query: string, audience: ValueAudience): Steps<number[]> {
  const reader = `${audience.locale} ${audience.timeZone}`;
  const words = [...new Set(normalizeForSearch(query).split(/\s+/))].map((word) => [
    ...new Set([word, withBareFigures(word, decimalMarkOf(audience.locale))]),
  ]);
  const texts = searchTexts.get(table) ?? Array<SearchText>(table.length);
  searchTexts.set(table, texts);
  const found: number[] = [];
  for (const row of rows) {
    let known = texts[row];
    if (!known || (known.reader ?? reader) !== reader) known = searchTextOf(table.rowAt(row), audience, reader);
    texts[row] = known;
    const { text } = known;
    if (words.every((spellings) => spellings.some((word) => text.includes(word)))) found.push(row);
    yield;
  }
  return found;
}

function searchTextOf(row: Row, audience: ValueAudience, reader: string): SearchText {
  const shown = row.map((cell) => normalizeForSearch(findableText(cell, audience))).join('\n');
  // A cell such as 1,200 may be a thousand or a fraction, so it is found as either.
  const bare = withBareFigures(shown, '');
  const spellings = bare === shown ? [shown] : [...new Set([shown, bare, withBareFigures(shown, ',')])];
  const isFormatted = row.some(({ parts, typed }) => typed || parts.some((part) => typeof part !== 'string'));
  return { text: spellings.join('\n'), reader: isFormatted ? reader : undefined };
}

/** A date is also found as 2027-03-05, and a figure by its bare digits, whatever marks the locale gives it. */
function findableText(cell: Cell, audience: ValueAudience): string {
  const { typed } = cell;
  const shown = cellText(cell, audience);
  if (typed && 'date' in typed) return `${shown}\n${isoDate(typed, audience.timeZone)}`;
  return typed && 'number' in typed ? `${shown}\n${typed.digits ?? typed.number}` : shown;
}

/** Writes each figure as 1526.88. `decimal` is the mark to assume where a figure does not tell. */
function withBareFigures(text: string, decimal: string): string {
  return text.replace(FIGURE, (figure) => {
    const marks = readMarks(figure);
    return marks ? toDecimal(figure, marks.decimal ?? decimal) : figure;
  });
}

function normalizeForSearch(text: string): string {
  return withoutCaseOrAccents(toPlainFigures(text));
}
