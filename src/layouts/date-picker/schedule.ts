import { DAY_MS, type DateValue, instantAt, wallClockAt } from '../../fields/date.ts';
import { readFlag } from '../../fields/flag.ts';
import { isRecord } from '../../lib/json.ts';

export interface Dates {
  availableDates?: DateValue[] | undefined;
  blockedDates?: DateValue[] | undefined;
  selectedDate?: DateValue | undefined;
}

/** What can be picked, in one time zone. A day is named by its midnight in UTC, in milliseconds. */
export interface Schedule {
  /** The days that can be picked; `undefined` where any day can that is not blocked. */
  open: Map<number, Offer> | undefined;
  blocked: Set<number>;
  selected: LocalDate | undefined;
  today: number;
  /** The day that the calendar opens on. */
  opening: number;
}

export interface Offer {
  /** Set where the day itself is offered. */
  whole?: DateValue;
  /** By their instants. */
  slots: Map<number, DateValue>;
}

/** One of the tool's dates, in the visitor's time zone. */
export interface LocalDate {
  day: number;
  /** Set for a slot. */
  instant?: number;
  date: DateValue;
}

export function scheduleOf(dates: Dates, timeZone: string, now: number): Schedule {
  const open = dates.availableDates && offersOf(toLocalDates(dates.availableDates, timeZone).filter(isFree));
  const selected = dates.selectedDate && localizeSelected(dates.selectedDate, open, timeZone);
  const blocked = new Set<number>();
  for (const { day, instant } of toLocalDates(dates.blockedDates ?? [], timeZone)) {
    const offer = open?.get(day);
    if (instant !== undefined && offer?.slots.size) {
      offer.slots.delete(instant);
      if (offer.slots.size > 0) continue;
    }
    blocked.add(day);
  }
  for (const day of blocked) open?.delete(day);

  const today = dayOf(wallClockAt(now, timeZone));
  const opening = selected?.day ?? open?.keys().next().value ?? firstUnblocked(today, blocked);
  return { open, blocked, selected, today, opening };
}

/** Booking APIs list taken slots beside the free ones. */
export function isFree({ date: { sent } }: LocalDate): boolean {
  if (!isRecord(sent)) return true;
  const isTaken = typeof sent.status === 'string' && /^(?:unavailable|booked|busy|blocked|full)$/i.test(sent.status);
  return !isTaken && readFlag(sent.available) !== false;
}

function offersOf(locals: LocalDate[]): Map<number, Offer> {
  const offers = new Map<number, Offer>();
  for (const { day, instant, date } of locals.sort((a, b) => a.day - b.day || (a.instant ?? 0) - (b.instant ?? 0))) {
    const offer: Offer = offers.get(day) ?? { slots: new Map() };
    if (instant === undefined) offer.whole ??= date;
    else if (!offer.slots.has(instant)) offer.slots.set(instant, date);
    offers.set(day, offer);
  }
  return offers;
}

/** Midnight UTC on its own is a plain day, unless it is one of the slots on offer. */
function localizeSelected(date: DateValue, open: Schedule['open'], timeZone: string): LocalDate {
  const local = toLocalDate(date, timeZone);
  const isOffered = local.instant !== undefined && open?.get(local.day)?.slots.has(local.instant);
  return date.midnight && !isOffered ? { day: date.ms, date } : local;
}

/** A list in which every time is midnight means whole days, which a time zone must not move to the day before. */
export function toLocalDates(dates: DateValue[], timeZone: string): LocalDate[] {
  const areDays = dates.every((date) => date.midnight);
  return dates.map((date) => (areDays ? { day: date.ms, date } : toLocalDate(date, timeZone)));
}

export function toLocalDate(date: DateValue, timeZone: string): LocalDate {
  if (date.kind === 'day') return { day: date.ms, date };
  if (date.kind === 'wallClock') return { day: dayOf(date.ms), instant: instantAt(date.ms, timeZone), date };
  return { day: dayOf(wallClockAt(date.ms, timeZone)), instant: date.ms, date };
}

function firstUnblocked(from: number, blocked: Set<number>): number {
  let day = from;
  while (blocked.has(day)) day += DAY_MS;
  return day;
}

function dayOf(wallClock: number): number {
  return Math.floor(wallClock / DAY_MS) * DAY_MS;
}

/** The first day of the month. */
export function monthOf(wallClock: number): number {
  return new Date(dayOf(wallClock)).setUTCDate(1);
}

/** As YYYY-MM-DD. */
export function dayKey(day: number): string {
  return new Date(day).toISOString().slice(0, -14);
}
