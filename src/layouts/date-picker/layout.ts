import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { pastLimit } from '../../config/limits.ts';
import { type DateValue, date } from '../../fields/date.ts';
import { list, reader } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { answer } from './answer.ts';
import { type MonthView, monthView } from './month.ts';
import type phrases from './phrases.json';
import { pickerView } from './picker.ts';
import { monthOf, type Schedule, scheduleOf } from './schedule.ts';

// Each month is a whole grid, so scattered dates would make a card hundreds of times the size of its result.
const monthLimit = reader((dates, { limits }) => {
  const months = new Set((dates as DateValue[]).map(({ ms }) => monthOf(ms)).filter(Number.isFinite));
  if (months.size <= limits.maxItems) return;
  throw pastLimit(limits, 'maxItems', 'The dates are in too many months', 'client_side_data.uiData.availableDates');
});

export default defineLayout({
  script: 'calendar',

  schema: z.object(
    {
      purpose: text,
      availableDates: list(date, 'maxRows').superRefine((dates) => monthLimit.parse(dates)),
      blockedDates: list(date, 'maxRows'),
      selectedDate: date,
    },
    { error: 'must be an object' },
  ),

  view(data, context: ViewContext<typeof phrases>) {
    const schedule = scheduleOf(data, context.timeZone, context.now);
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
