import type { Feed, Morph } from './feed.ts';
import type { CreateHtmx, HtmxParts, PrivateHtmx } from './on-demand/htmx.ts';
import { load } from './on-demand.ts';
import { parseHtml, trustedTypesPolicy } from './parse-html.ts';

/** A custom layout's script runs only if htmx inserts it. */
const NEEDS_HTMX = /<hx-|<script/i;
/**
 * A button such as "Show more". Its card need not wait for htmx, since an early click is repeated once htmx has come.
 */
const VIEW_BUTTON = 'button[type=button][hx-get]:not([hx-trigger])';

/**
 * Puts the stream's fragments on the page. htmx is half of the widget's weight, so it comes with the first that needs
 * it.
 */
export class Swapper {
  readonly #feed: Feed;
  readonly #parts: Omit<HtmxParts, 'policy'>;
  #htmx: PrivateHtmx | undefined;

  constructor(feed: Feed, parts: Omit<HtmxParts, 'policy'>) {
    this.#feed = feed;
    this.#parts = parts;
    for (const type of ['pointerover', 'focusin', 'click'])
      parts.body.addEventListener(type, (event) => this.#onViewButton(event));
  }

  /** Rejects if htmx cannot be loaded. A form waits for it, since it would otherwise navigate the host's page. */
  async swap(html: string, signal: AbortSignal): Promise<void> {
    if (!NEEDS_HTMX.test(html) && !(this.#htmx && html.includes('hx-'))) {
      const fragment = parseHtml(html);
      const canWait = !html.includes('hx-') || [...fragment.querySelectorAll('*')].every(canWaitForHtmx);
      if (canWait && !this.#feed.wouldUpdate(fragment)) return void this.#parts.place(fragment, overwrite);
    }
    const htmx = await this.#load();
    if (!signal.aborted) await htmx.swap(html);
  }

  #onViewButton({ type, target }: Event): void {
    const button = !this.#htmx && (target as Element).closest<HTMLElement>(VIEW_BUTTON);
    if (!button) return;
    this.#load().then(
      () => type === 'click' && button.click(),
      () => type === 'click' && button.dispatchEvent(new CustomEvent('htmx:error', { bubbles: true, detail: {} })),
    );
  }

  async #load(): Promise<PrivateHtmx> {
    if (this.#htmx) return this.#htmx;
    const create = await load<CreateHtmx>('htmx');
    this.#htmx ??= create({ ...this.#parts, policy: trustedTypesPolicy });
    return this.#htmx;
  }
}

function canWaitForHtmx(element: Element): boolean {
  return element.matches(VIEW_BUTTON) || !element.getAttributeNames().some((name) => name.includes('hx-'));
}

const overwrite: Morph = (entry, fragment) => {
  const sent = fragment.firstElementChild as Element;
  for (const name of entry.getAttributeNames()) entry.removeAttribute(name);
  for (const { name, value } of sent.attributes) entry.setAttribute(name, value);
  entry.replaceChildren(...sent.childNodes);
};
