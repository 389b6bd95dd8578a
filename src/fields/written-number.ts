import { memoize } from '../lib/memoize.ts';
import { toPlainFigures } from './figures.ts';

/** A number as a tool wrote it for people, such as "-R$ 1.240,50" or "12 kg". */
export interface WrittenNumber {
  negative: boolean;
  /** Its digits and separators. */
  figure: string;
  /** Its decimal mark, or `undefined` where the figure does not tell, as in 1,200 or 12. */
  decimal: string | undefined;
  exponent: string;
  /** The text around the figure, less signs and spaces. */
  before: string;
  after: string;
  /** Whether nothing parts that text from a whole number, as in Q4. */
  joined: boolean;
}

const LONGEST = 60;
const INTEGER = /^\d+$/;
const PARTS = /^(\D*?)((?:(?<![\p{L}\p{M}])\.)?\d+(?:[.,٫]\d+|[ '٬]\d{3}(?!\d))*)([eE][+-]?\d+)?(\D*)$/u;
const GROUPED = /^[1-9]\d{0,2}([., '٬])(?:\d{2,3}\1)*\d{3}$/;
const FRACTION = /^(.*)([.,٫])\d+$/;
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const SYMBOL = /^(?:[A-Z]{0,3} ?\p{Sc} ?[A-Z]{0,3}|[%٪‰])$/u;
const CURRENCIES = Intl.supportedValuesOf('currency');

export const decimalMarkOf = memoize(
  (locale: string): string =>
    new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(0.5).find(({ type }) => type === 'decimal')
      ?.value ?? '.',
);

const currencySymbols = memoize((locale: string): Set<string> => {
  const symbols = (['symbol', 'narrowSymbol'] as const).flatMap((currencyDisplay) =>
    CURRENCIES.map((currency) => {
      const parts = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay }).formatToParts(1);
      return parts.find(({ type }) => type === 'currency')?.value ?? currency;
    }),
  );
  return new Set([...CURRENCIES, ...symbols.map((symbol) => withoutPoints(toPlainFigures(symbol)))]);
});

/** The power of ten of each word that shortens a number, such as "K" or "Mio". */
const scaleWords = memoize((locale: string): Map<string, number> => {
  const words = new Map<string, number>();
  for (const compactDisplay of ['short', 'long'] as const) {
    const format = new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay });
    for (let power = 3; power <= 12; power++) {
      for (const digit of [1, 2, 5]) {
        const word = format.formatToParts(digit * 10 ** power).find(({ type }) => type === 'compact')?.value ?? '';
        const key = withoutPoints(toPlainFigures(word));
        if (key && !words.has(key)) words.set(key, power);
      }
    }
  }
  return words;
});

/** Turns the "K" of $1.2K into an exponent. */
export function withScale(number: WrittenNumber, locale: string): WrittenNumber {
  if (!number.after || number.exponent) return number;
  const [word = '', ...rest] = withoutPoints(number.after).split(' ');
  const power = scaleWords(locale).get(word) ?? scaleWords('en').get(word);
  return power ? { ...number, exponent: `e${power}`, after: rest.join(' ') } : number;
}

export function parseWrittenNumber(written: string): WrittenNumber | undefined {
  const match = written.length <= LONGEST && PARTS.exec(toPlainFigures(written));
  if (!match) return undefined;
  const [, before = '', figure = '', exponent = '', after = ''] = match;
  const marks = readMarks(figure);
  if (!marks) return undefined;
  return {
    negative: before.includes('-') || after === '-' || (before.includes('(') && after.includes(')')),
    figure,
    decimal: marks.decimal,
    exponent,
    before: withoutSigns(before),
    after: withoutSigns(after),
    joined: INTEGER.test(figure) && !(before + after).includes(' '),
  };
}

/** Gives `undefined` for what is no number, such as 1.2.3. */
export function readMarks(figure: string): { decimal: string | undefined } | undefined {
  if (INTEGER.test(figure) || AMBIGUOUS.test(figure)) return { decimal: undefined };
  const group = GROUPED.exec(figure)?.[1];
  if (group) return { decimal: { '.': ',', ',': '.' }[group] };
  const [, whole, decimal] = FRACTION.exec(figure) ?? [];
  if (whole === undefined) return undefined;
  return /^\d*$/.test(whole) || (GROUPED.exec(whole)?.[1] ?? decimal) !== decimal ? { decimal } : undefined;
}

/** The figure with no grouping and a decimal point. */
export function toDecimal(figure: string, decimal: string): string {
  return figure.replace(/\D/g, (mark) => (mark === decimal ? '.' : ''));
}

/** `decimal` is the mark to assume where the figure does not tell. */
export function numberValue(number: WrittenNumber, decimal: string): number {
  return Number(toDecimal(number.figure, number.decimal ?? decimal) + number.exponent) * (number.negative ? -1 : 1);
}

/** Whether it is a bare number, a percentage or money, unlike "Room 12". */
export function isQuantity({ before, after, joined }: WrittenNumber, locale: string): boolean {
  return [before, after].every((unit) => {
    if (!unit || SYMBOL.test(unit)) return true;
    // Some currencies are a single letter, which is also how codes start and how thousands are shortened.
    if (/^[A-Z]$/.test(unit) && joined) return false;
    if (/^[A-Z]{3}$/.test(unit) && !joined) return true;
    return ['en', locale].some((language) => currencySymbols(language).has(withoutPoints(unit)));
  });
}

function withoutSigns(text: string): string {
  return text.replace(/[()+-]/g, '').trim();
}

function withoutPoints(symbol: string): string {
  return symbol.replaceAll('.', '');
}
