import { z } from 'zod';

const PLACEHOLDERS = ['{z}', '{x}', '{y}'];

export const mapSettingsSchema = z.object({
  mapTiles: z
    .string('must be a URL')
    .trim()
    .superRefine((template, context) => {
      const message = mistakeIn(template);
      if (message) context.addIssue(message);
    })
    .optional(),
  mapCredit: z.string('must be text').max(1000, 'must be at most 1000 characters').optional(),
});

export type MapSettings = z.output<typeof mapSettingsSchema>;

/** The message never quotes the URL, which may hold a provider's key. */
function mistakeIn(template: string): string | undefined {
  const url = /^https?:\/\//i.test(template) ? URL.parse(template) : null;
  if (!url || !PLACEHOLDERS.every((name) => template.includes(name))) {
    return 'must be an http or https URL with {z}, {x} and {y}';
  }
  if (url.username || url.password) return 'must have no user name or password, since browsers load it';
  const other = template.match(/\{[\w-]*\}/g)?.find((name) => !PLACEHOLDERS.includes(name));
  return other && `has ${other}, but only {z}, {x} and {y} are filled in`;
}
