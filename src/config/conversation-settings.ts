import { z } from 'zod';
import { canonicalLocale, canonicalTimeZone } from '../lib/intl.ts';
import { ofText } from '../lib/text-length.ts';

/** `null` and `""` mean absent, as they do in a tool's response. */
export function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();
}

function canonical(toCanonical: (text: string) => string | undefined, message: string) {
  return z
    .string(message)
    .max(100, { ...ofText(message), abort: true })
    .refine((text) => toCanonical(text) !== undefined, message)
    .overwrite((text) => toCanonical(text) ?? text);
}

/** An id that a caller chooses. Databases often make them numbers. */
export const identifier = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z
    .string('must be text')
    .min(1, ofText('must not be empty'))
    .max(256, ofText('must be at most 256 characters'))
    .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'must hold no control characters')
    .refine((id) => id !== '.' && id !== '..', 'must be usable in a URL'),
);

export const locale = canonical(canonicalLocale, 'must be a language tag, such as "en-US"');
export const timeZone = canonical(canonicalTimeZone, 'must be an IANA time zone, such as "Europe/Paris"');
const currency = canonical(
  (code) =>
    code
      .trim()
      .toUpperCase()
      .match(/^[A-Z]{3,5}$/)?.[0],
  'must be a currency code, such as "USD"',
);
export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).max(2000);

/** How cards are read and drawn, in a conversation or by `render`. */
export const displaySettings = z.object({
  locale: optional(locale),
  timeZone: optional(timeZone),
  currency: optional(currency),
  baseUrl: optional(httpUrl),
});

const TEN_YEARS = 10 * 365 * 24 * 60 * 60;
const SECONDS = `must be a whole number of seconds, from 1 to ${TEN_YEARS}`;
/** A variable in the config gives it as text. */
const ttl = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  z.int(SECONDS).min(1, SECONDS).max(TEN_YEARS, SECONDS),
);

/** What an agent can set for all of its conversations. */
export const sharedSettings = displaySettings.extend({
  shareOutput: optional(z.union([z.boolean(), z.array(z.string())], 'must be true, false or a list of tool names')),
  ttl: optional(ttl),
});

export const conversationSettings = sharedSettings.extend({ agent: optional(z.string()) });

export type ConversationSettings = z.output<typeof conversationSettings>;
