import { z } from 'zod';
import type { Formats } from '../fields/formats.ts';
import type { Issue } from '../lib/problem.ts';
import type { Translate } from '../locales/translate.ts';
import type { Template } from '../views/templates.ts';
import type { Controls, View } from './controls.ts';

/** What a view and a template know about the person looking. */
export interface ViewContext {
  /** Unique on the page: the prefix of every `id` in the card. */
  id: string;
  locale: string;
  timeZone: string;
  /** The conversation's currency, for prices that name none. */
  currency: string | undefined;
  view: View;
  /** Absent where nothing can be clicked. The card is then drawn whole. */
  controls: Controls | undefined;
  /** The answer that was just refused, to show again with its errors. */
  rejected: { value: unknown; errors: Issue[] } | undefined;
  now: number;
  t: Translate;
  format: Formats;
}

/** The default export of a layout folder's `layout.ts`. */
export interface LayoutDefinition<Schema extends z.ZodType = z.ZodType> {
  /** Reads `uiData`, once for each result. A missing `uiData` arrives as `{}`. */
  schema: Schema;
  /** Makes the template's `it.data` for one viewer. It must not change `data`, which viewers share. */
  view?(data: z.output<Schema>, context: ViewContext): unknown;
  /** Makes the card take an answer. */
  answer?: AnswerDefinition<z.output<Schema>>;
}

export interface AnswerDefinition<Data = unknown> {
  /** Accepts only what the card offered. Its output is the answer's `value`, and visitors read its messages. */
  schema: z.ZodType | { make(data: Data, context: ViewContext): z.ZodType }['make'];
  /** Turns the card's posted form into what `schema` takes. */
  fromForm?(form: URLSearchParams, data: Data): unknown;
  /** The answer's `text`, which is also its receipt. */
  describe?(value: unknown, data: Data, context: ViewContext): string;
  /** What was asked, for the receipt. */
  question?(data: Data): string | undefined;
}

export function defineLayout<Schema extends z.ZodType>(definition: LayoutDefinition<Schema>): LayoutDefinition<Schema> {
  return definition;
}

export const examplesSchema = z.array(z.object({ name: z.string(), response: z.looseObject({}) }));

/** A loaded layout folder. */
export interface Layout extends LayoutDefinition {
  /** The `toolType` that it draws: its folder's name in camel case. */
  name: string;
  folder: string;
  template: Template;
  style: string;
  examples: z.output<typeof examplesSchema>;
  builtIn: boolean;
}
