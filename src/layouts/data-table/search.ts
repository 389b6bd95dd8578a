import { toPlainFigures } from '../../fields/figures.ts';
import { decimalMarkOf, readMarks, toDecimal } from '../../fields/written-number.ts';
import { cellText, type Row } from './table.ts';

/** Only the text of a row that holds money depends on the locale. */
const searchTexts = new WeakMap<Row, { text: string; locale: string | undefined }>();

// Letters that Unicode does not take apart, as people type them on a keyboard that lacks them.
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
// Latin and Arabic marks only: in Japanese or Hindi, a mark makes another letter.
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0640/g;

const FIGURE = /(?<!\d)\d+(?:[.,٫]\d+|[ '٬]\d{3}(?!\d))+/g;

/** The rows that hold every word of the query, in any cells. A figure is found however it is grouped. */
export function searchRows(rows: Row[], query: string, locale: string): Row[] {
  const words = [...new Set(normalizeForSearch(query).split(/\s+/))].map((word) => [
    ...new Set([word, withBareFigures(word, decimalMarkOf(locale))]),
  ]);
  return rows.filter((row) => {
    const text = searchTextOf(row, locale);
    return words.every((spellings) => spellings.some((word) => text.includes(word)));
  });
}

function searchTextOf(row: Row, locale: string): string {
  const known = searchTexts.get(row);
  if (known && (known.locale ?? locale) === locale) return known.text;
  const spellings = new Set<string>();
  for (const cell of row) {
    const shown = normalizeForSearch(cellText(cell, locale));
    // A cell such as 1,200 may be a thousand or a fraction, so it is found as either.
    const bare = withBareFigures(shown, '');
    spellings.add(shown).add(bare);
    if (bare !== shown) spellings.add(withBareFigures(shown, ','));
  }
  const text = [...spellings].join('\n');
  searchTexts.set(row, { text, locale: row.some((cell) => cell.parts) ? locale : undefined });
  return text;
}

/** Writes each figure as 1526.88. `decimal` is the mark to assume where a figure does not tell. */
function withBareFigures(text: string, decimal: string): string {
  return text.replace(FIGURE, (figure) => {
    const marks = readMarks(figure);
    return marks ? toDecimal(figure, marks.decimal ?? decimal) : figure;
  });
}

function normalizeForSearch(text: string): string {
  return toPlainFigures(text)
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
