import { createScanner } from 'jsonc-parser';

export interface Excerpt {
  text: string;
  isCut: boolean;
}

const DEEPEST_INDENT = 12;

export function excerptOf(text: string, most: number): Excerpt {
  return { text: text.slice(0, most).toWellFormed(), isCut: text.length > most };
}

/**
 * The start of some JSON, indented. It goes token by token, since parsing would round long numbers and hide a
 * repeated key, and since it can then stop at `most` characters.
 */
export function jsonExcerptOf(json: string, most: number): Excerpt {
  const scanner = createScanner(json, true);
  let [text, previous, depth] = ['', '', 0];
  for (scanner.scan(); scanner.getTokenLength() > 0 && text.length <= most; scanner.scan()) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    const hasOpened = previous === '{' || previous === '[';
    const closes = token === '}' || token === ']';
    depth += Number(hasOpened) - Number(closes);
    if (hasOpened !== closes || previous === ',') text += `\n${'  '.repeat(Math.min(depth, DEEPEST_INDENT))}`;
    text += token === ':' ? ': ' : token;
    previous = token;
  }
  return excerptOf(text, most);
}
