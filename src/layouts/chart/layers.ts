import type { Series, Value } from './chart.ts';

/** Where a series is drawn: from `bases`, or zero if there are none, to `ends`. */
export interface Layer {
  ends: Value[];
  bases?: number[];
}

/** Stacked positive values pile up from zero, and negative ones down. */
export function layersOf(series: Series[], rows: number, stacked: boolean): Layer[] {
  if (!stacked) return series.map(({ values }) => ({ ends: values }));
  const above = new Float64Array(rows);
  const below = new Float64Array(rows);
  return series.map(({ values }) => {
    const bases: number[] = [];
    const ends: Value[] = [];
    for (let row = 0; row < rows; row++) {
      const value = values[row] ?? null;
      const pile = (value ?? 0) < 0 ? below : above;
      const base = pile[row] ?? 0;
      pile[row] = base + (value ?? 0);
      bases.push(base);
      ends.push(value === null ? null : base + value);
    }
    return { bases, ends };
  });
}

export function rangeOf(layers: Layer[]): { least: number; most: number; areWhole: boolean } {
  const range = { least: Number.POSITIVE_INFINITY, most: Number.NEGATIVE_INFINITY, areWhole: true };
  for (const { ends } of layers) {
    for (const end of ends) {
      if (typeof end !== 'number') continue;
      range.least = Math.min(range.least, end);
      range.most = Math.max(range.most, end);
      range.areWhole &&= Number.isInteger(end);
    }
  }
  return range;
}
