import { type DateValue, dateFormat, readLeniently } from './date.ts';
import { leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';
import { DateError } from './written-date.ts';

/** `written` is a time in the tool's own words, such as "Yesterday" or an ambiguous "03/04/2026". */
export type ShownDate = Omit<DateValue, 'sent'> | { written: string };

const LONGEST_WRITTEN = 120;

/** A date that is only shown, so that one which cannot be read need not refuse the card. */
export const shownDate = reader((value): ShownDate | undefined => {
  try {
    const { kind, ms, midnight } = readLeniently(value);
    return { kind, ms, midnight };
  } catch (error) {
    if (!(error instanceof DateError)) throw error;
    const written = typeof value === 'string' && value.length <= LONGEST_WRITTEN && readText(value);
    return written ? { written } : leaveOut('is not a date');
  }
});

/** `midnightIsDay` takes midnight in UTC for a plain day, which would otherwise be the day before in America. */
export function formatShownDate(
  date: ShownDate,
  { locale, timeZone }: { locale: string; timeZone: string },
  midnightIsDay = true,
): string {
  if ('written' in date) return date.written;
  const kind = date.midnight && midnightIsDay ? 'day' : date.kind;
  return dateFormat(locale, {
    dateStyle: 'medium',
    timeStyle: kind === 'day' ? undefined : 'short',
    timeZone: kind === 'instant' ? timeZone : 'UTC',
  }).format(date.ms);
}
