import { z } from 'zod';
import { defineLayout } from '../../cards/layout.ts';
import { readFlag } from '../../fields/flag.ts';
import { argumentsOf, summaryOf } from './arguments.ts';

// No field reader is used: `text` would strip what looks like markup from a command that is about to run.
export default defineLayout({
  schema: z
    .strictObject({ prompt: z.string().optional(), input: z.unknown().optional(), withheld: z.boolean().optional() })
    .transform(({ input, ...rest }) => ({ ...rest, arguments: argumentsOf(input) })),

  answer: {
    schema: (_data, { t }) =>
      z.unknown().transform((value, zod) => {
        const [first, ...others] = [value].flat();
        const approved = others.length === 0 ? readFlag(first) : undefined;
        if (approved === undefined) zod.addIssue(t('optionNotOffered'));
        return approved;
      }),

    // A page that was open during an upgrade shows a list of two options, and posts a position.
    fromForm: (form) => form.get('value') ?? [true, false][Number(form.get('option') || Number.NaN)],

    options: (_data, { t }) => ({
      options: [
        { value: true, label: t('yes'), aliases: ['yes'] },
        { value: false, label: t('no'), aliases: ['no'] },
      ],
    }),

    // Two requests of one tool differ only in their arguments.
    question: ({ prompt, arguments: all }) => [prompt ?? '', ...summaryOf(all)].join('\n').trim(),

    describe: (approved, _data, { t }) => t(approved ? 'yes' : 'no'),
  },
});
