export function focusEntry(entry: HTMLElement): void {
  entry.tabIndex = -1;
  entry.focus({ preventScroll: true });
}

/**
 * When the focused element is removed, hidden or disabled, the browser sends the focus to the top of the page. This
 * gives it to the element's entry instead, or else to the scroller.
 */
export function rescueFocus(frame: HTMLElement, scroller: HTMLElement): void {
  let focused: HTMLElement | undefined;
  let entry: HTMLElement | undefined;
  const isGone = (node: HTMLElement): boolean => !node.isConnected || node.matches(':disabled, [hidden], [hidden] *');

  function rescue(): void {
    if (!focused || !isGone(focused)) return;
    const isDropped = document.activeElement === document.body || focused.matches(':focus');
    focused = undefined;
    if (!isDropped) return;
    if (entry && !isGone(entry)) focusEntry(entry);
    else scroller.focus({ preventScroll: true });
  }

  // Deferred, so that a script that knows a better place for the focus goes first.
  const observer = new MutationObserver(() => focused && isGone(focused) && setTimeout(rescue));

  frame.addEventListener('focusin', (event) => {
    focused = event.target as HTMLElement;
    entry = (event.composedPath() as HTMLElement[]).find((node) => node.classList?.contains('cc-entry'));
    observer.disconnect();
    // The nodes of the host's renderers are children of the host element.
    for (const tree of [frame, (frame.getRootNode() as ShadowRoot).host])
      observer.observe(tree, { subtree: true, childList: true, attributeFilter: ['hidden', 'disabled'] });
  });
  frame.addEventListener('focusout', () => {
    // A removal blurs too. Only an element that is still there afterwards was left by the visitor.
    queueMicrotask(() => {
      const root = focused?.getRootNode() as ShadowRoot | undefined;
      if (focused && !isGone(focused) && root?.activeElement !== focused) focused = undefined;
    });
  });
}
