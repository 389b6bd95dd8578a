import { element } from '../../dom.ts';
import type { Labels } from '../../labels.ts';

export interface PressNote {
  /** Its button's label. */
  label: string;
  /** Absent where the press could not be sent, for which the widget has words of its own. */
  text: string | undefined;
  status: string | undefined;
}

/** Shows what went wrong under a row of buttons. Where they have different things to say, each note names its own. */
export function showNotes(group: HTMLElement, notes: PressNote[], labels: Labels): void {
  const differ = notes.some(({ text }) => text !== notes[0]?.text);
  const wanted = new Map(notes.map((note) => [JSON.stringify([differ && note.label, note.text]), note]));
  // An alert that is put back is read out again, so one that still holds is left alone.
  for (const shown of group.querySelectorAll<HTMLElement>('.cc-press-note')) {
    if (!wanted.delete(shown.dataset.note ?? '')) shown.remove();
  }
  for (const [key, { label, text, status }] of wanted) {
    const note = element('p', { class: 'cc-press-note', part: 'failure', role: 'alert', 'data-note': key });
    note.classList.toggle('cc-press-unknown', status === 'unknown');
    if (differ) note.append(element('bdi', {}, label), ': ');
    note.append(text ?? labels.bind(element('span', {}), { text: 'notSent' }));
    group.append(note);
  }
}
