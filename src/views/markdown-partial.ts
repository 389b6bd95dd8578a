import type { MarkdownIt, StateCore, StateInline, Token } from 'markdown-it';

/** How far from a text's end an unfinished link is looked for, which bounds the time that the search takes. */
const TAIL_LENGTH = 1000;
/** A line that may yet become a list's item, a heading, a rule, a fence or a table's second row, or that defines a link. */
const UNDECIDED_LINE =
  /^[\s>#*+\-_=~`|:]*(?:\d{1,3}(?:[.)][ #]*)?)?(?:\[[ x]?(?:\] ?)?)?$|^\[[^\]]*(?:\](?::\s*\S*)?)?$/i;
const OPEN_LINK = /!?\[([^[\]]*)(?:\](?:\((?:[^()]|\([^()]*\))*(?:\([^()]*)?|\[[^[\]]*)?)?$/;
const OPEN_TAG_OR_ENTITY = /<(?:\/?[a-z][^\s<>]*|br \/?|\/)?$|&#?\w{0,8}$/i;
const REFERENCE = /(?<![\w\]])\[([^[\]]+)\]\[([^[\]]*)\]/g;

/** A plugin: with `env.partial`, the end of a text is drawn as it will be once the rest has come. */
export function partialText(markdown: MarkdownIt): void {
  const { ruler } = markdown.core;
  const ifPartial = (rule: (state: StateCore) => void) => (state: StateCore) => {
    if (state.env.partial) rule(state);
  };
  ruler.before('block', 'undecided_lines', ifPartial(holdBackLines));
  ruler.before('inline', 'open_marks', ifPartial(closeMarks));
  markdown.inline.ruler2.after('balance_pairs', 'open_emphasis', closeEmphasis);
  ruler.push('growing_link', ifPartial(unlinkGrowingAddress));
}

function holdBackLines(state: StateCore): void {
  const lines = state.src.split('\n');
  const last = lines.at(-1) ?? '';
  const isInFence = lines.slice(0, -1).filter((line) => /^[ \t>]*(?:```[^`]*$|~~~)/.test(line)).length % 2 === 1;
  const isUndecided = isInFence ? /^\s*[`~]+$/.test(last) : UNDECIDED_LINE.test(last) && !/^\d+$/.test(state.src);
  if (isUndecided) lines[lines.length - 1] = '';
  // A row of headings is no table until the row under it has come.
  const row = lines.length - (lines.at(-1) ? 1 : 2);
  if (!isInFence && /^[\s>]*\|/.test(lines[row] ?? '') && !lines[row - 1]?.includes('|')) lines.length = row;
  state.src = lines.join('\n');
}

/** The last inline token, if the next piece of the stream could still extend it. */
function growing({ tokens, src }: StateCore): Token | undefined {
  const last = tokens.findLast(({ content }) => content);
  return last?.type === 'inline' && !src.endsWith('\n\n') ? last : undefined;
}

function closeMarks(state: StateCore): void {
  const { tokens, env, md } = state;
  // A reference's address comes at the end of the text.
  const wordsUntilDefined = (whole: string, words: string, label: string): string =>
    /\p{L}/u.test(words) && !env.references?.[md.utils.normalizeReference(label || words)] ? words : whole;
  for (const token of tokens)
    if (token.type === 'inline') token.content = token.content.replace(REFERENCE, wordsUntilDefined);

  const token = growing(state);
  if (!token) return;
  let text = token.content;
  for (const unfinished of [OPEN_LINK, OPEN_TAG_OR_ENTITY]) {
    const found = unfinished.exec(text.slice(-TAIL_LENGTH));
    const before = found && text.slice(0, -found[0].length);
    if (before !== null && !openCodeMark(before)) text = before + (found?.[1] ?? '');
  }
  // A last mark may open or close. Either way, closing what is open without it gives the right picture.
  text = text.replace(/[*_~`\\\s]{1,16}$/, '');
  token.content = text + openCodeMark(text);
  env.growing = token.children;
}

function openCodeMark(text: string): string {
  let open = '';
  for (const [mark] of text.matchAll(/(?<!\\)`+/g)) open = mark === open ? '' : open || mark;
  return open;
}

/** Pairs each mark that the parser left open with a new one at the end, so that no second reading can disagree with it. */
function closeEmphasis(state: StateInline): boolean {
  const { tokens, delimiters, env } = state;
  if (tokens !== env.growing) return false;
  for (const opener of delimiters.filter(({ open, end }) => open && end < 0).reverse()) {
    state.push('text', '', 0);
    opener.end = delimiters.push({ ...opener, token: tokens.length - 1, open: false, close: true }) - 1;
  }
  return true;
}

/** Half of `https://example.com` is another site. */
function unlinkGrowingAddress(state: StateCore): void {
  if (/\s/.test(state.src.slice(-1))) return;
  for (const token of growing(state)?.children?.toReversed() ?? []) {
    if (token.tag === 'br' || /\s/.test(token.content)) return;
    if (token.type === 'link_open' && token.markup === 'linkify') token.hidden = true;
  }
}
