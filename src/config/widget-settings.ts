import { z } from 'zod';
import { ofText } from '../lib/text-length.ts';
import { optional } from './conversation-settings.ts';

// `widget/on-demand/branding/options.ts` holds a page's own values to the same limits.

function text(most: number) {
  return z
    .string('must be text')
    .trim()
    .max(most, ofText(`must be at most ${most} characters`));
}

export const greeting = text(4000);

const logo = z
  .string('must be text')
  .trim()
  .refine(
    (url) => url.startsWith('/') || (/^(https?:\/\/|data:image\/)/i.test(url) && URL.canParse(url)),
    'must be the URL of an image: http, https or data, or a path that starts with "/"',
  );

/** An agent's `widget`. */
export const widgetSettings = z.strictObject({
  title: optional(text(200)),
  logo: optional(logo),
  greeting: optional(greeting),
  starters: optional(
    z
      .array(text(200).min(1, ofText('must not be empty')), 'must be a list of texts')
      .refine((starters) => starters.length <= 12, 'must be at most 12 texts'),
  ),
  placeholder: optional(text(200)),
});
