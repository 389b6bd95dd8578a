import type { Point } from './coordinates.ts';

export interface Position {
  x: number;
  y: number;
}

/** Web Mercator's square world ends at this latitude. */
export const EDGE_LATITUDE = 85.0511;

/** Places in a world that is 1 wide and 1 high. An `x` is past 1 where crossing the date line keeps them closer. */
export function project(points: Point[]): Position[] {
  const positions = points.map(({ latitude, longitude }) => {
    const radians = (Math.max(-EDGE_LATITUDE, Math.min(EDGE_LATITUDE, latitude)) * Math.PI) / 180;
    return { x: (longitude + 180) / 360, y: 0.5 - Math.asinh(Math.tan(radians)) / (2 * Math.PI) };
  });
  const west = afterWidestGap(positions.map(({ x }) => x));
  return positions.map(({ x, y }) => ({ x: x < west ? x + 1 : x, y }));
}

function afterWidestGap(xs: number[]): number {
  const sorted = xs.toSorted((a, b) => a - b);
  const gaps = sorted.map((x, index) => x - (sorted.at(index - 1) ?? 0) + (index === 0 ? 1 : 0));
  return sorted[gaps.indexOf(gaps.reduce((widest, gap) => Math.max(widest, gap), 0))] ?? 0;
}

/** The middle and the size of the box around some positions. */
export function boundsOf(positions: Position[]): { middle: Position; width: number; height: number } {
  const [xs, ys] = [positions.map(({ x }) => x), positions.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { middle: { x: (left + right) / 2, y: (top + bottom) / 2 }, width: right - left, height: bottom - top };
}
