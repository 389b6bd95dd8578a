import { scaleLinear } from 'd3-scale';
import { cutText } from '../../cards/shorten.ts';
import { formatExact } from '../../fields/number.ts';
import type { Chart } from './chart.ts';
import { cutToWidth, strides, type Tick, type TickChoices } from './labels.ts';
import { formatTicks } from './numbers.ts';
import { areMidnights } from './read-x.ts';
import { formatTimeTicks, timeFormat, timeTicks } from './times.ts';

const MAX_TICKS = 8;
const MAX_CATEGORIES = 24;
/** Up to this many bars or days are labelled themselves, as round ticks would fall between them. */
const FEW_ROWS = 16;

interface XAxis {
  /** Where each row is, from 0 to 1. */
  positions: number[];
  /** The room that one row has for its bars. */
  band: number;
  choices: TickChoices;
}

/** Names a row in full, for the tooltip and the table. */
export function rowNamer({ xType, rows }: Chart, zone: string, locale: string): (row: number) => string {
  const format = xType === 'time' ? timeFormat(rows, zone, locale) : undefined;
  return (row) => {
    const { x = 0, label = '–' } = rows[row] ?? {};
    if (format) return format.format(x);
    if (xType === 'category') return label;
    return isYear(x) ? String(x) : formatExact(x, locale);
  };
}

export function xAxisOf(chart: Chart, zone: string, locale: string): XAxis {
  const { kind, xType, rows } = chart;
  const xs = rows.map(({ x }, index) => (xType === 'category' ? index : x));
  const [from = 0, to = 0] = [xs[0], xs.at(-1)];
  const step = xs.reduce((least, x, index) => Math.min(least, x - (xs[index - 1] ?? x) || least), to - from);
  const margin = kind === 'bar' ? step / 2 : 0;
  const length = to - from + 2 * margin;
  const at = (x: number): number => (length ? (x - from + margin) / length : 0.5);

  const ticksAt = (values: number[], width: number): Tick[] => {
    let texts: string[];
    if (xType === 'time') texts = formatTimeTicks(values, zone, locale);
    else if (xType === 'number') texts = values.every(isYear) ? values.map(String) : formatTicks(values, {}, locale);
    else texts = values.map((x) => cutToWidth(cutText(rows[x]?.label ?? '–', 40), Math.min(12, width * 0.42)));
    return values.map((x, index) => ({ at: at(x), text: texts[index] ?? '' }));
  };
  const areDays = xType === 'time' && areMidnights(rows);
  const areWhole = xs.every(Number.isInteger);
  function* choices(width: number): Iterable<Tick[]> {
    const labelsRows = xType === 'category' || !length || (rows.length <= FEW_ROWS && (kind === 'bar' || areDays));
    // No tick falls between two days, or between two whole numbers.
    const most = Math.min(MAX_TICKS, Math.ceil(width / 5), areDays ? rows.length : areWhole ? to - from : MAX_TICKS);
    for (let count = labelsRows ? 0 : most; count >= 1; count--) {
      const round = xType === 'time' ? timeTicks(from, to, count, zone) : scaleLinear([from, to], [0, 1]).ticks(count);
      if (round.length > 1) yield ticksAt(round, width);
    }
    for (const shown of strides(rows.length, labelsRows ? MAX_CATEGORIES : 2)) {
      yield ticksAt(
        shown.map((row) => xs[row] ?? 0),
        width,
      );
    }
  }
  return { positions: xs.map(at), band: length ? step / length : 1, choices };
}

/** A year is written with no separator. */
function isYear(x: number): boolean {
  return Number.isInteger(x) && x >= 1000 && x < 3000;
}
