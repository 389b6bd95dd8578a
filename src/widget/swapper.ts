import type { Feed, Morph } from './feed.ts';
import { parseHtml, policy } from './html.ts';
import type { CreateHtmx, HtmxParts, Swap } from './on-demand/htmx.ts';
import { load } from './on-demand.ts';

/** A custom layout's script runs only if htmx inserts it. */
const NEEDS_HTMX = /[\s<-]hx-|<script/i;

/** Puts the stream's fragments on the page. htmx is half of the widget's weight, so it comes with the first that needs it. */
export class Swapper {
  readonly #feed: Feed;
  readonly #parts: Omit<HtmxParts, 'policy'>;
  #swap: Swap | undefined;

  constructor(feed: Feed, parts: Omit<HtmxParts, 'policy'>) {
    this.#feed = feed;
    this.#parts = parts;
  }

  /** Rejects if htmx cannot be loaded. The entry waits for it, so that no control is ever shown that does not work. */
  async swap(html: string, signal: AbortSignal): Promise<void> {
    if (!NEEDS_HTMX.test(html)) {
      const fragment = parseHtml(html);
      if (!this.#feed.wouldUpdate(fragment)) return void this.#parts.place(fragment, overwrite);
    }
    if (!this.#swap) {
      const create = await load<CreateHtmx>('htmx');
      this.#swap ??= create({ ...this.#parts, policy });
    }
    if (!signal.aborted) await this.#swap(html);
  }
}

const overwrite: Morph = (entry, fragment) => {
  const sent = fragment.firstElementChild as Element;
  for (const name of entry.getAttributeNames()) entry.removeAttribute(name);
  for (const { name, value } of sent.attributes) entry.setAttribute(name, value);
  entry.replaceChildren(...sent.childNodes);
};
