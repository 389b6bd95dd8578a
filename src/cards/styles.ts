import { sharedStyle } from '../views/templates.ts';
import type { Layouts } from './registry.ts';

const button = sharedStyle('button');
const answer = sharedStyle('answer');
const actions = sharedStyle('actions');
const shared = [sharedStyle('tokens'), sharedStyle('card'), button, answer, actions];

// Both include the button's style, since a page may be sent either without the other.
export const answerStyle = button + answer;
export const actionsStyle = button + actions;

/** For lines of transcript, which only the widget shows. */
export const conversationStyle = sharedStyle('conversation');

/** `/static/cards.css`: all that a fragment of any layout needs. */
export function cardStyles(layouts: Layouts): string {
  return [...shared, ...new Set([...layouts.byName.values()].flatMap((layout) => layout.styleSheets))].join('\n');
}
