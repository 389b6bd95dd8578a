const ETA_TAG = /<%(?:(?!%>).)*%>/.source;
const PREFORMATTED = `(?<=<(?:pre|textarea)\\b(?:${ETA_TAG}|[^<>])*(?<!%)>).*?</(?:pre|textarea)>`;
const LINE_BREAK = /[ \t\r]*\n[ \t\r\n]*/.source;
const KEPT_OR_LINE_BREAK = new RegExp(`(${PREFORMATTED}|${ETA_TAG})|${LINE_BREAK}`, 'gs');

/**
 * Joins a template's lines, so that laying it out to be read adds nothing to its output. A line break becomes a space
 * before an attribute or a word, unless an HTML tag has just ended. Code and preformatted text stay as written.
 */
export function joinLines(template: string): string {
  const source = template.trim();
  return source.replace(KEPT_OR_LINE_BREAK, (found: string, kept: string | undefined, start: number) => {
    if (kept) return kept;
    const followsHtmlTag = source[start - 1] === '>' && source[start - 2] !== '%';
    const next = source[start + found.length];
    return followsHtmlTag || next === '<' || next === '>' ? '' : ' ';
  });
}
