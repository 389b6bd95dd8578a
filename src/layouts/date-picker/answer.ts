import { z } from 'zod';
import type { AnswerDefinition, ViewContext } from '../../cards/layout.ts';
import { dateFormat } from '../../fields/date.ts';
import { isAbsent } from '../../fields/reading.ts';
import { findOfferedDate, readDate } from './offered.ts';
import type phrases from './phrases.json';
import { type Dates, scheduleOf } from './schedule.ts';

const WHOLE_DATE = { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' } as const;

export const answer: AnswerDefinition<Dates, typeof phrases> = {
  schema: (dates: Dates, context: ViewContext<typeof phrases>) =>
    z.unknown().transform((value, zod) => {
      const local = findOfferedDate(dates, value, context.timeZone);
      if (local) return local.date.sent;
      zod.addIssue(context.t(errorPhraseFor(value, dates, context.timeZone)));
      return z.NEVER;
    }),

  question: (dates) => dates.purpose,

  describe(value, dates, { locale, timeZone }) {
    const local = findOfferedDate(dates, value, timeZone);
    if (!local) return '';
    if (local.instant === undefined) return dateFormat(locale, WHOLE_DATE).format(local.day);
    const clock = { timeZone, hour: 'numeric', minute: '2-digit', timeZoneName: 'short' } as const;
    return dateFormat(locale, { ...WHOLE_DATE, ...clock }).format(local.instant);
  },
};

function errorPhraseFor(value: unknown, dates: Dates, timeZone: string): 'pickDate' | 'pickTime' | 'dateNotOffered' {
  const { open } = scheduleOf(dates, timeZone, 0);
  if (isAbsent(value)) return [...(open?.values() ?? [])].some(({ slots }) => slots.size > 0) ? 'pickTime' : 'pickDate';
  const named = readDate(value);
  return named?.kind === 'day' && open?.has(named.ms) ? 'pickTime' : 'dateNotOffered';
}
