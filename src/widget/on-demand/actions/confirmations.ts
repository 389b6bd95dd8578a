/** A confirmation is a native popover. This adds what browsers leave out. */
export function enhanceConfirmations(root: ShadowRoot): void {
  let watcher: MutationObserver | undefined;

  function onToggle({ target, newState }: ToggleEvent): void {
    const popover = target as HTMLElement;
    const entry = popover.matches('.cc-confirm') && popover.closest('.cc-entry');
    if (!entry) return;
    watcher?.disconnect();
    if (newState === 'open') {
      // A later card may take this one's place, and nobody has been asked about that one.
      watcher = new MutationObserver(() => popover.isConnected && popover.hidePopover());
      watcher.observe(entry, { attributeFilter: ['data-seq'] });
    } else if (popover.contains(root.activeElement)) {
      // Inside a shadow root, Chromium does not give the focus back by itself.
      entry.querySelector<HTMLElement>(`[popovertarget="${popover.id}"]`)?.focus();
    }
  }

  root.addEventListener('beforetoggle', (event) => onToggle(event as ToggleEvent), true);
  root.addEventListener('click', ({ target }) => {
    (target as Element).closest('.cc-confirm a')?.closest<HTMLElement>('.cc-confirm')?.hidePopover();
  });
}
