import { Parser } from 'htmlparser2';

const SILENT = new Set('script style head template noscript svg iframe'.split(' '));
const BLOCK = new Set(
  `address article aside blockquote body br caption center dd details div dl dt figcaption figure footer form h1 h2 h3 h4
  h5 h6 header hr html img li main nav ol option p pre section summary table tbody td tfoot th thead tr ul`.split(
    /\s+/,
  ),
);
const INLINE = new Set(
  `a abbr audio b bdi bdo big button cite code col colgroup data del dfn em font i input ins kbd label link mark meta o:p
  picture q rp rt ruby s samp select small source span strike strong sub sup time title tt u var video wbr`.split(
    /\s+/,
  ),
);
/** Elements that need no end, or that a truncated snippet leaves open. */
const LEFT_OPEN = /^(?:br|BR|hr|HR|wbr|p|li|b|em|strong|span|div|ul|ol|h\d)$/;

// No branch can pass the next `<`, which keeps the scan linear. A `<` that can start nothing is text as it is.
// Brackets that the next one cuts off are matched in runs, because each match costs a call.
const TAG_OR_BRACKET =
  /<!--|<!doctype\b|<(\/?)([a-z][a-z\d:-]*)((?:\s(?:="[^"<]*"|(?!="[^"<]*")[^<>])*|\/)?)>|(?:<[a-z][^<>]*(?=<)){1,1000}|<(?=<?[a-z/!?])/gi;
/** Holds the place of a `<` that is text, at far less cost than an entity. No entity decodes to it. */
const STAND_IN = '\0';
/** Entities, comments and silent elements. Flattening is enough for everything else. */
const NEEDS_PARSER = new RegExp(`&#?\\w{1,32};|<(?:!|${[...SILENT].join('|')})`, 'i');
const CLOSING_TAG = /<\/([a-z][a-z\d:-]*)\s*>/gi;

interface Flattened {
  text: string;
  hasMarkup: boolean;
}

/** The words of a text that may be HTML. What only looks like a tag, such as `List<String>`, stays. */
export function plainText(source: string): string {
  const { text, hasMarkup } = NEEDS_PARSER.test(source) ? parse(source) : simplify(source, '<');
  return (hasMarkup ? text.replace(/\s+/g, ' ') : text).trim();
}

function parse(source: string): Flattened {
  const bracket = source.includes(STAND_IN) ? '&lt;' : STAND_IN;
  // A browser would read the `&copy` of `?a=1&copy=2` as an entity.
  const { text, hasMarkup } = simplify(source.replace(/&(?!#?\w{1,32};)/g, '&amp;'), bracket);
  const words = parsedWords(text);
  return { text: bracket === STAND_IN ? words.split(STAND_IN).join('<') : words, hasMarkup };
}

function parsedWords(html: string): string {
  let words = '';
  let silenced = 0;
  const parser = new Parser({
    onopentagname: () => silenced++,
    onclosetag: () => silenced--,
    ontext: (piece) => {
      if (silenced === 0) words += piece;
    },
  });
  parser.end(html);
  return words;
}

/**
 * Puts `bracket` for each `<` that starts no element, and flattens the elements. The parser's cost for a tag grows with the
 * number that are open, so it sees at most one: the element whose content is being dropped.
 */
function simplify(source: string, bracket: string): Flattened {
  const closed = new Set(Array.from(source.matchAll(CLOSING_TAG), (match) => match[1]?.toLowerCase()));
  const lastCommentEnd = source.lastIndexOf('-->');
  let hasMarkup = false;
  let silent: string | undefined;

  const rewrite = (tag: string, slash: string, sent: string | undefined, attributes: string, at: number): string => {
    const literal = bracket + tag.slice(1);
    if (tag.startsWith('<!')) return tag === '<!--' && at > lastCommentEnd ? literal : tag;
    if (sent === undefined) return bracket === '<' ? tag : tag.split('<').join(bracket);
    const name = sent.toLowerCase();
    if (!isElement(sent, attributes, closed.has(name))) return literal;
    hasMarkup = true;
    if (!SILENT.has(name)) return BLOCK.has(name) ? ' ' : '';
    if (attributes.endsWith('/') || silent !== (slash ? name : undefined)) return '';
    silent = slash ? undefined : name;
    return `<${slash}${name}>`;
  };
  const text = source.replace(TAG_OR_BRACKET, rewrite);
  return { text, hasMarkup };
}

/** `a<b and c>d`, `Box<U>` and `<address>` name elements, but nothing closes them and they set no attribute. */
function isElement(sent: string, attributes: string, isClosed: boolean): boolean {
  const name = sent.toLowerCase();
  if (!BLOCK.has(name) && !INLINE.has(name) && !SILENT.has(name)) return isClosed && name.includes('-');
  if (isClosed || attributes.includes('=') || attributes.endsWith('/')) return true;
  return attributes.trim() === '' && LEFT_OPEN.test(sent);
}
