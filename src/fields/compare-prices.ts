import { formatMoney, type Money } from './money.ts';

interface Figure {
  /** Two where the separator could group thousands or mark decimals. */
  values: number[];
  /** What is written around the digits, such as "$". */
  mark: string;
}

const ONE_FIGURE = /^([^\d-]*)(\d(?:[\d\s.,'’]*\d)?)(\D*)$/;
const CURRENCY_MARK = /^(?:\p{L}{0,3}\p{Sc}|\p{L}{1,3}\.?)$/u;

/** Negative where `a` is the lower. `undefined` where they are not surely in one currency, or one is not a figure. */
export function comparePrices(a: Money, b: Money, fallback: string | undefined): number | undefined {
  const currency = a.currency ?? fallback;
  const otherCurrency = b.currency ?? fallback;
  if (currency !== otherCurrency && currency?.toUpperCase() !== otherCurrency?.toUpperCase()) return undefined;
  if ('amount' in a && 'amount' in b) return Number(a.amount) - Number(b.amount);

  const first = figureOf(a);
  const second = figureOf(b);
  if (!first || !second) return undefined;
  const marks = [first.mark, second.mark].filter(Boolean);
  const isOneCurrency = currency
    ? marks.every((mark) => marksOf(currency).includes(mark))
    : marks.length === 1 && CURRENCY_MARK.test(marks.join());
  if (first.mark !== second.mark && !isOneCurrency) return undefined;

  // Two prices of one product are near each other, which settles whether "1,299" is a thousand or so.
  const pairs = first.values.flatMap((x) => second.values.map((y) => ({ gap: Math.abs(Math.log(x / y)), by: x - y })));
  return pairs.sort((x, y) => x.gap - y.gap)[0]?.by;
}

function figureOf(price: Money): Figure | undefined {
  if ('amount' in price) return { values: [Number(price.amount)], mark: '' };
  const [, before = '', figure, after = ''] = ONE_FIGURE.exec(price.written) ?? [];
  if (!figure || /[.,]$/.test(before.replace(/\p{L}\./u, ''))) return undefined;
  const digits = Number(figure.replace(/\D/g, ''));
  const decimals = /[.,](\d+)$/.exec(figure)?.[1]?.length ?? 0;
  const values = decimals === 3 ? [digits, digits / 1000] : [digits / 10 ** decimals];
  return { values, mark: markOf(before + after.replace(/^[.,][-–]/, '')) };
}

function marksOf(currency: string): string[] {
  const symbol = markOf(formatMoney({ amount: '0' }, currency, 'en').replace(/[\d.]/g, ''));
  return [markOf(currency), symbol, symbol.replace(/^[A-Z]+(?=\p{Sc})/u, '')];
}

function markOf(text: string): string {
  return text.replace(/[\s\p{Cf}]/gu, '').toUpperCase();
}
