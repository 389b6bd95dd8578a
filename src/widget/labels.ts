import { widget as english } from '../locales/en.ts';
import { SERVER } from './server-url.ts';

export type Word = keyof typeof english;

/** Puts words on the widget's own nodes, and changes them when the language does. Only English is in the bundle. */
export class Words {
  readonly #frame: HTMLElement;
  readonly #shown = new Map<Element, Record<string, Word>>();
  #strings = english;
  #locale = '';

  constructor(frame: HTMLElement) {
    this.#frame = frame;
  }

  get(word: Word): string {
    return this.#strings[word];
  }

  /** `words` maps attribute names, or `text` for the node's content, to what they say. */
  on<E extends Element>(node: E, words: Record<string, Word>): E {
    this.#shown.set(node, words);
    for (const [name, word] of Object.entries(words)) {
      if (name === 'text') node.textContent = this.get(word);
      else node.setAttribute(name, this.get(word));
    }
    return node;
  }

  async use(locale: string): Promise<void> {
    if (locale === this.#locale) return;
    this.#locale = locale;
    try {
      const { lang, dir, strings } = /^en\b/.test(locale)
        ? { lang: 'en', dir: 'ltr', strings: english }
        : await (await fetch(`${SERVER}v1/widget/strings?${new URLSearchParams({ locale })}`)).json();
      if (locale !== this.#locale) return;
      Object.assign(this.#frame, { lang, dir });
      this.#strings = { ...english, ...strings };
      for (const [node, words] of this.#shown) this.on(node, words);
    } catch {
      // The next connection asks again.
      this.#locale = '';
    }
  }
}
