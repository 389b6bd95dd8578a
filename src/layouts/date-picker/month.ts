import { fromAbsolute, getDayOfWeek, toCalendarDate } from '@internationalized/date';
import type { View } from '../../cards/controls.ts';
import type { ViewContext } from '../../cards/layout.ts';
import { DAY_MS, dateFormat } from '../../fields/date.ts';
import { formatNumber } from '../../lib/intl.ts';
import { dayKey, type Schedule } from './schedule.ts';

export interface MonthView {
  key: string;
  name: string;
  weekdays: { short: string; long: string }[];
  /** `undefined` pads the first and the last week. */
  weeks: (DayView | undefined)[][];
  slotDays: { date: string; name: string; slots: SlotView[] }[];
  zone: string | undefined;
}

interface DayView {
  date: string;
  number: string;
  /** The whole date in words, for its control. */
  name: string;
  /** The day itself can be picked, with no time. */
  whole: boolean;
  timed: boolean;
  /** Where its slots are, if they are on another page. */
  slotsView: View | undefined;
  state: 'available' | 'blocked' | 'closed';
  selected: boolean;
  today: boolean;
}

interface SlotView {
  instant: string;
  time: string;
  selected: boolean;
}

/** One month, given its first day. `elsewhere` has the page of each day whose slots are not on this one. */
export function monthView(
  first: number,
  schedule: Schedule,
  context: ViewContext,
  elsewhere?: Map<number, number>,
): MonthView {
  const { locale } = context;
  const start = toCalendarDate(fromAbsolute(first, 'UTC'));
  const key = start.toString().slice(0, -3);
  const lead = getDayOfWeek(start, locale);
  const days = Array.from({ length: start.calendar.getDaysInMonth(start) }, (_, index) => first + index * DAY_MS);
  const fullName = dateFormat(locale, { weekday: 'long', month: 'long', day: 'numeric', year: 'numeric' });
  const cells = days.map((day, index) => ({
    date: dayKey(day),
    number: formatNumber(index + 1, locale),
    name: context.controls ? fullName.format(day) : '',
    slotsView: elsewhere?.has(day) ? { ...context.view, month: key, page: elsewhere.get(day) } : undefined,
    ...stateOf(day, schedule),
  }));
  const slotDays = days.filter((day) => schedule.open?.get(day)?.slots.size && !elsewhere?.has(day));
  const dayName = dateFormat(locale, { weekday: 'short', month: 'short', day: 'numeric' });
  return {
    key,
    name: dateFormat(locale, { month: 'long', year: 'numeric' }).format(first),
    weekdays: weekdaysFrom(first - lead * DAY_MS, locale),
    weeks: Array.from({ length: Math.ceil((lead + days.length) / 7) }, (_, week) =>
      Array.from({ length: 7 }, (_, weekday) => cells[week * 7 + weekday - lead]),
    ),
    slotDays: slotDays.map((day) => ({
      date: dayKey(day),
      name: dayName.format(day),
      slots: slotsOn(day, schedule, context),
    })),
    zone: slotDays.length > 0 ? zoneName(first, context) : undefined,
  };
}

function stateOf(day: number, schedule: Schedule): Omit<DayView, 'date' | 'number' | 'name' | 'slotsView'> {
  const today = day === schedule.today;
  if (schedule.blocked.has(day) && !schedule.open?.has(day))
    return { state: 'blocked', selected: false, today, whole: false, timed: false };
  const isOpen = schedule.open?.has(day) ?? true;
  const offer = schedule.open?.get(day);
  return {
    state: isOpen ? 'available' : 'closed',
    selected: day === schedule.selected?.day,
    today,
    whole: !schedule.open || Boolean(offer?.whole),
    timed: Boolean(offer?.slots.size),
  };
}

function weekdaysFrom(first: number, locale: string): MonthView['weekdays'] {
  const days = Array.from({ length: 7 }, (_, index) => first + index * DAY_MS);
  const names = (weekday: 'narrow' | 'short' | 'long'): string[] => days.map(dateFormat(locale, { weekday }).format);
  const short = names('short');
  // Some languages, such as Arabic, do not abbreviate, and a whole word is wider than a column.
  const fitting = short.some((name) => name.length > 4) ? names('narrow') : short;
  return names('long').map((long, index) => ({ long, short: fitting[index] ?? long }));
}

function slotsOn(day: number, { open, selected }: Schedule, { locale, timeZone }: ViewContext): SlotView[] {
  const instants = [...(open?.get(day)?.slots.keys() ?? [])];
  const clock = { timeZone, hour: 'numeric', minute: '2-digit' } as const;
  let times = instants.map(dateFormat(locale, clock).format);
  // When the clocks go back, one time comes twice.
  if (new Set(times).size < times.length) {
    times = instants.map(dateFormat(locale, { ...clock, timeZoneName: 'short' }).format);
  }
  return instants.map((instant, index) => ({
    instant: new Date(instant).toISOString(),
    time: times[index] ?? '',
    selected: instant === selected?.instant,
  }));
}

function zoneName(instant: number, { locale, timeZone }: ViewContext): string | undefined {
  const format = dateFormat(locale, { timeZone, timeZoneName: timeZone === 'UTC' ? 'short' : 'longGeneric' });
  return format.formatToParts(instant).find((part) => part.type === 'timeZoneName')?.value;
}
