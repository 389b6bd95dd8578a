import { arc, pie } from 'd3-shape';
import { type Chart, seriesClasses } from './chart.ts';
import { formatValue, numberFormat } from './numbers.ts';

const MAX_SHARES = 12;
const SMALLEST_WRITTEN = 0.001;

interface Share {
  name: string;
  value: number | null;
}

const ring = arc().cornerRadius(2).digits(1);

/** A ring's slices in the order sent. Past `MAX_SHARES`, the smallest become one, named `other`. */
export function sharesOf(all: Share[], other: string, chart: Chart, locale: string): object[] {
  const shares = all.length > MAX_SHARES ? withSmallestJoined(all, other) : all;
  const total = sumOf(shares);
  const percent = numberFormat(locale, { style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const written = (part: number): string =>
    part > 0 && part < SMALLEST_WRITTEN ? `<${percent.format(SMALLEST_WRITTEN)}` : percent.format(part);
  const slices = pie<Share>()
    .value(({ value }) => value ?? 0)
    .sort(null)(shares);
  return slices.map(({ data: { name, value }, startAngle, endAngle }, index) => ({
    name,
    look: seriesClasses(index),
    value: value === null ? '' : formatValue(value, chart, locale),
    percent: value === null || total === 0 ? '–' : written(value / total),
    path: value ? ring({ startAngle, endAngle, padAngle: 0.02, innerRadius: 60, outerRadius: 100 }) : '',
  }));
}

function withSmallestJoined(shares: Share[], name: string): Share[] {
  const largest = new Set(shares.toSorted((a, b) => (b.value ?? 0) - (a.value ?? 0)).slice(0, MAX_SHARES - 1));
  const rest = shares.filter((share) => !largest.has(share));
  return [...shares.filter((share) => largest.has(share)), { name, value: sumOf(rest) }];
}

function sumOf(shares: Share[]): number {
  return shares.reduce((sum, { value }) => sum + (value ?? 0), 0);
}
