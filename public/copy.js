const COPIED_MS = 1500;

/** Makes each `data-copy` button copy the text of the element that it names. */
export function enableCopyButtons() {
  for (const button of document.querySelectorAll('[data-copy]')) {
    const label = button.textContent;
    button.addEventListener('click', () => copy(button, label));
  }
}

async function copy(button, label) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = 'Copied';
  } catch {
    // Plain HTTP has no clipboard, except on localhost.
    getSelection().selectAllChildren(source);
    button.textContent = 'Selected';
  }
  setTimeout(() => {
    button.textContent = label;
  }, COPIED_MS);
}
