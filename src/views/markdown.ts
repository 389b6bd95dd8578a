import MarkdownIt, { type StateCore } from 'markdown-it';
import { strictBlocks } from './markdown-blocks.ts';
import { MarkdownBudget } from './markdown-budget.ts';
import { markDirections } from './markdown-direction.ts';
import { modelInline } from './markdown-inline.ts';
import { isAddress, resolveLinks, shortBareLinks } from './markdown-links.ts';
import { partialText } from './markdown-partial.ts';
import { wordsOf } from './markdown-speech.ts';

interface MarkdownOptions {
  /** What relative links are read against. */
  baseUrl?: string | undefined;
  /** More of the text is on its way. */
  partial?: boolean | undefined;
}

const ALIGNMENTS: Record<string, string> = { 'text-align:right': 'end', 'text-align:center': 'center' };

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });
markdown.use(strictBlocks).use(modelInline).use(shortBareLinks).use(partialText);
markdown.validateLink = isAddress;
markdown.core.ruler.push('links', ({ tokens, env }) => {
  for (const { children } of tokens)
    if (children) resolveLinks(children, (env as MarkdownOptions).baseUrl, (url) => drawing.spendOnUrl(url));
});
markdown.core.ruler.push('alignment', alignWithoutStyle);
markdown.core.ruler.push('direction', markDirections);
// An image's URL could carry the conversation to whoever prompted the model, so only its description is shown.
markdown.renderer.rules.image = (tokens, index, options, env, renderer): string =>
  markdown.utils.escapeHtml(renderer.renderInlineAsText(tokens[index]?.children ?? [], options, env));

const spoken = new MarkdownIt({ html: false }).use(strictBlocks).use(modelInline);
// Speech follows no link, so it reads the words of one with any scheme.
spoken.validateLink = (url): boolean => url.includes(':') || isAddress(url);

const drawing = new MarkdownBudget(markdown);
const speaking = new MarkdownBudget(spoken);

/** A text that is past Markdown's limits is shown as it was written. */
export function markdownToHtml(text: string, options: MarkdownOptions = {}): string {
  return (
    drawing.render(text, { ...options }) ??
    `<p class="cc-plain">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`
  );
}

/** The words alone, for a speech engine that would otherwise read out asterisks and URLs. */
export function speakable(text: string): string {
  if (!/[*_`~[#>&\\\n]|^[-+] |:\/\//.test(text)) return text;
  const tokens = speaking.parse(text);
  return tokens ? wordsOf(tokens) : text;
}

/** A strict CSP forbids the style attribute that markdown-it gives a cell. */
function alignWithoutStyle({ tokens }: StateCore): void {
  for (const token of tokens) {
    const style = token.attrGet('style');
    const side = style && ALIGNMENTS[style];
    if (style) token.attrs = side ? [['data-align', side]] : null;
  }
}
