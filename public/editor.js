import { enableCopyButtons } from './copy.js';
import { clearMarks, followScroll, jumpTo, showMarks } from './editor-marks.js';

const byId = (id) => document.getElementById(id);
const [form, response, mapping, tool, notes, card] = ['work', 'response', 'mapping', 'tool', 'notes', 'card'].map(byId);
const STORAGE_KEY = `cuecard-editor ${location.pathname}`;
/** A real call holds a visitor's data, which must not outlast the page. */
const isPrivate = Boolean(form.elements.call);

/** The last proposal. A mapping that differs from it is the user's, and is replaced only when they ask. */
let proposed = byId('outcome').dataset.proposal;
/** Why the next reply is to bring a proposal: `asked`, `automatic`, or not at all. */
let proposing = '';
/** The card's sort, search or page, as a query. */
let view = '';
/** Counts changes, so that a reply to older text can be dropped. */
let version = 0;
let isKept = true;

enableCopyButtons();
for (const field of [response, mapping]) field.addEventListener('scroll', () => followScroll(field));

response.addEventListener('input', () => {
  if (!isEdited()) proposing ||= 'automatic';
  view = '';
  clearMarks(response);
  redraw();
});
mapping.addEventListener('input', () => {
  proposing = '';
  view = '';
  clearMarks(mapping);
  redraw();
});
tool.addEventListener('input', () => {
  redraw();
  // With no pause, because the next thing after a name is to copy the config.
  form.requestSubmit();
});
byId('propose').addEventListener('click', () => {
  proposing = 'asked';
  redraw();
});
for (const button of document.querySelectorAll('[data-example]')) {
  button.addEventListener('click', () => replaceUndoably(response, button.dataset.example));
}
byId('findings').addEventListener('click', ({ target }) => {
  const entry = target.closest('li')?.querySelector('button');
  if (entry && (target === entry || getSelection().type !== 'Range')) jumpTo(entry);
});

card.addEventListener('click', (event) => {
  const href = event.target.closest('a')?.getAttribute('href');
  if (!href?.startsWith('?')) return;
  event.preventDefault();
  view = href;
  redraw();
});
card.addEventListener('submit', (event) => {
  event.preventDefault();
  if (event.target.method === 'get') {
    view = String(new URLSearchParams(new FormData(event.target, event.submitter)));
    redraw();
  } else byId('pressed').textContent = 'A preview sends nothing';
});

form.addEventListener('htmx:config:request', ({ detail: { ctx } }) => {
  ctx.version = version;
  ctx.request.body.set('propose', proposing);
  ctx.request.body.set('view', view);
});
form.addEventListener('htmx:after:request', (event) => {
  const { ctx } = event.detail;
  const isFragment = ctx.response.headers.get('Content-Type')?.startsWith('text/html');
  if (ctx.version !== version || !isFragment) event.preventDefault();
  if (ctx.response.status === 401)
    showTrouble('Your sign-in has ended. Sign in again in another tab, then go on here.');
  else if (!isFragment)
    showTrouble(`The server answered with status ${ctx.response.status}, so the card is out of date.`);
});
form.addEventListener('htmx:error', () => showTrouble('The server cannot be reached, so the card is out of date.'));
form.addEventListener('htmx:finally:request', ({ detail: { ctx } }) => {
  if (ctx.status === 'swapped' && ctx.version === version) showReply();
});

showState();
// htmx listens to the form only once the page has loaded.
if (!isPrivate && restore()) addEventListener('load', redraw);
else {
  showMarks();
  addEventListener('load', takeEarlyEdits);
}

/** On a slow link, the fields can be typed in before the scripts have come. */
function takeEarlyEdits() {
  for (const field of [response, mapping, tool])
    if (field.value !== field.defaultValue) field.dispatchEvent(new Event('input'));
}

function isEdited() {
  return mapping.value !== proposed && mapping.value.trim() !== '';
}

function redraw() {
  version++;
  card.ariaBusy = 'true';
  save();
  showState();
  form.dispatchEvent(new Event('edited'));
}

function showReply() {
  const { proposal } = byId('outcome').dataset;
  if (proposal !== undefined) {
    proposed = proposal;
    if (isEdited() && proposing === 'asked') replaceUndoably(mapping, proposal);
    else if (mapping.value !== proposal) mapping.value = proposal;
  }
  // A request to replace the user's mapping lapses, so that it cannot take effect long after.
  if (proposal !== undefined || proposing === 'asked') proposing = '';
  card.ariaBusy = 'false';
  save();
  showTrouble('');
  showState();
  showMarks();
}

function showState() {
  byId('edited').hidden = !isEdited();
  byId('pressed').textContent = '';
  document.querySelector('[data-copy]').disabled = !byId('config').textContent;
}

function showTrouble(text) {
  const unkept = isKept ? '' : 'This browser cannot keep your work, so a reload would lose it.';
  byId('trouble').textContent = text || unkept;
}

/** Setting `value` would empty the field's undo history. Only `execCommand` adds to it, in the field that has focus. */
function replaceUndoably(field, text) {
  const focused = document.activeElement;
  field.focus({ preventScroll: true });
  field.select();
  if (!document.execCommand('insertText', false, text)) {
    field.value = text;
    field.dispatchEvent(new Event('input'));
  }
  field.setSelectionRange(0, 0);
  field.scrollTop = 0;
  focused.focus({ preventScroll: true });
}

function save() {
  if (isPrivate) return;
  const texts = { response: response.value, mapping: mapping.value, tool: tool.value, notes: notes.innerHTML };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...texts, proposed, isBehind: proposing === 'automatic' }));
    isKept = true;
  } catch {
    isKept = false;
  }
}

function restore() {
  let saved;
  try {
    saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    // Storage is blocked, which the first edit will report.
  }
  if (!saved) return false;
  for (const field of [response, mapping, tool]) field.value = saved[field.id];
  notes.innerHTML = saved.notes;
  proposed = saved.proposed;
  proposing = saved.isBehind ? 'automatic' : '';
  // The page came with the card of another response.
  card.replaceChildren();
  return true;
}
