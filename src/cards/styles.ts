import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Layouts } from './registry.ts';

/** A style sheet in `views`. */
export const sharedStyle = (name: string): string =>
  readFileSync(join(import.meta.dirname, `../views/${name}.css`), 'utf8');
export const answerStyle = sharedStyle('answer');
const shared = [sharedStyle('tokens'), sharedStyle('card'), answerStyle];

/** For lines of transcript, which only the widget shows. */
export const conversationStyle = sharedStyle('conversation');

/** `/static/cards.css`: all that a fragment of any layout needs. */
export function cardStyles(layouts: Layouts): string {
  return [...shared, ...new Set([...layouts.byName.values()].flatMap((layout) => layout.styleSheets))].join('\n');
}
