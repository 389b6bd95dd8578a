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

export function withoutCaseOrAccents(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}
