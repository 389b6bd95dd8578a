import { wallClockAt } from '../../fields/date.ts';
import type { TypedValue } from '../../fields/typed-value.ts';

/** As 2027-03-05 or 2027-03-05 14:30:00 on the visitor's clock, which spreadsheets read in every locale. */
export function isoDate({ type, date }: Extract<TypedValue, { date: unknown }>, timeZone: string): string {
  const iso = new Date(date.kind === 'instant' ? wallClockAt(date.ms, timeZone) : date.ms).toISOString();
  const [day = '', time = ''] = iso.split(/[T.]/);
  return type === 'date' || date.kind === 'day' ? day : `${day} ${time}`;
}
