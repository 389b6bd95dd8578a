// Does for the gallery's cards what the widget does for a conversation's.
import { onFailure, UNREACHABLE } from './failures.js';

const gallery = document.querySelector('main');
const noteOf = (element) => element.closest('.examples > figure')?.querySelector('.sent');
const tell = (element, text) => noteOf(element)?.replaceChildren(text);

gallery.addEventListener('click', (event) => {
  const replay = event.target.closest('.cc-replay');
  if (replay) readAloud(replay);
  const button = event.target.closest('[data-button]:not([popovertarget]), [data-confirms]');
  if (button) press(document.getElementById(button.dataset.confirms ?? button.id));
  event.target.closest('.cc-confirm :is(a, [data-confirms])')?.closest('.cc-confirm').hidePopover();
});

gallery.addEventListener('htmx:before:swap', ({ target }) => {
  const note = noteOf(target);
  // "Ask again" is in the note, and takes the focus with it.
  if (note?.contains(target)) note.parentElement.focus({ preventScroll: true });
  note?.replaceChildren();
});

onFailure((element, text) => {
  // The note may hold "Ask again", which has to stay.
  const note = noteOf(element) ?? document.getElementById('failure');
  note.replaceChildren(
    Object.assign(document.createElement('p'), { textContent: text }),
    ...note.querySelectorAll('button'),
  );
});
gallery.addEventListener('htmx:before:request', () => document.getElementById('failure').replaceChildren());

for (const name of gallery.dataset.scripts.split(' ')) {
  import(`./widget-${name}.js`).then(({ default: enhance }) => enhance(document));
}

function readAloud(button) {
  const { speech, lang } = button.closest('.examples > figure').dataset;
  const utterance = window.speechSynthesis && new SpeechSynthesisUtterance(speech);
  const showInstead = () => tell(button, `This browser cannot speak. It would say: ${speech}`);
  if (!utterance) return showInstead();
  utterance.lang = lang;
  utterance.onerror = ({ error }) => ['interrupted', 'canceled'].includes(error) || showInstead();
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

async function press(button) {
  const { card, pickVariant } = button.parentElement.dataset;
  const query = new URLSearchParams({ button: button.dataset.button });
  if (pickVariant) {
    const picked = button.closest('article').querySelector('[name=variant]:checked');
    if (!picked) return tell(button, pickVariant);
    query.set('variant', picked.value);
  }
  const note = noteOf(button);
  try {
    const response = await fetch(`${card}/press?${query}`);
    if (response.ok) note.innerHTML = await response.text();
    else tell(button, (await response.json()).detail);
  } catch {
    tell(button, UNREACHABLE);
  }
  note.scrollIntoView({ block: 'nearest' });
}
