import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { date } from '../../fields/date.ts';
import { warnAt } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { answer } from './answer.ts';
import { entries } from './entries.ts';
import { type MonthView, monthView } from './month.ts';
import { findOfferedDate } from './offered.ts';
import type phrases from './phrases.json';
import { pickerView } from './picker.ts';
import { closesDaysByMidnight, type Dates, monthOf, type Schedule, scheduleOf } from './schedule.ts';

export default defineLayout({
  script: 'calendar',

  schema: z
    .object(
      {
        purpose: text,
        availableDates: entries('availableDates'),
        blockedDates: entries('blockedDates'),
        selectedDate: date,
      },
      { error: 'must be an object' },
    )
    .superRefine(warnOfMidnights, { when: ({ issues }) => issues.length === 0 }),

  view(data, context: ViewContext<typeof phrases>) {
    const refused = context.rejected && findOfferedDate(data, context.rejected.value, context.timeZone);
    const schedule = scheduleOf(data, context.timeZone, context.now, refused);
    if (context.controls && schedule.open?.size !== 0) {
      const picker = pickerView(schedule, context);
      return {
        purpose: data.purpose,
        picker,
        legend: [...new Set(['available', 'selected', ...legendOf([picker.month])])],
      };
    }
    const months = monthsToDraw(schedule).map((first) => monthView(first, schedule, context));
    return { purpose: data.purpose, months, legend: legendOf(months) };
  },

  answer,
});

function warnOfMidnights(dates: Dates): void {
  if (!closesDaysByMidnight(dates)) return;
  const message = 'These midnights are no slot on offer, so they close their whole days. Send a day as YYYY-MM-DD.';
  warnAt(['blockedDates'], message);
}

function monthsToDraw({ open, opening }: Schedule): number[] {
  if (open?.size === 0) return [];
  return [...new Set([opening, ...(open?.keys() ?? [])].map(monthOf))].sort((a, b) => a - b);
}

function legendOf(months: MonthView[]): string[] {
  const days = months.flatMap((month) => month.weeks.flat());
  const drawn = {
    available: days.some((day) => day?.state === 'available' && !day.selected),
    selected: days.some((day) => day?.selected),
    blocked: days.some((day) => day?.state === 'blocked'),
    today: days.some((day) => day?.today),
  };
  return Object.entries(drawn).flatMap(([mark, isDrawn]) => (isDrawn ? [mark] : []));
}
