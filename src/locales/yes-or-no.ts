import { memoize } from '../lib/memoize.ts';
import type { Language } from './language.ts';
import { languageOf } from './translate.ts';

const LONGEST = 100;

/** A question, such as "yes?", decides nothing. */
const QUESTION = /[?¿؟？]/;

const patternsFor = memoize((code: string): { yes: RegExp; no: RegExp } => {
  // Visitors answer in English whatever the page's language.
  const anyOf = (kind: keyof Language['decisions']): string =>
    [code, 'en'].flatMap((each) => languageOf(each).decisions[kind].split('|').map(lettersOf)).join('|');
  const pattern = (kind: 'yes' | 'no'): RegExp =>
    new RegExp(`^(?:${anyOf('polite')})*(?:${anyOf(kind)})(?:${anyOf(kind)}|${anyOf('polite')}){0,5}$`);
  return { yes: pattern('yes'), no: pattern('no') };
});

/**
 * Whether a typed or spoken line is a yes or a no. Any word that is neither that answer nor a courtesy could be a
 * condition, as in "yes, but only half", so such a line is neither.
 */
export function readYesOrNo(text: string, locale = 'en'): boolean | undefined {
  if (text.length > LONGEST || QUESTION.test(text)) return undefined;
  const { yes, no } = patternsFor(languageOf(locale).code);
  const letters = lettersOf(text);
  if (yes.test(letters)) return true;
  return no.test(letters) ? false : undefined;
}

/** Typing and speech recognition differ in case, accents, spaces and punctuation. */
function lettersOf(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{P}\p{Cf}\s]/gu, '');
}
