/** Where the focus was, in terms that outlast its card. */
interface Spot {
  focused: HTMLElement;
  entry: HTMLElement;
  key: string | undefined;
  button: string | undefined;
}

/** When a card is replaced under the focus, the focus goes to the same button of the later card, or to that card. */
export function keepFocus(root: ShadowRoot): void {
  let spot: Spot | undefined;
  const note = (): void => {
    const focused = root.activeElement as HTMLElement | null;
    const entry = focused?.closest<HTMLElement>('.cc-entry');
    const key = entry?.querySelector<HTMLElement>('[data-key]')?.dataset.key;
    spot = focused && entry && key !== undefined ? { focused, entry, key, button: focused.dataset.button } : undefined;
  };
  note();
  root.addEventListener('focusin', note);
  root.addEventListener('focusout', ({ target }) => {
    // A removal blurs too. Only an element that is still there afterwards was left by the visitor.
    queueMicrotask(() => {
      if (spot?.focused === target && spot.focused.isConnected && !root.activeElement) spot = undefined;
    });
  });

  new MutationObserver(() => {
    if (!spot || spot.focused.isConnected || document.activeElement !== document.body) return;
    const { key, button } = spot;
    const card = [...root.querySelectorAll<HTMLElement>('[data-key]')].findLast(({ dataset }) => dataset.key === key);
    if (!card) return;
    const same = [...card.querySelectorAll<HTMLElement>('[data-button]')].find(
      (each) => each.dataset.button === button,
    );
    // Only on the same entry does the same address mean a neighbour of what was there.
    const target = (spot.entry.contains(card) && same) || card;
    if (target === card) card.tabIndex = -1;
    target.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true });
}
