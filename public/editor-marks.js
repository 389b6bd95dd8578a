// A textarea cannot style a part of its text, so a copy lies behind it, unseen but for its highlights.

const highlight = globalThis.Highlight ? new Highlight() : new Set();
CSS.highlights?.set('finding', highlight);

/** Marks the place of each entry in the list of findings. */
export function showMarks() {
  for (const field of document.querySelectorAll('.code textarea')) {
    clearMarks(field);
    const entries = document.querySelectorAll(`#findings [data-field="${field.id}"]`);
    if (entries.length === 0) continue;
    fillBackdrop(field);
    for (const entry of entries) highlight.add(rangeOf(entry, field));
  }
}

export function clearMarks(field) {
  const backdrop = backdropOf(field);
  for (const range of highlight) if (backdrop.contains(range.startContainer)) highlight.delete(range);
  backdrop.textContent = '';
}

export function followScroll(field) {
  backdropOf(field).scrollTop = field.scrollTop;
}

/** Selects an entry's place, and brings it to the middle of its field. */
export function jumpTo(entry) {
  const field = document.getElementById(entry.dataset.field);
  if (!backdropOf(field).firstChild) fillBackdrop(field);
  const range = rangeOf(entry, field);
  field.setSelectionRange(range.startOffset, range.endOffset);
  field.focus({ preventScroll: true });
  followScroll(field);
  field.scrollTop += range.getBoundingClientRect().top - field.getBoundingClientRect().top - field.clientHeight / 2;
  field.scrollIntoView({ block: 'nearest' });
}

function fillBackdrop(field) {
  // A textarea gives a last, empty line its height, and other elements do not.
  backdropOf(field).textContent = `${field.value}\n`;
  followScroll(field);
}

function backdropOf(field) {
  return field.previousElementSibling;
}

function rangeOf({ dataset }, field) {
  const text = backdropOf(field).firstChild;
  const range = new Range();
  range.setStart(text, Math.min(dataset.start, text.length));
  range.setEnd(text, Math.min(dataset.end, text.length));
  return range;
}
