import { z } from 'zod';

// A view comes from a visitor's address bar, so a part that makes no sense is dropped, not refused.
export const viewSchema = z.object({
  sort: z.string().min(1).max(200).optional().catch(undefined).describe("A table's column; with a minus, descending."),
  q: z
    .string()
    .min(1)
    .transform((q) => q.slice(0, 200))
    .optional()
    .catch(undefined)
    .describe("A table's search."),
  page: z.coerce.number().int().min(1).optional().catch(undefined).describe('A page of a table or list, from 1.'),
  month: z
    .string()
    .regex(/^\d{4}-(0[1-9]|1[0-2])$/)
    .optional()
    .catch(undefined)
    .describe("A calendar's month, as YYYY-MM."),
});

/**
 * A view of a card that may be a stack. Elsewhere, `part` and `parts` stay in a site's URL, since they may
 * be its own.
 */
export const stackViewSchema = viewSchema.extend({
  part: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .catch(undefined)
    .describe('The card of a stack that the view is of, from 1.'),
  parts: z
    .string()
    .max(8000)
    .optional()
    .catch(undefined)
    .describe("The views of a stack's other cards, as its controls sent them."),
});

export type StackView = z.output<typeof stackViewSchema>;

/** What of a card one visitor is looking at. It travels in URLs and is never stored. */
export type View = z.output<typeof viewSchema>;

/** Where a card's controls lead: in the widget, to a fragment through htmx; elsewhere, to a site's own page. */
export class Controls {
  readonly htmx: boolean;
  /** A site's own fields, such as a CSRF token. They are for POST forms, and must never reach a URL. */
  readonly hiddenFields: [string, string][];
  readonly #path: string;
  readonly #query: string;
  readonly #hash: string;

  constructor(url: string, htmx: boolean, hiddenFields: [string, string][] = []) {
    const [, path = '', query = '', hash = ''] = url.match(/^([^?#]*)\??([^#]*)(.*)$/s) ?? [];
    this.htmx = htmx;
    this.hiddenFields = hiddenFields;
    this.#path = path;
    this.#query = query;
    this.#hash = hash;
  }

  /** The controls of one card of a stack, which keep the views of the others. */
  forPart(part: number, others: string): Controls {
    const query = new URLSearchParams(this.#query);
    query.set('part', String(part));
    if (others) query.set('parts', others);
    else query.delete('parts');
    return new Controls(`${this.#path}?${query}${this.#hash}`, this.htmx, this.hiddenFields);
  }

  /** The URL of exactly this view. */
  href(view: View): string {
    return `${this.#path}?${new URLSearchParams(this.fields(view))}${this.#hash}`;
  }

  /** Where the card's answer is posted. */
  answerUrl(view: View): string {
    return this.htmx ? `${this.#path}/answer?${new URLSearchParams(this.fields(view))}` : this.href(view);
  }

  /** Where the widget fetches the file of this view. */
  downloadUrl(view: View): string {
    return `${this.#path}/download?${new URLSearchParams(this.fields(view))}`;
  }

  /** A GET form drops its action's query, so that goes in `fields`. */
  get action(): string {
    return this.#path + this.#hash || '?';
  }

  fields(view: View): [string, string][] {
    const own = [...new URLSearchParams(this.#query)].filter(([name]) => !Object.hasOwn(viewSchema.shape, name));
    const shown = Object.entries(view).filter(([, value]) => value !== undefined);
    return [...own, ...shown.map(([name, value]): [string, string] => [name, String(value)])];
  }
}
