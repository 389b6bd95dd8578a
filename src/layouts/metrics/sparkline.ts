import { readNumber } from '../../fields/number.ts';
import { isAbsent, leaveOut, reader } from '../../fields/reading.ts';

export interface Point {
  /** Its index in the trend. */
  x: number;
  y: number;
  /** How many gaps come before it. A line joins points of one run only. */
  run: number;
}

/** A longer trend keeps the lowest and highest point of each of this many stretches, so that no peak is lost. */
const STRETCHES = 30;
/** The size of the template's `viewBox`. */
const SIZE = 100;

/** A list of numbers, in which `null` is a gap. */
export const trend = reader((sent): Point[] | undefined => {
  if (!Array.isArray(sent)) return leaveOut('is not a list of numbers');
  const points: Point[] = [];
  for (let x = 0; x < sent.length; x++) {
    const y = readNumber(sent[x]);
    if (y !== undefined) points.push({ x, y, run: x - points.length });
    else if (!isAbsent(sent[x])) return leaveOut('is not a list of numbers');
  }
  return points.length > 1 ? thinned(points) : leaveOut('has fewer than two numbers');
});

function thinned(points: Point[]): Point[] {
  if (points.length <= 2 * STRETCHES) return points;
  const kept = new Set([...points.slice(0, 1), ...points.slice(-1)]);
  const length = Math.ceil(points.length / STRETCHES);
  for (let start = 0; start < points.length; start += length) {
    const stretch = points.slice(start, start + length);
    kept.add(stretch.reduce((low, point) => (point.y < low.y ? point : low)));
    kept.add(stretch.reduce((high, point) => (point.y > high.y ? point : high)));
  }
  return [...kept].sort((a, b) => a.x - b.x);
}

/** SVG paths for the line and for the dot at its end. */
export function sparklineOf(points: Point[]): { line: string; end: string } {
  // Halved, so that the distance between two huge numbers stays finite.
  const halves = points.map(({ y }) => y / 2);
  const [low, high] = [Math.min(...halves), Math.max(...halves)];
  const [first, last] = [points[0]?.x ?? 0, points.at(-1)?.x ?? 1];
  const scaled = (share: number): number => Math.round(share * SIZE * 10) / 10;
  const places = points.map(
    ({ x, y }) =>
      `${scaled((x - first) / (last - first))} ${scaled(high === low ? 0.5 : (high - y / 2) / (high - low))}`,
  );
  // A segment of no length draws a point between two gaps as a dot.
  const line = places.map((place, index) =>
    points[index - 1]?.run === points[index]?.run ? `L${place}` : `M${place}h0`,
  );
  return { line: line.join(''), end: `M${places.at(-1)}h0` };
}
