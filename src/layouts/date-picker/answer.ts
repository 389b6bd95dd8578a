import { z } from 'zod';
import type { AnswerDefinition, ViewContext } from '../../cards/layout.ts';
import { isAbsent } from '../../fields/reading.ts';
import { findOfferedDate, readDate } from './offered.ts';
import { describeDate, offeredOptions } from './options.ts';
import type phrases from './phrases.json';
import { type Dates, scheduleOf } from './schedule.ts';

export const answer: AnswerDefinition<Dates, typeof phrases> = {
  schema: (dates: Dates, context: ViewContext<typeof phrases>) =>
    z.unknown().transform((value, zod) => {
      const local = findOfferedDate(dates, value, context.timeZone);
      if (local) return local.date.sent;
      zod.addIssue(context.t(errorPhraseFor(value, dates, context.timeZone)));
      return z.NEVER;
    }),

  question: (dates) => dates.purpose,

  options: offeredOptions,

  describe(value, dates, context) {
    const local = findOfferedDate(dates, value, context.timeZone);
    return local ? describeDate(local, context) : '';
  },
};

function errorPhraseFor(value: unknown, dates: Dates, timeZone: string): 'pickDate' | 'pickTime' | 'dateNotOffered' {
  const { open } = scheduleOf(dates, timeZone, 0);
  if (isAbsent(value)) return [...(open?.values() ?? [])].some(({ slots }) => slots.size > 0) ? 'pickTime' : 'pickDate';
  const named = readDate(value);
  return named?.kind === 'day' && open?.has(named.ms) ? 'pickTime' : 'dateNotOffered';
}
