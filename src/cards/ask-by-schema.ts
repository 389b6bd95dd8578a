import { z } from 'zod';
import type { Limits } from '../config/limits.ts';
import { Problem } from '../lib/problem.ts';
import { partials } from '../views/templates.ts';
import type { Card, Reading } from './card.ts';
import { readJsonSchema } from './json-schema/read.ts';
import type { AnswerDefinition, Layout } from './layout.ts';
import type { Layouts } from './registry.ts';

/**
 * Makes a card of the generic view ask for a value that fits a JSON Schema: as a form, if the schema is a flat object's.
 * A schema that is of no use leaves the card as it is. Warnings start from `path`.
 *
 * Cards are read again from their stored responses, so a card that is to last needs the schema as its `answerSchema`.
 */
export function askBySchema(
  card: Card,
  schema: unknown,
  path: PropertyKey[],
  { form, fallback }: Layouts,
  limits: Limits,
): Required<Reading> {
  let read: ReturnType<typeof readJsonSchema>;
  try {
    read = readJsonSchema(schema, path);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const leftOut = 'The schema is left out, so the card takes no answer:';
    return { card, warnings: error.errors.map((issue) => ({ ...issue, message: `${leftOut} ${issue.message}` })) };
  }
  const { document, warnings } = read;
  const question = form.askFor?.(document, form.translator, limits.answerCheckMs);
  if (!question) throw new Error('The built-in form cannot ask for a JSON Schema.');
  const { answer, view, whyNoForm } = question;

  const cancellable = (plain: Card): Card => ({
    ...plain,
    layout: withCancel(plain.layout.answer ? fallback : plain.layout, answer),
    asGeneric: () => cancellable(plain.asGeneric()),
  });
  // With an `answerSchema`, the toolType is never taken for a mistyped layout name, so this is no fallback.
  const generic = cancellable({ ...card, isFallback: false });
  if (!view) {
    const message = `No form is drawn, because ${whyNoForm}. Without a page's renderer, a visitor can only cancel.`;
    return { card: generic, warnings: [...warnings, { path: z.core.toDotPath(path), message }] };
  }
  const heading = card.title ? {} : { title: document.root.title };
  const subtitle = card.subtitle ?? document.root.description;
  const layout = { ...form, view, answer };
  return {
    card: { ...generic, ...heading, subtitle, layout, data: {}, isShortened: false, fault: undefined },
    warnings,
  };
}

function withCancel(layout: Layout, answer: AnswerDefinition): Layout {
  const cancel = (card: object): string => partials.answer?.({ card, content: '', submit: false }) ?? '';
  return { ...layout, answer, template: (it) => layout.template(it) + cancel(it) };
}
