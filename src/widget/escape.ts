/** Whether Escape has a job at `target`: ending a composition, emptying a search box or closing a popover. */
export function escapeIsTaken(event: KeyboardEvent, target: Element): boolean {
  const root = target.getRootNode() as ParentNode;
  return (
    event.isComposing || isFilledSearch(target) || root.querySelector(':popover-open:not([popover=manual])') !== null
  );
}

export function isFilledSearch(target: Element): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === 'search' && target.value !== '';
}
