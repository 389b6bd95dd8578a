import type { AnswerOptions, ViewContext } from '../../cards/layout.ts';
import { dateFormat } from '../../fields/date.ts';
import { type Dates, dayKey, type LocalDate, scheduleOf } from './schedule.ts';

const WHOLE_DATE = { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' } as const;
const SHORTER_DATES = [
  { weekday: 'long' },
  { month: 'long', day: 'numeric' },
  { weekday: 'long', month: 'long', day: 'numeric' },
] as const;
const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;

export function describeDate({ day, instant }: LocalDate, { locale, timeZone }: ViewContext): string {
  if (instant === undefined) return dateFormat(locale, WHOLE_DATE).format(day);
  return dateFormat(locale, { ...WHOLE_DATE, ...CLOCK, timeZone, timeZoneName: 'short' }).format(instant);
}

/** The days and slots on offer, earliest first. */
export function offeredOptions(dates: Dates, context: ViewContext): AnswerOptions {
  const { open } = scheduleOf(dates, context.timeZone, 0);
  const offered = [...(open ?? [])].flatMap(([day, { whole, slots }]): LocalDate[] => [
    ...(whole ? [{ day, date: whole }] : []),
    ...[...slots].map(([instant, date]) => ({ day, instant, date })),
  ]);
  return {
    // The calendar shows one day's slots at a time, and only the page knows which day that is.
    isUnordered: (open?.size ?? 0) > 1 && offered.some(({ instant }) => instant !== undefined),
    options: offered.map((local) => ({
      value: local.date.sent,
      label: describeDate(local, context),
      aliases: aliasesOf(local, context),
    })),
  };
}

/** What a visitor may call a slot: its day, its time, or both. An alias that several slots share picks none of them. */
function aliasesOf({ day, instant }: LocalDate, { locale, timeZone }: ViewContext): string[] {
  const days = [dayKey(day), ...[WHOLE_DATE, ...SHORTER_DATES].map((style) => dateFormat(locale, style).format(day))];
  if (instant === undefined) return days;
  const times = [
    dateFormat(locale, { ...CLOCK, timeZone }).format(instant),
    ...(['numeric', '2-digit'] as const).map((hour) =>
      dateFormat('en-GB', { ...CLOCK, hour, timeZone }).format(instant),
    ),
  ];
  return [...days, ...times, ...days.flatMap((named) => times.map((time) => `${named} ${time}`))];
}
