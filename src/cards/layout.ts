import { z } from 'zod';
import type { Action } from '../fields/actions.ts';
import type { Formats } from '../fields/formats.ts';
import type { KeyTree } from '../fields/key-tree.ts';
import type { Issue } from '../lib/problem.ts';
import type { Steps } from '../lib/steps.ts';
import type { Phrase } from '../locales/language.ts';
import type { Catalog, Translate } from '../locales/translate.ts';
import type { Template } from '../views/templates.ts';
import type { Controls, View } from './controls.ts';
import type { SchemaDocument } from './json-schema/read.ts';

/** The type of a layout's `phrases.json`, whose English gives the keys. */
type PhraseFile = { en: object };

/** What a view and a template know about the person looking. `ViewContext<typeof phrases>` adds a layout's own keys to `t`. */
export interface ViewContext<Phrases extends PhraseFile = PhraseFile> {
  /** Unique on the page: the prefix of every `id` in the card. */
  id: string;
  title?: string | undefined;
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
  t: Translate<Phrase | (keyof Phrases['en'] & string)>;
  format: Formats;
}

/** The default export of a layout folder's `layout.ts`. */
export interface LayoutDefinition<Schema extends z.ZodType = z.ZodType, Phrases extends PhraseFile = PhraseFile> {
  /** Reads `uiData`, once for each result. A missing `uiData` arrives as `{}`. */
  schema: Schema;
  /** Makes the template's `it.data` for one viewer. It must not change `data`, which viewers share. */
  view?(data: z.output<Schema>, context: ViewContext<Phrases>): unknown;
  /** For a built-in layout: a shorter copy of data that is too long to draw whole, else `undefined`. */
  shorten?(data: z.output<Schema>): z.output<Schema> | undefined;
  /** For a built-in layout: the fewest bytes that its HTML can have, so that a card too large to show is not drawn first. */
  leastBytes?(data: z.output<Schema>): number;
  /** For a built-in layout: does the slow part of a visitor's `view` ahead of it, in steps. `view` must not need it. */
  prepare?(data: z.output<Schema>, context: ViewContext<Phrases>): Steps<unknown>;
  /** For the built-in stack: the cards that it holds, as they were sent. Its template gets them drawn, as `it.parts`. */
  parts?(data: z.output<Schema>): unknown[];
  /** For a built-in layout: the file of a visitor's `view`, made in steps, or `undefined` if this card offers none. */
  download?(data: z.output<Schema>, context: ViewContext<Phrases>): Steps<Download | undefined>;
  /** The things that the card lists, in the order in which they are drawn. They can have buttons, and be picked. */
  items?(data: z.output<Schema>): CardItem[];
  /** For a built-in layout that is not drawn in batches: a view that shows the item at this position. */
  viewOfItem?(data: z.output<Schema>, position: number): View;
  /** Its items show their numbers even without `metadata.numbered`. */
  alwaysNumbered?: boolean;
  /** The variants of which one must be picked before any of the card's buttons is pressed. */
  variants?(data: z.output<Schema>): CardVariant[];
  /** For a built-in layout: the name of the one thing that the card's own buttons are about. */
  subject?(data: z.output<Schema>): string | undefined;
  /** Makes the card take an answer. */
  answer?: AnswerDefinition<z.output<Schema>, Phrases>;
  /** For the built-in form: how a card asks for a value that fits a JSON Schema. */
  askFor?(document: SchemaDocument, translator: Layout['translator'], timeoutMs: number): SchemaQuestion;
  /** For a built-in layout: the NAME of its `NAME.browser.ts`, which the widget loads with the layout's first card. */
  script?: string | undefined;
  /** The NAME of each `views/NAME.css` that its partials need. They come before its own `style.css`. */
  sharedStyles?: string[];
}

/** Has the `view` of a form, or else says why no form can ask for it. */
export interface SchemaQuestion {
  answer: AnswerDefinition;
  view?(data: unknown, context: ViewContext): unknown;
  whyNoForm?: string;
}

export interface CardItem {
  name: string | undefined;
  actions?: Action[] | undefined;
}

export interface CardVariant {
  value: unknown;
  label: string | undefined;
  isSoldOut: boolean;
}

export interface Download {
  name: string;
  /** Its media type. */
  type: string;
  content: Buffer<ArrayBuffer>;
}

export interface AnswerDefinition<Data = unknown, Phrases extends PhraseFile = PhraseFile> {
  /** Accepts only what the card offered. Its output is the answer's `value`, and visitors read its messages. */
  schema: z.ZodType | { make(data: Data, context: ViewContext<Phrases>): z.ZodType }['make'];
  /** Turns the card's posted form into what `schema` takes. */
  fromForm?(form: URLSearchParams, data: Data): unknown;
  /** The answer's `text`, which is also its receipt. `sent` is what `schema` was given. */
  describe?(value: unknown, data: Data, context: ViewContext<Phrases>, sent: unknown): string;
  /** For a built-in layout: what can be named by `position` or `label`. */
  options?(data: Data, context: ViewContext<Phrases>): AnswerOptions;
  /** What was asked, for the receipt. */
  question?(data: Data): string | undefined;
}

export interface AnswerOptions {
  /** In the order in which they are drawn. `aliases` are other labels that mean the same. */
  options: { value: unknown; label: string; aliases?: string[] | undefined }[];
  /** Several may be named, and the schema then gets a list of their values. */
  several?: boolean;
  /** They are not drawn in one row, so no position names one. */
  isUnordered?: boolean;
}

export function defineLayout<Schema extends z.ZodType, Phrases extends PhraseFile>(
  definition: LayoutDefinition<Schema, Phrases>,
): LayoutDefinition<Schema, Phrases> {
  return definition;
}

export const examplesSchema = z.array(z.object({ name: z.string(), response: z.looseObject({}) }));

const pluralForms = z
  .partialRecord(z.enum(['zero', 'one', 'two', 'few', 'many', 'other']), z.string())
  .and(z.object({ other: z.string() }));
const phrase = z.union([z.string(), pluralForms], 'must be text, or plural forms that include "other"');

export const phrasesSchema = z
  .record(z.string().regex(/^[a-z]{2,3}$/), z.record(z.string(), phrase), {
    error: ({ code }) => (code === 'invalid_key' ? 'must be a language code with no region, such as "pt"' : undefined),
  })
  .refine((phrases) => 'en' in phrases, 'must have "en", on which other languages fall back');

/** A loaded layout folder. */
export interface Layout extends LayoutDefinition {
  /** The `toolType` that it draws: its folder's name in camel case. */
  name: string;
  folder: string;
  /** The keys that its schema reads. */
  keys: KeyTree | undefined;
  template: Template;
  /** Its shared styles and then its own, each apart, and joined. */
  styleSheets: string[];
  style: string;
  examples: z.output<typeof examplesSchema>;
  /** Its own `phrases.json`. */
  phrases: Catalog;
  /** Knows its own phrases and the shared ones; a custom layout's also knows those of every built-in layout. */
  translator(locale: string): Translate<string>;
  builtIn: boolean;
  /** A custom layout whose template draws actions. They are found wherever its data has the key `actions`. */
  findsActions: boolean;
}
