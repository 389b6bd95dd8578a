const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');

/** Lower-case words with single spaces, and numbers as digits, whether they were typed or spoken. */
export function wordsOf(text: string): string {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/([ap])\.m\b/g, '$1m')
    .replace(/\bsecond wind\b/g, 'shop');
  return (plain.match(/\d+(?:[.:/-]\d+)*(?:st|nd|rd|th)?|\p{L}+/gu) ?? [])
    .map((word) => (NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : word))
    .join(' ');
}

/** The places in a list, from 1, that the words name: "the second one", "the first two", "number 3", "the last". */
export function positionsIn(said: string, length: number): number[] {
  const [, end, count] = said.match(/\b(first|last) ([2-9])\b(?! pairs?)/) ?? [];
  const start = end === 'last' ? Math.max(length - Number(count), 0) : 0;
  if (count) return Array.from({ length: Number(count) }, (_, index) => start + index + 1);
  const words = said.split(' ');
  const isBare = /^(compare )?\d( (and |with |vs )?\d)*( please)?$/.test(said);
  return words.flatMap((word, index) => {
    if (word === 'last') return length;
    if (ORDINALS.includes(word)) return ORDINALS.indexOf(word) + 1;
    const isNumbered = /^\d$/.test(word) && (isBare || words[index - 1] === 'number');
    return isNumbered || /^\d(st|nd|rd|th)$/.test(word) ? Number.parseInt(word, 10) : [];
  });
}

/** "Do you have it in 9?" asks, where "Can I have it in 9?" orders. */
export function onlyAsks(said: string): boolean {
  return /^(is|are|do|does|whats?|when|which|how)\b/.test(said) && !/^(how|what) about\b/.test(said);
}

export const anyOf = (words: string[]): string => new Intl.ListFormat('en', { type: 'disjunction' }).format(words);
