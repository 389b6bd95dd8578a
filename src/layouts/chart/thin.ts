import type { Value } from './chart.ts';

/** Rows from `start` up to, but not including, `end`. */
type Slice = { start: number; end: number };

/** Splits the rows into at most `count` slices of equal width. If there are few, each is a slice of its own. */
export function slicesOf(positions: number[], count: number): Slice[] {
  const slices: Slice[] = [];
  let last = -1;
  for (const [row, position] of positions.entries()) {
    const index = positions.length <= count ? row : Math.min(count - 1, Math.floor(position * count));
    const slice = slices.at(-1);
    if (slice && index === last) slice.end = row + 1;
    else slices.push({ start: row, end: row + 1 });
    last = index;
  }
  return slices;
}

/** The rows that keep the columns' outline: both ends, and each slice's highest value, lowest value and first gap. */
export function outlineRows(columns: Value[][], slices: Slice[]): number[] {
  const kept = new Set([0, (slices.at(-1)?.end ?? 1) - 1]);
  for (const { start, end } of slices) {
    let [low, high, gap] = [-1, -1, -1];
    let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const values of columns) {
      for (let row = start; row < end; row++) {
        const value = values[row];
        if (value === null && gap < 0) gap = row;
        if (typeof value !== 'number') continue;
        if (value < least) [least, low] = [value, row];
        if (value > most) [most, high] = [value, row];
      }
    }
    kept.add(low).add(high).add(gap);
  }
  kept.delete(-1);
  return [...kept].sort((a, b) => a - b);
}

/** From each slice, the row that is furthest from its series' mean there: the one that a visitor would point at. */
export function standoutRows(columns: Value[][], slices: Slice[]): number[] {
  return slices.map(({ start, end }) => {
    let [standout, furthest] = [start, -1];
    for (const values of columns) {
      let [sum, count] = [0, 0];
      for (let row = start; row < end; row++) {
        sum += values[row] ?? 0;
        if (typeof values[row] === 'number') count++;
      }
      for (let row = start; row < end; row++) {
        const distance = Math.abs((values[row] ?? Number.NaN) - sum / count);
        if (distance > furthest) [standout, furthest] = [row, distance];
      }
    }
    return standout;
  });
}
