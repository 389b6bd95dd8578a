import { formatNumber } from '../lib/intl.ts';
import { memoize } from '../lib/memoize.ts';
import * as ar from './ar.ts';
import * as de from './de.ts';
import * as en from './en.ts';
import * as es from './es.ts';
import * as fr from './fr.ts';
import * as ja from './ja.ts';
import * as pt from './pt.ts';

type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };
export type Phrase = keyof typeof en.cards;

export interface Language {
  cards: Record<Phrase, string | Plural>;
  widget: typeof en.widget;
}

/** Returns plain text, which a template must still escape. Numbers are written in the locale's way. */
export type Translate = (phrase: Phrase, values?: Record<string, string | number>) => string;

const languages = new Map<string, Language>(Object.entries({ en, es, fr, de, pt, ja, ar }));

export const languageCodes = [...languages.keys()];

/** The words for a locale: its language's, else English. */
export function languageOf(locale: string): Language & { code: string } {
  const [code = ''] = locale.split('-', 1);
  const language = languages.get(code);
  return language ? { ...language, code } : { ...en, code: 'en' };
}

export const directionOf = memoize(
  (locale: string): string => new Intl.Locale(locale).getTextInfo().direction ?? 'ltr',
);

/** Words and the names of values, in turn. */
const piecesOf = memoize((text: string): string[] => text.split(/\{(\w+)\}/));

export const translator = memoize((locale: string): Translate => {
  const { cards, code } = languageOf(locale);
  const plurals = new Intl.PluralRules(code);
  const formOf = memoize((count: number) => plurals.select(count));
  return (phrase, values) => {
    const forms = cards[phrase];
    const text = typeof forms === 'string' ? forms : (forms[formOf(Number(values?.count))] ?? forms.other);
    if (!values) return text;
    return piecesOf(text).reduce((sentence, piece, index) => {
      const value = index % 2 === 0 ? piece : (values[piece] ?? '');
      return sentence + (typeof value === 'number' ? formatNumber(value, locale) : value);
    });
  };
});
