import { formatNumber } from '../lib/intl.ts';
import { memoize } from '../lib/memoize.ts';
import * as ar from './ar.ts';
import * as de from './de.ts';
import * as en from './en.ts';
import * as es from './es.ts';
import * as fr from './fr.ts';
import * as ja from './ja.ts';
import type { Language, Phrase, PluralForms } from './language.ts';
import * as pt from './pt.ts';

/** Phrases by language code, then by key. */
export type Catalog = Record<string, Record<string, string | PluralForms>>;

/** Returns plain text, which a template must still escape. Numbers are written in the locale's way. */
export type Translate<Key extends string = Phrase> = (phrase: Key, values?: Record<string, string | number>) => string;

const languages = new Map<string, Language>(Object.entries({ en, es, fr, de, pt, ja, ar }));

export const languageCodes = [...languages.keys()];

export const sharedPhrases: Catalog = Object.fromEntries([...languages].map(([code, { cards }]) => [code, cards]));

/** The shared words for a locale: its language's, else English. */
export function languageOf(locale: string): Language & { code: string } {
  const code = languageCodeOf(locale);
  const language = languages.get(code);
  return language ? { ...language, code } : { ...en, code: 'en' };
}

export const directionOf = memoize(
  (locale: string): string => new Intl.Locale(locale).getTextInfo().direction ?? 'ltr',
);

/** Literal text is at the even indexes, and the placeholders' names are at the odd ones. */
const splitAtPlaceholders = memoize((text: string): string[] => text.split(/\{(\w+)\}/));

/** Cached for each count, because `Intl.PluralRules.select` is slow enough to show in a card's drawing time. */
const pluralSelector = memoize((code: string) => {
  const rules = new Intl.PluralRules(code);
  return memoize((count: number) => rules.select(count));
});

/**
 * Translates the shared phrases and those of `catalogs`, of which a later one overrides an earlier one.
 * A phrase that the locale's language lacks is given in English, by English plural rules.
 */
export function createTranslator(catalogs: Catalog[]): (locale: string) => Translate<string> {
  const phrasesIn = (code: string) =>
    [sharedPhrases, ...catalogs]
      .flatMap((catalog) => Object.entries(catalog[code] ?? {}))
      .map(([key, forms]) => [key, { forms, code }] as const);
  const lookupFor = memoize((code: string) => new Map([...phrasesIn('en'), ...phrasesIn(code)]));

  return memoize((locale: string): Translate<string> => {
    const phrases = lookupFor(languageCodeOf(locale));
    return (key, values) => {
      const phrase = phrases.get(key);
      if (!phrase) throw new Error(`There is no phrase "${key}".`);
      const { forms, code } = phrase;
      const text =
        typeof forms === 'string' ? forms : (forms[pluralSelector(code)(Number(values?.count))] ?? forms.other);
      return values ? interpolate(text, values, locale) : text;
    };
  });
}

/** Translates the shared phrases alone. */
export const translator: (locale: string) => Translate = createTranslator([]);

function interpolate(text: string, values: Record<string, string | number>, locale: string): string {
  return splitAtPlaceholders(text).reduce((sentence, piece, index) => {
    const value = index % 2 === 0 ? piece : (values[piece] ?? '');
    return sentence + (typeof value === 'number' ? formatNumber(value, locale) : value);
  });
}

function languageCodeOf(locale: string): string {
  return locale.split('-', 1)[0] ?? '';
}
