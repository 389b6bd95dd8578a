import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';

export const ROOT = join(import.meta.dirname, '../..');

const parse = (file: string) => new MarkdownIt().parse(readFileSync(join(ROOT, file), 'utf8'), {});

/** A page's code blocks. `file` is set where the paragraph before one ends as in "Save this as `a.json`:". */
export function codeBlocks(page: string) {
  return parse(page).flatMap((token, index, tokens) => {
    if (token.type !== 'fence') return [];
    const file = tokens[index - 2]?.content.match(/`([\w/.-]+\.\w+)`:$/)?.[1];
    return [{ language: token.info, code: token.content, file }];
  });
}

/** The targets of a page's links and images. */
export function links(page: string): string[] {
  return parse(page)
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);
}

/** The anchors that GitHub gives a page's headings. */
export function anchors(page: string): string[] {
  const seen = new Map<string, number>();
  return parse(page).flatMap((token, index, tokens) => {
    if (token.type !== 'heading_open') return [];
    const words = (tokens[index + 1].children ?? []).map((child) => child.content).join('');
    const slug = words
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const repeats = seen.get(slug) ?? 0;
    seen.set(slug, repeats + 1);
    return repeats ? `${slug}-${repeats}` : slug;
  });
}
