import type { Token } from 'markdown-it';

/** Scripts whose words follow an address with no space between. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const IN_PATH = String.raw`(?:[!-'*-~]|\([!-'*-~]*\)|\p{sc=Latin}|(?<![a-z\d.,])(?!${UNSPACED.source})[\p{L}\p{M}])`;
const ADDRESS = new RegExp(
  String.raw`https?://(?:www\.)?(?:([\p{sc=Latin}\d.-]+)(?::\d+)?((?:[/?#]${IN_PATH}{0,4000})?))?`,
  'giu',
);

/** A parsed text's words, a line to a block. Numbered items keep their numbers, and an address is its host. */
export function wordsOf(tokens: Token[]): string {
  let words = '';
  let gap = '';
  let lastLine = 0;
  for (const token of tokens) {
    const { type, map, info, markup } = token;
    if (type === 'list_item_open' && info) {
      words += `${gap}${info}${markup} `;
      gap = '';
    }
    if (type === 'tr_close') gap = '\n';
    const text = inlineWords(token).trim();
    if (!text) continue;
    // Only a table's cell has no lines of its own.
    words += (gap && map && map[0] > lastLine ? '\n\n' : gap) + text;
    gap = map ? '\n' : ', ';
    lastLine = map?.[1] ?? Infinity;
  }
  return words.replace(ADDRESS, hostAndPunctuation).trim();
}

function inlineWords({ tag, children, content }: Token): string {
  if (children) return children.map(inlineWords).join('');
  return tag === 'br' ? '\n' : content.replace(/^[☐☑] /, '');
}

function hostAndPunctuation(_address: string, host = '', path = ''): string {
  return host + (/[.,;:!?"']{1,3}$/.exec(path)?.[0] ?? '');
}
