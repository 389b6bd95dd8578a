import { z } from 'zod';
import { nameOptions } from '../../cards/duplicate-labels.ts';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { isAbsent } from '../../fields/reading.ts';
import { escapedLength } from '../../views/templates.ts';
import { choicesSchema, findOptions, isMultiple, isYesOrNo, optionsOf } from './options.ts';
import type phrases from './phrases.json';

export default defineLayout({
  schema: choicesSchema,

  leastBytes: (data) =>
    optionsOf(data, () => '').reduce(
      (sum, { label, description = '' }) => sum + escapedLength(label) + escapedLength(description),
      0,
    ),

  view(data, { t, rejected }) {
    const options = nameOptions(optionsOf(data, t));
    const checked = new Set(findOptions(options, rejected?.value));
    return {
      prompt: data.prompt,
      type: isMultiple(data) ? 'checkbox' : 'radio',
      oneTap: !isMultiple(data) && isYesOrNo(options),
      hasImages: options.some((option) => option.image),
      options: options.map((option) => ({ ...option, checked: checked.has(option) })),
    };
  },

  answer: {
    schema: (data, { t }: ViewContext<typeof phrases>) =>
      z.unknown().transform((value, zod) => {
        const options = optionsOf(data, t);
        const picks = new Set(findOptions(options, value));
        if (isAbsent(value)) zod.addIssue(t('pickOption'));
        else if (picks.has(undefined) || (picks.size > 1 && !isMultiple(data))) zod.addIssue(t('optionNotOffered'));
        const values = options.filter((option) => picks.has(option)).map((option) => option.value);
        return isMultiple(data) ? values : values[0];
      }),

    // The card posts positions, because a form would turn every value into text.
    fromForm(form, data) {
      const options = optionsOf(data, String);
      const values = form.getAll('option').map((position) => options[Number(position || Number.NaN)]?.value ?? null);
      return [...values, ...form.getAll('value')];
    },

    options: (data, { t }) => ({
      several: isMultiple(data),
      options: nameOptions(optionsOf(data, t)).map(({ value, name, label }) => ({
        value,
        label: name,
        // A model may say yes or no in English, whatever the card's language.
        aliases:
          typeof value === 'boolean' && label === t(value ? 'yes' : 'no') ? [label, value ? 'yes' : 'no'] : [label],
      })),
    }),

    question: (data) => data.prompt,

    describe: (value, data, { t, locale }) =>
      new Intl.ListFormat(locale).format(
        findOptions(nameOptions(optionsOf(data, t)), value).map((option) => option?.name ?? ''),
      ),
  },
});
