const KEY = 'cuecard-playground-draft';

/** Keeps what was typed or pasted through a reload, and offers it back after an example has taken its place. */
export function keepDraft() {
  const restore = document.getElementById('restore');
  // Choosing an example replaces the element.
  const field = () => document.getElementById('response');
  let text = '';

  function update() {
    const isShown = field().value === text;
    restore.hidden = isShown || text === '';
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ text, isShown, url: location.href }));
    } catch {
      // Where storage is off or full, the draft lasts as long as the page.
    }
  }

  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    text = kept.text;
    const opensExample = kept.url !== location.href && new URLSearchParams(location.search).has('example');
    if (text && kept.isShown && !opensExample) field().value = text;
  } catch {
    // Nothing was kept.
  }
  update();

  document.getElementById('editor').addEventListener('input', () => {
    text = field().value;
    update();
  });
  document.addEventListener('htmx:after:swap', update);
  restore.addEventListener('click', () => {
    field().value = text;
    field().focus();
    update();
  });
}
