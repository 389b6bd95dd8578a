/** Where the focus was, in terms that outlast its card. */
interface FocusPosition {
  focused: HTMLElement;
  entry: HTMLElement;
  key: string | undefined;
  button: string | undefined;
}

/** When a card is replaced under the focus, the focus goes to the same button of the later card, or to that card. */
export function keepFocus(root: ShadowRoot): void {
  let position: FocusPosition | undefined;
  const recordPosition = (): void => {
    const focused = root.activeElement as HTMLElement | null;
    const entry = focused?.closest<HTMLElement>('.cc-entry');
    const key = entry?.querySelector<HTMLElement>('[data-key]')?.dataset.key;
    position =
      focused && entry && key !== undefined ? { focused, entry, key, button: focused.dataset.button } : undefined;
  };
  recordPosition();
  root.addEventListener('focusin', recordPosition);
  root.addEventListener('focusout', ({ target }) => {
    // A removal blurs too. Only an element that is still there afterwards was left by the visitor.
    queueMicrotask(() => {
      if (position?.focused === target && position.focused.isConnected && !root.activeElement) position = undefined;
    });
  });

  new MutationObserver(() => {
    if (!position || position.focused.isConnected || document.activeElement !== document.body) return;
    const { key, button } = position;
    const card = [...root.querySelectorAll<HTMLElement>('[data-key]')].findLast(({ dataset }) => dataset.key === key);
    if (!card) return;
    const same = [...card.querySelectorAll<HTMLElement>('[data-button]')].find(
      (each) => each.dataset.button === button,
    );
    // Addresses go by position, so on a card in another entry the same address may be an unrelated button.
    const target = (position.entry.contains(card) && same) || card;
    if (target === card) card.tabIndex = -1;
    target.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true });
}
