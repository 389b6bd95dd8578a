import { element } from '../../dom.ts';
import type { Panel } from '../../panel.ts';
import type { Requests } from '../../requests.ts';

/** It stands before the list and is no entry, so nothing counts, speaks or clears it. */
export class Greeting {
  readonly #node = element('div', { class: 'cc-greeting', part: 'greeting', hidden: '' });
  readonly #requests: Requests;
  readonly #parseHtml: (html: string) => DocumentFragment;
  #request: { key: string; html: Promise<string> } | undefined;
  #shown: string | undefined;

  constructor(panel: Panel, requests: Requests, parseHtml: (html: string) => DocumentFragment) {
    this.#requests = requests;
    this.#parseHtml = parseHtml;
    panel.list.before(this.#node);
  }

  /** Shows the page's own Markdown if it gave any, else what the server drew for the agent. */
  async show(text: string | undefined, agentHtml = ''): Promise<void> {
    if (!text) {
      this.#request = undefined;
      return this.#draw(text === '' ? '' : agentHtml);
    }
    const key = `${this.#requests.url('')} ${text}`;
    if (this.#request?.key !== key) this.#request = { key, html: this.#fetch(text) };
    const request = this.#request;
    const html = await request.html.catch(console.warn);
    if (request !== this.#request) return;
    if (html) return this.#draw(html);
    // It is shown as written for now. The next connection asks again.
    this.#request = undefined;
    this.#draw(text, element('div', { class: 'cc-message', dir: 'auto' }, element('p', { class: 'cc-plain' }, text)));
  }

  async #fetch(text: string): Promise<string> {
    // With no token in its headers, the request needs no preflight.
    return (await this.#requests.post<{ html: string }>('greeting', { text }, { headers: {} })).html;
  }

  #draw(source: string, plain?: Node): void {
    // Drawing it again would take a visitor's focus or selection from it.
    if (source === this.#shown) return;
    this.#shown = source;
    this.#node.hidden = !source;
    this.#node.replaceChildren(plain ?? this.#parseHtml(source));
  }
}
