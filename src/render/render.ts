import { hash } from 'node:crypto';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Controls, stackViewSchema } from '../cards/controls.ts';
import { CardTooLarge, drawCard, prepareInSteps } from '../cards/draw.ts';
import { viewFor } from '../cards/parts.ts';
import { readCard } from '../cards/read.ts';
import { type Layouts, loadLayouts } from '../cards/registry.ts';
import { cardStyles } from '../cards/styles.ts';
import { displaySettings, optional } from '../config/conversation-settings.ts';
import { readMapSettings, readSettings } from '../config/environment.ts';
import { type Limits, limitsSchema, pastLimit, variableFor } from '../config/limits.ts';
import { parseJsonInSteps } from '../fields/json.ts';
import { decodeText } from '../lib/json.ts';
import { memoize } from '../lib/memoize.ts';
import { type Issue, Problem, parseOrRefuse } from '../lib/problem.ts';
import { runAtOnce, type Steps } from '../lib/steps.ts';
import { applyMapping, parseMapping } from '../mapping/mapping.ts';
import { type MappedReading, readMapped } from '../mapping/read-mapped.ts';
import { hiddenFieldsSchema } from './hidden-fields.ts';

const ownPage = z
  .string()
  .max(2000)
  .refine(
    (url) => /^https?:$/.test(URL.parse(url, 'http://site')?.protocol ?? ''),
    'must be a path, or an http or https URL',
  );

export const renderOptions = displaySettings.extend({
  ...stackViewSchema.shape,
  controls: optional(ownPage).describe("A URL of your site, to which the card's links and forms send the view."),
  hiddenFields: optional(hiddenFieldsSchema).describe("Your site's own fields for each POST form, as a JSON object."),
});

export type RenderOptions = z.output<typeof renderOptions> & {
  /** A mapping, or a list of them, to draw the response through. It is never a path. */
  map?: object | undefined;
};

export interface Rendered {
  /** Empty where the response has no `client_side_data`. */
  html: string;
  warnings: Issue[];
}

export interface Renderer {
  layouts: Layouts;
  limits: Limits;
  log?: Logger;
}

/**
 * Draws a tool's response, given as a value or as JSON text or bytes. Throws a `Problem` if it is refused.
 *
 * @example
 * const { html, warnings } = render(toolResponse, { locale: 'de-DE' });
 */
export function render(response: unknown, options: RenderOptions = {}): Rendered {
  const checked = { ...parseOrRefuse(renderOptions, options), map: options.map };
  return runAtOnce(renderInSteps(standaloneRenderer(), response, checked));
}

/** The CSS that rendered cards need, which a server offers as `/static/cards.css`. */
export function stylesheet(): string {
  return cardStyles(standaloneRenderer().layouts);
}

/** `render` with an app's own layouts and limits, and options that `renderOptions` has parsed. */
export function* renderInSteps(
  { layouts, limits, log }: Renderer,
  response: unknown,
  { input, ...options }: RenderOptions & { input?: unknown },
): Steps<Rendered> {
  const bytes = bytesOf(response);
  if (bytes.length > limits.maxResultBytes) throw pastLimit(limits, 'maxResultBytes', 'The JSON has too many bytes');
  const value = yield* parseJsonInSteps(decodeText(bytes), limits);
  yield;
  const context = { ...options, limits };
  const made =
    options.map == null
      ? undefined
      : applyMapping(parseMapping(options.map), value, { input, settings: options, limits });
  const { card, warnings, refused }: MappedReading = made
    ? readMapped(made, layouts, context)
    : readCard(value, layouts, context);
  if (refused) throw new Problem(422, 'The mapped card cannot be drawn.', warnings);
  if (!card) return { html: '', warnings };
  yield;
  const id = `c${hash('sha256', JSON.stringify(made?.response ?? value)).slice(0, 10)}`;
  const hiddenFields = Object.entries(options.hiddenFields ?? {});
  const controls = options.controls ? new Controls(options.controls, false, hiddenFields) : undefined;
  const onFault = (err: unknown, layout: string): void => {
    log?.error({ err, layout }, 'A layout failed, so a plainer card was drawn');
    warnings.push({
      path: 'client_side_data.toolType',
      message: err instanceof CardTooLarge ? err.message : `Its layout failed, so the generic view is drawn: ${err}`,
    });
  };
  const viewer = { ...options, id, view: viewFor(card, options), controls, onFault };
  yield* prepareInSteps(card, viewer);
  yield;
  const html = drawCard(card, viewer);
  // Sending megabytes of HTML is a step of its own.
  yield;
  return { html, warnings };
}

/** The layouts and limits that a server started in this environment would have. */
export const standaloneRenderer = memoize(
  (): Renderer => ({
    layouts: loadLayouts(process.env.CUECARD_LAYOUTS, readMapSettings(process.env)),
    limits: limitsFromEnvironment(),
  }),
);

function limitsFromEnvironment(): Limits {
  const names = Object.keys(limitsSchema.shape).map(variableFor);
  return limitsSchema.parse(readSettings({}, Object.fromEntries(names.map((name) => [name, process.env[name]]))));
}

/** A value goes through JSON too, so that it draws just as it would if it were posted. */
function bytesOf(response: unknown): Uint8Array {
  if (response instanceof Uint8Array) return response;
  if (response instanceof ArrayBuffer) return new Uint8Array(response);
  if (typeof response === 'string') return Buffer.from(response);
  if (response instanceof Promise) throw new Problem(400, 'The response is a promise. Await it first.');
  try {
    return Buffer.from(JSON.stringify(response, (_, value) => (typeof value === 'bigint' ? `${value}` : value)) ?? '');
  } catch (error) {
    throw new Problem(400, `The response cannot be written as JSON: ${(error as Error).message}`);
  }
}
