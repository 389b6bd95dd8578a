import { widget as english } from '../locales/en.ts';
import { fetchTranslation } from './translation.ts';

export type LabelKey = keyof typeof english;

type Overrides = { [Key in LabelKey]?: string | undefined };

/** Puts translated text on the widget's own nodes, and updates it when the locale changes. Only English is bundled. */
export class Labels {
  readonly #frame: HTMLElement;
  readonly #bindings = new Map<Element, Record<string, LabelKey>>();
  #strings = english;
  #overrides: Overrides = {};
  #locale = '';

  constructor(frame: HTMLElement) {
    this.#frame = frame;
  }

  get(key: LabelKey): string {
    return this.#overrides[key] || this.#strings[key];
  }

  /** Puts the site's own words in place of these labels, in every language. */
  override(overrides: Overrides): void {
    if (JSON.stringify(overrides) === JSON.stringify(this.#overrides)) return;
    this.#overrides = overrides;
    for (const [node, labels] of this.#bindings) this.bind(node, labels);
  }

  /** `labels` maps each attribute's name, or `text` for the node's content, to the key of its label. */
  bind<E extends Element>(node: E, labels: Record<string, LabelKey>): E {
    this.#bindings.set(node, labels);
    for (const [name, key] of Object.entries(labels)) {
      if (name === 'text') node.textContent = this.get(key);
      else node.setAttribute(name, this.get(key));
    }
    return node;
  }

  async setLocale(locale: string): Promise<void> {
    if (locale === this.#locale) return;
    this.#locale = locale;
    try {
      const { lang, dir, strings } = await fetchTranslation(locale);
      if (locale !== this.#locale) return;
      Object.assign(this.#frame, { lang, dir });
      this.#strings = { ...english, ...strings };
      for (const [node, labels] of this.#bindings) this.bind(node, labels);
    } catch {
      // Forget the locale, so that the next connection fetches its labels again.
      this.#locale = '';
    }
  }
}
