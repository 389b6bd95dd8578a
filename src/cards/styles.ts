import { sharedStyle } from '../views/templates.ts';
import type { Layouts } from './registry.ts';

export const answerStyle = sharedStyle('answer');
export const actionsStyle = sharedStyle('actions');
const shared = [sharedStyle('tokens'), sharedStyle('card'), answerStyle, actionsStyle];

/** For lines of transcript, which only the widget shows. */
export const conversationStyle = sharedStyle('conversation');

/** `/static/cards.css`: all that a fragment of any layout needs. */
export function cardStyles(layouts: Layouts): string {
  return [...shared, ...new Set([...layouts.byName.values()].flatMap((layout) => layout.styleSheets))].join('\n');
}
