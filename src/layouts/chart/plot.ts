import { type Chart, seriesClasses } from './chart.ts';
import { labelSets, strides, widthOf } from './labels.ts';
import { layersOf, rangeOf } from './layers.ts';
import { barMarks, type Geometry, lineMarks } from './marks.ts';
import { captionOf, formatTicks, formatValue, roundTicks } from './numbers.ts';
import type { Stop, StopValue } from './stops.ts';
import { slicesOf, standoutRows } from './thin.ts';
import { xAxisOf } from './x-axis.ts';

const MAX_STOPS = 370;
const MAX_STOP_VALUES = 1200;
const MAX_HORIZONTAL_BARS = 200;

interface PlotOptions {
  zone: string;
  locale: string;
  nameOf(row: number): string;
  /** Whether to list the tooltip's stops. Only the widget runs the script that shows them. */
  hasStops: boolean;
}

/** Lines, areas or bars, with their axes. */
export function plotOf(chart: Chart, options: PlotOptions): object {
  const { kind, rows, series } = chart;
  const { zone, locale, nameOf } = options;
  const stacked = chart.stacked && series.length > 1;
  const isFilled = kind !== 'line' || stacked;
  const layers = layersOf(series, rows.length, stacked);
  const { least, most, areWhole } = rangeOf(layers);
  const ticks = roundTicks(isFilled ? Math.min(0, least) : least, isFilled ? Math.max(0, most) : most, areWhole);
  const [bottom = 0, top = 1] = [ticks[0], ticks.at(-1)];
  const scale = (value: number): number => (value - bottom) / (top - bottom);
  const texts = formatTicks(ticks, chart, locale);
  const valueTicks = ticks.map((tick, index) => ({ at: scale(tick), text: texts[index] ?? '' }));

  const { positions, band, choices } = xAxisOf(chart, zone, locale);
  const geometry = { layers, positions, band, scale, stacked };
  const lanes = stacked ? 1 : series.length;
  const isHorizontal = hasHorizontalBars(chart, lanes);
  const marks = kind === 'bar' ? barMarks(geometry, isHorizontal) : lineMarks(geometry, isFilled);
  const valueChoices = () =>
    Array.from(strides(ticks.length, ticks.length), (shown) => valueTicks.filter((_, at) => shown.includes(at)));
  const gridLine = (tick: number): string =>
    isHorizontal ? `M${Math.round(scale(tick) * 1000)},0v1000` : `M0,${Math.round((1 - scale(tick)) * 1000)}h1000`;
  return {
    shape: kind === 'bar' ? (isHorizontal ? 'rows' : 'columns') : stacked ? 'stack' : 'lines',
    lanes: Math.min(lanes, 4),
    caption: captionOf(chart),
    side: isHorizontal ? rows.map((_, row) => nameOf(row)) : texts.toReversed(),
    labelSets: labelSets(isHorizontal ? valueChoices : choices),
    grid: ticks.map(gridLine).join(''),
    zero: ticks.includes(0) ? gridLine(0) : '',
    marks: marks.map((each, index) => ({ ...each, look: seriesClasses(index) })),
    stops: options.hasStops ? JSON.stringify(stopsOf(chart, geometry, options)) : undefined,
  };
}

/**
 * Bars are horizontal where their names would not all fit beneath them. Short names, such as months, may
 * be skipped.
 */
function hasHorizontalBars({ kind, xType, rows }: Chart, lanes: number): boolean {
  if (kind !== 'bar' || xType !== 'category' || rows.length * lanes > MAX_HORIZONTAL_BARS) return false;
  const widest = Math.max(...rows.map(({ label = '' }) => widthOf(label.slice(0, 40))));
  return widest > 2.6 && (widest > 7.5 || (widest + 0.8) * rows.length > 18);
}

function stopsOf(chart: Chart, { layers, positions, scale }: Geometry, { nameOf, locale }: PlotOptions): Stop[] {
  const columns = chart.series.map(({ values }) => values);
  const most = Math.min(MAX_STOPS, Math.floor(MAX_STOP_VALUES / columns.length));
  const slices = slicesOf(positions, positions.length <= most ? most : Math.min(most, 200));
  const short = (share: number): number => Number(share.toFixed(4));
  return standoutRows(columns, slices).map((row) => [
    short(positions[row] ?? 0),
    nameOf(row),
    columns.map((values, index): StopValue => {
      const value = values[row];
      if (typeof value !== 'number') return null;
      return [formatValue(value, chart, locale), short(scale(layers[index]?.ends[row] ?? value))];
    }),
  ]);
}
