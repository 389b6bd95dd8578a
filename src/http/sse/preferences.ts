import type { Logger } from 'pino';
import { z } from 'zod';
import { Controls } from '../../cards/controls.ts';
import type { Viewer } from '../../cards/draw.ts';
import { type ConversationSettings, locale, timeZone } from '../../config/conversation-settings.ts';
import type { Stored } from '../../conversation/records.ts';
import { sharesOutputOf } from '../../conversation/settings.ts';

/** What a page says about itself with each request. A browser that reports an odd locale still gets its cards. */
export const preferencesSchema = z.object({
  locale: locale.optional().catch(undefined).describe("Overrides the conversation's."),
  browserLocale: locale.optional().catch(undefined).describe('Used if the conversation has none.'),
  browserTimeZone: timeZone.optional().catch(undefined).describe('Used if the conversation has none.'),
  sender: z.string().max(64).optional().describe('Tells this widget from others, so that it hears of its own answers.'),
});

export type Preferences = z.output<typeof preferencesSchema>;

const since = z.union([z.literal('new'), z.coerce.number()]);
const position = z.coerce.number().int().min(0);
const count = z.coerce.number().int().min(1).max(100);

/** What a reader asks of its stream. Output is sent only where it is asked for. */
export const streamOptionsSchema = preferencesSchema.extend({
  styles: z.stringbool().optional().describe("Send each layout's CSS before its first card."),
  renderers: z
    .string()
    .transform((names) => [...new URLSearchParams(names).keys()])
    .optional()
    .describe('Send the output of these tools with their cards. Names are URL-encoded, and joined by "&".'),
  reports: since.optional().describe('Report completed calls: "new" ones, or those after a sequence number.'),
  news: since.optional().describe('Tell of cards, answers and messages: "new" ones, or those after a sequence number.'),
  newest: count.optional().describe('Open with only this many of the newest cards and lines.'),
  since: since.optional().describe('With `newest`: also send all that changed after this sequence number.'),
  from: position.optional().describe('With `newest`: also send all from this place on.'),
});

/** What a page asks of a batch of older entries. */
export const olderOptionsSchema = streamOptionsSchema.pick({ styles: true, renderers: true }).extend({
  ...preferencesSchema.shape,
  before: position.describe('From the last `older` event.'),
  newest: count.default(30).describe('How many cards and lines to send.'),
});

export type StreamOptions = z.output<typeof streamOptionsSchema>;

export function localeFor(settings: ConversationSettings, preferences: Preferences): string {
  return preferences.locale ?? settings.locale ?? preferences.browserLocale ?? 'en-US';
}

/** How an entry is drawn for one page. */
export function viewerFor(
  log: Logger,
  settings: ConversationSettings,
  preferences: Preferences,
  place: number,
  call?: Stored<'call'>,
): Viewer {
  return {
    id: `c${place}`,
    locale: localeFor(settings, preferences),
    timeZone: settings.timeZone ?? preferences.browserTimeZone,
    currency: settings.currency,
    baseUrl: settings.baseUrl,
    controls: call ? new Controls(`v1/widget/cards/${encodeURIComponent(call.id)}`, true) : undefined,
    withholdsOutput: !call || !sharesOutputOf(settings, call.record),
    onFault: (err, layout) => log.error({ err, layout }, 'A layout failed, so a plainer card was drawn'),
  };
}
