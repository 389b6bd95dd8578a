import { isHollow } from '../../fields/hollow.ts';
import { formatExact, readNumber } from '../../fields/number.ts';
import { leaveOut, reader } from '../../fields/reading.ts';
import { readText } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';

/** Text as the tool wrote it, or a number with any unit that it named. */
type Distance = string | { value: number; unit: string | undefined };

export const distance = reader(
  (sent): Distance | undefined =>
    isHollow(sent) ? undefined : (readDistance(sent) ?? leaveOut('is not a distance, such as "1.2 km"')),
  ['text', 'value', 'unit'],
);

function readDistance(sent: unknown): Distance | undefined {
  const parts = isRecord(sent) ? sent : { value: sent };
  const value = readNumber(parts.value);
  return readText(parts.text) ?? (value === undefined ? readText(parts.value) : { value, unit: readText(parts.unit) });
}

export function lacksUnit(read: Distance | undefined): boolean {
  return typeof read === 'object' && 'value' in read && !read.unit;
}

export function formatDistance(read: Distance, locale: string): string {
  if (typeof read === 'string') return read;
  const figure = formatExact(
    read.value < 1 ? Number(read.value.toPrecision(2)) : Number(read.value.toFixed(1)),
    locale,
  );
  return read.unit ? `${figure} ${read.unit}` : figure;
}
