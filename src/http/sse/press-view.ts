import { drawNotice, type Viewer } from '../../cards/draw.ts';
import type { Pressed } from '../../conversation/presses.ts';
import { translator } from '../../locales/translate.ts';
import { type EntryView, userLine } from './entry-view.ts';
import type { PressState } from './events.ts';

const NOTES = { busy: undefined, done: undefined, failed: 'pressFailedNote', unknown: 'pressUnknownNote' } as const;

export function pressStateOf({ id, record }: Pressed, locale = 'en'): PressState {
  const { answer, button, status, once } = record;
  const note = NOTES[status];
  const doneText = status === 'done' && record.kind !== 'name' ? answer.text : undefined;
  return { id, call: answer.call, button, status, once, note: note && translator(locale)(note), doneText };
}

/** A press for the agent reads as the visitor's line. Any other shows on its button, while there is one. */
export function pressView(pressed: Pressed, viewer: Viewer): EntryView {
  const { kind, status, answer, isOrphan } = pressed.record;
  const press = JSON.stringify(pressStateOf(pressed, viewer.locale));
  if (kind === 'name') return { ...userLine(answer.text, viewer), press };
  if (!isOrphan || status === 'done') return { html: '', press };
  return { html: drawNotice('error', answer.text, viewer), news: 'text', press };
}
