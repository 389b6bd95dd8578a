import { readLink } from '../../fields/link.ts';
import { readText } from '../../fields/text.ts';

interface CreditPart {
  text: string;
  url: string | undefined;
}

const ANCHOR = /(<a\s[^>]*>.*?<\/a>)/is;

/** Providers give their credit as HTML. Its words and links are kept, and no other markup. */
export function readCredit(credit = ''): CreditPart[] {
  return credit.split(ANCHOR).flatMap((part) => {
    const text = readText(part);
    const href = readText(/^<a\s[^>]*?href=["']([^"']*)/i.exec(part)?.[1]);
    return text ? [{ text, url: readLink(href, undefined) }] : [];
  });
}
