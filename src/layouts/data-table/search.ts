import type { Row } from './table.ts';

const searchTexts = new WeakMap<Row, string>();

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
  '’': "'",
};
// Latin and Arabic marks only: in Japanese or Hindi, a mark makes another letter.
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u065f]|\u0640/g;

/** The rows that hold every word of the query, in any cells. */
export function searchRows(rows: Row[], query: string): Row[] {
  const words = [...new Set(normalizeForSearch(query).split(/\s+/))];
  return rows.filter((row) => {
    const text = searchTextOf(row);
    return words.every((word) => text.includes(word));
  });
}

function searchTextOf(row: Row): string {
  let text = searchTexts.get(row);
  if (text === undefined) {
    text = normalizeForSearch(row.map((cell) => cell.text).join('\n'));
    searchTexts.set(row, text);
  }
  return text;
}

function normalizeForSearch(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς’]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
