import { checkedVariant } from './variants.ts';

/** A confirmation is a native popover. This adds what browsers leave out. */
export function enhanceConfirmations(root: ShadowRoot): void {
  let watcher: MutationObserver | undefined;
  let asked: { popover: HTMLElement; variant: HTMLInputElement | undefined } | undefined;

  function onToggle({ target, newState }: ToggleEvent): void {
    const popover = target as HTMLElement;
    const entry = popover.matches('.cc-confirm') && popover.closest('.cc-entry');
    if (!entry) return;
    watcher?.disconnect();
    asked = newState === 'open' ? { popover, variant: checkedVariant(popover) } : undefined;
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
  // A voice or the keyboard may pick another variant, and nobody has been asked about that one either.
  root.addEventListener('change', () => {
    if (asked?.popover.isConnected && checkedVariant(asked.popover) !== asked.variant) asked.popover.hidePopover();
  });
  root.addEventListener('click', ({ target }) => {
    (target as Element).closest('.cc-confirm a')?.closest<HTMLElement>('.cc-confirm')?.hidePopover();
  });
}
