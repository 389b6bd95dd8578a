import { z } from 'zod';

const MAX_CHARACTERS = 4000;
/** What the cards' own forms post. A site's field of such a name would be taken for the visitor's answer. */
const CARD_FIELD = /^(answer|name|option|optionValues|variant|value(\..*)?)$/s;

/** A site's own fields for a card's POST forms. A query carries them as JSON. */
export const hiddenFieldsSchema = z.preprocess(
  parseIfJson,
  z
    .record(z.string(), z.string('must be text'), 'must be an object of names and texts, such as {"csrf":"abc"}')
    .superRefine((fields, zod) => {
      for (const name of Object.keys(fields)) {
        if (name === '') zod.addIssue('has a field with no name');
        if (CARD_FIELD.test(name)) zod.addIssue(`cannot have "${name}", which cards post themselves`);
      }
      if (Object.entries(fields).flat().join('').length > MAX_CHARACTERS)
        zod.addIssue(`must have at most ${MAX_CHARACTERS} characters in all`);
    }),
);

function parseIfJson(sent: unknown): unknown {
  try {
    return typeof sent === 'string' ? JSON.parse(sent) : sent;
  } catch {
    return sent;
  }
}
