import { DAY_MS, type DateValue, dayOf, instantAt, type Moment, wallClockAt } from '../../fields/date.ts';
import { TakenEntries } from './duplicates.ts';
import { type Span, Spans } from './spans.ts';

/** A day or a slot of one of the tool's lists. */
export interface Entry extends DateValue, Partial<Pick<Moment, 'written' | 'end' | 'days'>> {
  /** `blocked` is from a day's own list of taken times, which counts as `blockedDates` does. */
  state?: 'free' | 'taken' | 'blocked';
  /** The day that the tool put a slot under, which may not be its day for the visitor. */
  listedUnder?: number;
}

export interface Dates {
  purpose?: string | undefined;
  availableDates?: Entry[] | undefined;
  blockedDates?: Entry[] | undefined;
  selectedDate?: DateValue | undefined;
}

/** What can be picked, in one time zone. A day is named by its midnight in UTC, in milliseconds. */
export interface Schedule {
  /** The days that can be picked; `undefined` where any day can that is not blocked. */
  open: Map<number, Offer> | undefined;
  /** The days that cannot be picked whole. Some of their slots may be open. */
  blocked: Spans;
  /** All of `availableDates`, and those of them that can be booked. */
  listed: LocalDate[];
  free: LocalDate[];
  selected: LocalDate | undefined;
  today: number;
  /** The day that the calendar opens on. */
  opening: number;
}

interface Offer {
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
  date: Entry;
}

const LAST_DAY = Date.UTC(9999, 11, 31);

/** `picked` takes the place of the tool's `selectedDate`. */
export function scheduleOf(dates: Dates, timeZone: string, now: number, picked?: LocalDate): Schedule {
  const listed = toLocalDates(dates.availableDates ?? [], timeZone);
  const { closed, blocked, times } = blocksOf(dates, listed, timeZone);
  const free = withoutTaken(listed).filter(({ day, instant, date }) =>
    instant === undefined
      ? !blocked.has(day)
      : !closed.has(date.listedUnder ?? day) && !times.overlaps(spanOf(date, timeZone)),
  );
  const open = dates.availableDates && offersOf(free);
  const selected = picked ?? (dates.selectedDate && localizeSelected(dates.selectedDate, listed, timeZone));

  const today = dayOf(wallClockAt(now, timeZone));
  const unblocked = blocked.nextGap(today);
  const opening = selected?.day ?? open?.keys().next().value ?? (unblocked < LAST_DAY ? unblocked : today);
  return { open, blocked, listed, free, selected, today, opening };
}

/** `closed` days lose their slots too, `blocked` days cannot be picked whole, and `times` are instants. */
function blocksOf(dates: Dates, listed: LocalDate[], timeZone: string): Record<'closed' | 'blocked' | 'times', Spans> {
  const blockedDates = dates.blockedDates ?? [];
  const areDays = midnightsAreDays(blockedDates, listed, timeZone);
  const closed: Span[] = [];
  const touched: Span[] = [];
  const times: Span[] = [];
  for (const date of [...blockedDates, ...(dates.availableDates ?? []).filter(({ state }) => state === 'blocked')]) {
    const first = dayOf(date.written ?? date.ms);
    const days: Span = [first, first + (date.days ?? 1) * DAY_MS];
    if (date.kind === 'day' || (areDays && isBareMidnight(date))) closed.push(days);
    else {
      const [from, to] = spanOf(date, timeZone);
      times.push([from, to]);
      touched.push(
        date.days ? days : [dayOf(wallClockAt(from, timeZone)), dayOf(wallClockAt(to - 1, timeZone)) + DAY_MS],
      );
    }
  }
  return { closed: new Spans(closed), blocked: new Spans([...closed, ...touched]), times: new Spans(times) };
}

/** Many APIs spell a day as its midnight, but a midnight that falls on a slot is a time. */
function midnightsAreDays(blockedDates: Entry[], listed: LocalDate[], timeZone: string): boolean {
  const midnights = blockedDates.filter(isBareMidnight);
  if (midnights.length === 0 || !blockedDates.every((date) => date.midnight)) return false;
  const slots = new Spans(
    listed.flatMap(({ instant, date }) => (instant === undefined ? [] : [spanOf(date, timeZone)])),
  );
  return !midnights.some((date) => slots.has(instantOf(date, timeZone)));
}

/** Whether blocked midnights are read as days although slots are offered, which the tool may not have meant. */
export function closesDaysByMidnight({ availableDates = [], blockedDates = [] }: Dates): boolean {
  if (!blockedDates.some(isBareMidnight)) return false;
  const listed = toLocalDates(availableDates, 'UTC');
  return listed.some(({ instant }) => instant !== undefined) && midnightsAreDays(blockedDates, listed, 'UTC');
}

function isBareMidnight({ kind, midnight, end }: Entry): boolean {
  return kind !== 'day' && midnight && !end;
}

/** Booking APIs list taken days and slots beside the free ones. */
function withoutTaken(listed: LocalDate[]): LocalDate[] {
  const days = new Map<number | undefined, TakenEntries>();
  const slots = new Map<number | undefined, TakenEntries>();
  for (const { day, instant, date } of listed) {
    if (date.state !== 'taken') continue;
    (instant === undefined ? takenAt(days, day) : takenAt(slots, instant)).add(date.sent);
  }
  return listed.filter(
    ({ day, instant, date: { state, sent, listedUnder } }) =>
      state === 'free' && !days.get(listedUnder ?? day)?.covers(sent) && !slots.get(instant)?.covers(sent),
  );
}

function takenAt(taken: Map<number | undefined, TakenEntries>, when: number): TakenEntries {
  const entries = taken.get(when) ?? new TakenEntries();
  taken.set(when, entries);
  return entries;
}

function offersOf(locals: LocalDate[]): Map<number, Offer> {
  const offers = new Map<number, Offer>();
  for (const { day, instant, date } of locals.toSorted(
    (a, b) => a.day - b.day || (a.instant ?? 0) - (b.instant ?? 0),
  )) {
    const offer: Offer = offers.get(day) ?? { slots: new Map() };
    if (instant === undefined) offer.whole ??= date;
    else if (!offer.slots.has(instant)) offer.slots.set(instant, date);
    offers.set(day, offer);
  }
  return offers;
}

/** Midnight UTC on its own is a plain day, unless it is one of the listed slots. */
function localizeSelected(date: DateValue, listed: LocalDate[], timeZone: string): LocalDate {
  const local = toLocalDate(date, timeZone);
  const isSlot = local.instant !== undefined && listed.some(({ instant }) => instant === local.instant);
  return date.midnight && !isSlot ? { day: date.ms, date } : local;
}

/** A list in which every time is midnight means whole days, which a time zone must not move to the day before. */
function toLocalDates(dates: Entry[], timeZone: string): LocalDate[] {
  const areDays = dates.every((date) => date.midnight || date.days);
  return dates.map((date) =>
    areDays || date.days ? { day: date.written ?? date.ms, date } : toLocalDate(date, timeZone),
  );
}

export function toLocalDate(date: DateValue, timeZone: string): LocalDate {
  if (date.kind === 'day') return { day: date.ms, date };
  const wallClock = date.kind === 'wallClock' ? date.ms : wallClockAt(date.ms, timeZone);
  return { day: dayOf(wallClock), instant: instantOf(date, timeZone), date };
}

/** The time that a day or slot covers. A slot with no end lasts a millisecond. */
function spanOf(date: Entry, timeZone: string): Span {
  const from = instantOf(date, timeZone);
  return [from, Math.max(from + 1, date.end ? instantOf(date.end, timeZone) : from)];
}

function instantOf({ kind, ms }: Pick<Moment, 'kind' | 'ms'>, timeZone: string): number {
  return kind === 'instant' ? ms : instantAt(ms, timeZone);
}

/** The first day of the month. */
export function monthOf(wallClock: number): number {
  return new Date(dayOf(wallClock)).setUTCDate(1);
}

/** As YYYY-MM-DD. */
export function dayKey(day: number): string {
  return new Date(day).toISOString().slice(0, -14);
}
