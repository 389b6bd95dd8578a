import { DAY_MS, readMoment } from '../../fields/date.ts';
import { readNumber } from '../../fields/number.ts';
import { readText } from '../../fields/text.ts';
import { DateError } from '../../fields/written-date.ts';
import type { Chart, Row } from './chart.ts';

/** Past this, a sum or a range could overflow. */
export const LARGEST = 1e100;
const ISO_DATE = /^\s*\d{4}-\d\d-\d\d/;
const UNIX_SECONDS = { from: 978_307_200, to: 1e10 };

type XType = Chart['xType'];

/** Reads each distinct x on the axis that was named, else on the one that they all fit. */
export function readXs(sent: unknown[], named: XType | undefined): { xType: XType; xs: (Row | undefined)[] } {
  const looksLikeTime = (x: unknown): boolean => unixTime(x) !== undefined || ISO_DATE.test(String(readText(x)));
  const xType = named ?? (sent.every(looksLikeTime) ? 'time' : 'category');
  if (xType !== 'category') {
    const xs = sent.map(xType === 'time' ? readTime : readQuantity);
    if (named ? xs.some(Boolean) : xs.every(Boolean)) return { xType, xs };
  }
  return { xType: 'category', xs: sent.map((x, index) => ({ x: index, label: readText(x) })) };
}

function readQuantity(sent: unknown): Row | undefined {
  const x = readNumber(sent);
  return x === undefined || Math.abs(x) > LARGEST ? undefined : { x };
}

function readTime(sent: unknown): Row | undefined {
  const unix = unixTime(sent);
  if (unix !== undefined) return { x: unix };
  try {
    const { kind, ms } = readMoment(sent);
    return { x: ms, isWallClock: kind !== 'instant' };
  } catch (error) {
    if (error instanceof DateError) return undefined;
    throw error;
  }
}

/** Seconds, which may have a fraction, or milliseconds, from 2001 on. */
function unixTime(sent: unknown): number | undefined {
  const time = readNumber(sent) ?? 0;
  const isSeconds = (seconds: number): boolean => seconds >= UNIX_SECONDS.from && seconds < UNIX_SECONDS.to;
  if (isSeconds(time)) return Math.round(time * 1000);
  return isSeconds(time / 1000) ? Math.round(time) : undefined;
}

export function areMidnights(rows: Row[]): boolean {
  return rows.every(({ x }) => x % DAY_MS === 0);
}
