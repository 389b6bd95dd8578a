import { scaleUtc } from 'd3-scale';
import { DAY_MS, dateFormat, instantAt, wallClockAt } from '../../fields/date.ts';
import { type Chart, type Row, sortRows } from './chart.ts';
import { areMidnights } from './read-x.ts';

const MINUTE_MS = 60_000;
/** Ticks of a span this short are an hour or less apart, so a change of the clocks leaves them round. */
const SHORT_SPAN_MS = 6 * 60 * MINUTE_MS;

/** The chart on one clock, and that clock's zone. Days, and times that name no zone, are shown as they were written. */
export function onViewersClock(chart: Chart, timeZone: string): { chart: Chart; zone: string } {
  const { xType, rows, series } = chart;
  // Many APIs spell a plain day as midnight in UTC.
  const areDays = rows.length > 1 && areMidnights(rows);
  if (xType !== 'time' || areDays || rows.every((row) => row.isWallClock)) return { chart, zone: 'UTC' };
  if (!rows.some((row) => row.isWallClock)) return { chart, zone: timeZone };
  const instants = rows.map((row) => (row.isWallClock ? { x: instantAt(row.x, timeZone) } : row));
  return { chart: { ...chart, ...sortRows(instants, series) }, zone: timeZone };
}

/** About `count` instants at which the zone's clocks show a round time. */
export function timeTicks(from: number, to: number, count: number, zone: string): number[] {
  const round = (start: number, end: number): number[] => scaleUtc([start, end], [0, 1]).ticks(count).map(Number);
  const offset = wallClockAt(from, zone) - from;
  if (to - from <= SHORT_SPAN_MS) return round(from + offset, to + offset).map((tick) => tick - offset);
  return round(from + offset, wallClockAt(to, zone)).flatMap((tick) => {
    const instant = instantAt(tick, zone);
    // A skipped hour has no tick, but a day whose midnight is skipped still begins.
    const exists = wallClockAt(instant, zone) === tick || tick % DAY_MS === 0;
    return exists && instant >= from && instant <= to ? [instant] : [];
  });
}

/** Each tick shows only what tells it from the others: a year, a month, a day or a time. */
export function formatTimeTicks(ticks: number[], zone: string, locale: string): string[] {
  const clocks = ticks.map((tick) => wallClockAt(tick, zone));
  const startsDay = ticks.map(
    (tick, index) => dayNumber(clocks[index] ?? 0) !== dayNumber(wallClockAt(tick - 1, zone)),
  );
  const dates = clocks.map((clock) => new Date(clock));
  const areDays = startsDay.every(Boolean);
  const areMonths = areDays && dates.length > 1 && dates.every((date) => date.getUTCDate() === 1);
  const areYears = areMonths && dates.every((date) => date.getUTCMonth() === 0);
  const span = (clocks.at(-1) ?? 0) - (clocks[0] ?? 0);
  const day = { month: 'short', day: 'numeric', ...(span > 300 * DAY_MS && { year: 'numeric' as const }) } as const;
  const time = { hour: 'numeric', minute: '2-digit', ...secondsOf(clocks) } as const;
  return dates.map((date, index) => {
    const previous = dates[index - 1];
    const isNewYear = date.getUTCFullYear() !== previous?.getUTCFullYear();
    const isNewDay = previous ? previous.getUTCDate() !== date.getUTCDate() : span >= DAY_MS;
    let options: Intl.DateTimeFormatOptions = isNewDay ? { ...day, ...time } : time;
    if (areYears) options = { year: 'numeric' };
    else if (areMonths) options = { month: 'short', ...(isNewYear && { year: 'numeric' }) };
    else if (startsDay[index]) options = day;
    else if (span >= DAY_MS && startsDay.includes(true)) options = time;
    return dateFormat(locale, options).format(date);
  });
}

/** Writes any row's time in full. Across a change of the clocks it names the zone, since an hour may come twice. */
export function timeFormat(rows: Row[], zone: string, locale: string): Intl.DateTimeFormat {
  const day = { year: 'numeric', month: 'short', day: 'numeric', timeZone: zone } as const;
  const times = rows.map(({ x }) => x);
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  if (times.every((time) => wallClockAt(time, zone) % DAY_MS === 0)) return dateFormat(locale, day);
  const mayRepeat = wallClockAt(first, zone) - first !== wallClockAt(last, zone) - last;
  const time = { hour: 'numeric', minute: '2-digit', ...secondsOf(times) } as const;
  return dateFormat(locale, { ...day, ...time, ...(mayRepeat && { timeZoneName: 'short' }) });
}

function secondsOf(times: number[]): Intl.DateTimeFormatOptions {
  const gaps = times.map((time, index) => time - (times[index - 1] ?? time));
  if (gaps.some((gap) => gap > 0 && gap < 1000)) return { second: '2-digit', fractionalSecondDigits: 3 };
  return times.some((time) => time % MINUTE_MS !== 0) ? { second: '2-digit' } : {};
}

function dayNumber(clock: number): number {
  return Math.floor(clock / DAY_MS);
}
