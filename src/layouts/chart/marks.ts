import { area, line } from 'd3-shape';
import type { Layer } from './layers.ts';
import { outlineRows, slicesOf, standoutRows } from './thin.ts';

/** The side of the `viewBox`, which is stretched over the plot. */
const SIZE = 1000;
/** The slices that all series share, which bounds the size of the SVG. */
const SLICE_BUDGET = 900;
const MAX_SLICES = 400;
const MAX_DOTTED = 12;
const THINNEST_BAR = 1.5;
const WIDEST_BAR = 140;

/** A series' paths. */
interface SeriesPaths {
  fill?: string;
  line?: string;
  dots?: string;
}

export interface Geometry {
  layers: Layer[];
  positions: number[];
  band: number;
  stacked: boolean;
  /** Where a value is on its axis, from 0 to 1. */
  scale(value: number): number;
}

export function lineMarks(geometry: Geometry, isFilled: boolean): SeriesPaths[] {
  const { layers, positions, scale, stacked } = geometry;
  const x = (row: number): number => (positions[row] ?? 0) * SIZE;
  const y = (value: number): number => Math.round((1 - scale(value)) * SIZE);
  const slices = slicesOf(positions, sliceCount(layers.length * (isFilled ? 2 : 1)));
  const shared = stacked ? sharedRows(geometry, sliceCount(layers.length * 3)) : undefined;
  return layers.map(({ ends, bases }) => {
    const rows = (shared ?? outlineRows([ends], slices)).filter((row) => ends[row] !== undefined);
    const has = (row = -1): boolean => typeof ends[row] === 'number';
    const end = (row: number): number => y(ends[row] ?? 0);
    // A point between two gaps has no line to show it.
    const isDotted = positions.length <= MAX_DOTTED && layers.length <= 3 && !stacked;
    const dotted = rows.filter((row, at) => has(row) && (isDotted || !(has(rows[at - 1]) || has(rows[at + 1]))));
    const filled = area(x, (row) => y(bases?.[row] ?? 0), end)
      .defined(has)
      .digits(0);
    return {
      fill: isFilled ? (filled(rows) ?? '') : '',
      line: line(x, end).defined(has).digits(0)(rows) ?? '',
      dots: dotted.map((row) => `M${Math.round(x(row))},${end(row)}h.01`).join(''),
    };
  });
}

export function barMarks(geometry: Geometry, isHorizontal: boolean): SeriesPaths[] {
  const { layers, positions, band, scale, stacked } = geometry;
  const rows = sharedRows(geometry, sliceCount(layers.length * 3));
  const lanes = stacked ? 1 : layers.length;
  const group = Math.min(band * SIZE * (isHorizontal ? 0.6 : 0.7), isHorizontal ? SIZE : WIDEST_BAR * lanes);
  const width = short(Math.max((group / lanes) * (lanes > 1 ? 0.88 : 1), THINNEST_BAR));
  return layers.map(({ ends, bases }, index) => {
    const offset = ((stacked ? 0 : index) + 0.5) * (group / lanes) - group / 2 - width / 2;
    const bars = rows.map((row) => {
      const [base, end] = [bases?.[row] ?? 0, ends[row]];
      if (typeof end !== 'number' || end === base) return '';
      const side = short((positions[row] ?? 0) * SIZE + offset);
      const from = Math.round(scale(base) * SIZE);
      // A tiny value gets a bar of a least length, so that it does not look like zero.
      const length = Math.sign(end - base) * Math.max(Math.abs(Math.round(scale(end) * SIZE) - from), 3);
      return isHorizontal
        ? `M${from},${side}h${length}v${width}h${-length}z`
        : `M${side},${SIZE - from}v${-length}h${width}v${length}z`;
    });
    return { fill: bars.join('') };
  });
}

/** Bars and stacked areas meet one another, so all series keep the same rows. */
function sharedRows({ layers, positions }: Geometry, count: number): number[] {
  if (positions.length <= count * 3) return [...positions.keys()];
  const columns = layers.map(({ ends }) => ends);
  const slices = slicesOf(positions, count);
  return [...new Set([...outlineRows(columns, slices), ...standoutRows(columns, slices)])].sort((a, b) => a - b);
}

function sliceCount(paths: number): number {
  return Math.max(40, Math.min(MAX_SLICES, Math.floor(SLICE_BUDGET / paths)));
}

function short(length: number): number {
  return Number(length.toFixed(1));
}
