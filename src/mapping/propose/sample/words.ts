import { memoizeKey } from '../../../fields/normalize.ts';

const ACRONYMS = /\b(?:id|url|sku|isbn|vat|eta|ip|gpa|cpu|usd|eur|gbp)\b/g;

/** "totalPrice", "total_price" and "04. Total price" all become "total price". */
export const wordsOf = memoizeKey((key: string): string =>
  key
    .replace(/^\d+[a-z]?\. |__c$|^[a-z]+:(?=[a-z])/g, '')
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean)
    .join(' '),
);

export function labelOf(words: string): string {
  const label = words.replace(ACRONYMS, (word) => word.toUpperCase());
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** A pattern for a whole name. Alternatives may be spread over several arguments. */
export function named(...alternatives: string[]): RegExp {
  return new RegExp(`^(?:${alternatives.join('|')})$`);
}

/** A pattern for the last words of a name. */
export function ending(...alternatives: string[]): RegExp {
  return new RegExp(`(?:^| )(?:${alternatives.join('|')})$`);
}

/** A pattern for words anywhere in a name, in the singular or the plural. */
export function mentioning(...alternatives: string[]): RegExp {
  return new RegExp(`(?:^| )(?:${alternatives.join('|')})s?(?: |$)`);
}
