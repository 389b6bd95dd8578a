import { z } from 'zod';
import { batchesOf } from '../../cards/batches.ts';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { address } from '../../fields/address.ts';
import { instantAt } from '../../fields/date.ts';
import { requireNamedList } from '../../fields/expected-keys.ts';
import { item, list } from '../../fields/reading.ts';
import { formatShownDate, type ShownDate, shownDate } from '../../fields/shown-date.ts';
import { statusInWords } from '../../fields/status.ts';
import { text } from '../../fields/text.ts';
import type phrases from './phrases.json';

/** How many events a visitor sees at a glance. If the latest is further down, the head repeats it. */
const AT_A_GLANCE = 3;

const eventFields = { time: shownDate, title: text, description: text, location: address };
const timeline = z.object(
  { status: text, events: list(item(eventFields, 'title')) },
  { error: 'must be an object with "events"' },
);

export default defineLayout({
  schema: requireNamedList(timeline, {
    list: 'events',
    naming: ['title', 'description'],
  }),
  shorten: (data) => shortenTexts(data),
  view({ status, events: sent = [] }, context: ViewContext<typeof phrases>) {
    const events = sent.filter((event) => event.title || event.description || event.time || event.location);
    // Midnight means a whole day only if no event has another time of day.
    const midnightIsDay = events.every(({ time }) => !time || 'written' in time || time.midnight);
    const instants = events.map(({ time }) => instantOf(time, context.timeZone, midnightIsDay));
    const latest = indexOfLatest(instants, context.now);

    const eventView = ({ time, title, description, location }: (typeof events)[number], index: number): object => ({
      title: title ? statusInWords(title) : description,
      description: title && description !== title ? description : undefined,
      time: time && formatShownDate(time, context, midnightIsDay),
      location: location?.lines.join(', '),
      isLatest: index === latest,
      isUpcoming: (instants[index] ?? 0) > context.now,
    });
    const { shown, more } = batchesOf(events, context);
    const buried = latest >= AT_A_GLANCE ? events[latest] : undefined;
    return {
      status: status && statusInWords(status),
      latest: buried && eventView(buried, latest),
      events: shown.map(eventView),
      more,
      // A time in the tool's own words may be too long for a column.
      hasTimeColumn: events.some(({ time }) => time) && !events.some(({ time }) => time && 'written' in time),
    };
  },
});

function instantOf(time: ShownDate | undefined, timeZone: string, midnightIsDay: boolean): number | undefined {
  if (!time || 'written' in time) return undefined;
  return time.kind === 'instant' && !midnightIsDay ? time.ms : instantAt(time.ms, timeZone);
}

/** The newest event that has happened, or -1 where the times do not tell. */
function indexOfLatest(instants: (number | undefined)[], now: number): number {
  if (!instants.every((each) => each !== undefined)) return -1;
  const newest = Math.max(...instants.filter((each) => each <= now));
  const [first, last] = [instants.indexOf(newest), instants.lastIndexOf(newest)];
  // Between events at one time, the direction of the list decides.
  const direction = (instants.at(-1) ?? 0) - (instants[0] ?? 0);
  if (direction === 0) return first === last ? first : -1;
  return direction > 0 ? last : first;
}
