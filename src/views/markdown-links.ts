import type { MarkdownIt, Token } from 'markdown-it';

const ABSOLUTE = /^(?:https?:\/\/|mailto:|tel:)/i;
/** Where a bare address has run into a sentence: at punctuation outside ASCII, or at a change of script in a word. */
const END_OF_ADDRESS =
  /\s|(?!\p{ASCII})\p{P}|(?<=[a-z\d])(?!\p{sc=Latin})\p{L}|(?<=\w\/)\p{sc=Hiragana}|(?<=[a-z][.,])(?!\p{sc=Latin}|рф)\p{L}/iu;

/** An address that may be drawn, or a path. In `[1](2)` the second number is neither. */
export function isAddress(url: string): boolean {
  return ABSOLUTE.test(url) || (!/^[^/?#]*:/.test(url) && /^[/#]|[a-z]/i.test(url));
}

/** A plugin: a bare link stops where its sentence goes on, though no space follows it. */
export function shortBareLinks({ linkify }: MarkdownIt): void {
  const lengthAt = linkify.testSchemaAt.bind(linkify);
  linkify.testSchemaAt = (text, schema, at): number => {
    const end = text.slice(at).search(END_OF_ADDRESS);
    return lengthAt(end < 0 ? text : text.slice(0, at + end), schema, at);
  };
}

/** Makes each link absolute, and opens it apart from the page. A path with no base leaves only its words. */
export function resolveLinks(tokens: Token[], baseUrl: string | undefined, spendOn: (url: string) => void): void {
  let isHidden = false;
  for (const token of tokens) {
    if (token.type === 'link_close') token.hidden = isHidden;
    if (token.type !== 'link_open') continue;
    let href = String(token.attrGet('href')).replace(/^\/\/|^(?=www\.)/i, 'https://');
    if (!ABSOLUTE.test(href)) {
      spendOn(href + (baseUrl ?? ''));
      href = URL.parse(href, baseUrl)?.href ?? '';
    }
    token.hidden ||= !ABSOLUTE.test(href);
    isHidden = token.hidden;
    token.attrs = Object.entries({ href, target: '_blank', rel: 'noopener noreferrer' });
  }
}
