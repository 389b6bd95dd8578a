import MarkdownIt from 'markdown-it';
import { MarkdownBudget } from './markdown-budget.ts';

const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true });
// Speech follows no link, so it reads the words of any link, a relative one too.
const spoken = new MarkdownIt({ html: false });
spoken.validateLink = (): boolean => true;
const { rules } = markdown.renderer;

markdown.validateLink = (url): boolean => /^(https?:\/\/|mailto:|tel:)/i.test(url);
// An image's URL could carry the conversation to whoever prompted the model, so only its description is shown.
rules.image = (tokens, index): string => markdown.utils.escapeHtml(tokens[index]?.content ?? '');
rules.link_open = (tokens, index): string =>
  `<a href="${markdown.utils.escapeHtml(String(tokens[index]?.attrGet('href')))}" target="_blank" rel="noopener noreferrer">`;
// Alignment would be a style attribute, which a strict CSP forbids.
rules.th_open = (): string => '<th>';
rules.td_open = (): string => '<td>';

const drawing = new MarkdownBudget(markdown);
const speaking = new MarkdownBudget(spoken);

/** A text that is past Markdown's limits is shown as it was written. */
export function markdownToHtml(text: string): string {
  return drawing.render(text) ?? `<p class="cc-plain">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`;
}

/** The words alone, for a speech engine that would otherwise read out asterisks and URLs. */
export function speakable(text: string): string {
  if (!/[*_`~[#>\n]|^[-+] |:\/\//.test(text)) return text;
  const tokens = speaking.parseInline(text.replace(/^[ \t]*(?:#{1,6}|[-+*>])[ \t]+/gm, ''));
  if (!tokens) return text;
  return tokens
    .flatMap((token) => token.children ?? token)
    .map(({ type, content }) => (type.endsWith('break') ? '\n' : content))
    .join('')
    .replace(/https?:\/\/(?:www\.)?([^\s/?#]+)(?:\S*[^\s.,;:!?)])?/g, '$1')
    .trim();
}
