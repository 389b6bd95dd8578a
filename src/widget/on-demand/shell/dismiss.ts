import { escapeIsTaken, isFilledSearch } from '../../escape.ts';

/** Where Escape belongs to the page, even while a bubble is open beside it. */
const USES_ESCAPE = ':read-write, select, dialog, [role=dialog], [role=alertdialog], [role=menu], [role=listbox]';

/** Closes on Escape or on a click of the backdrop, and on nothing that only looks like one of them. */
export function closeOnDismiss(box: HTMLElement, dialog: HTMLDialogElement, close: () => void): void {
  // The panel covers the dialog, so an event whose target is the dialog itself is on the backdrop.
  let onBackdrop = false;
  dialog.addEventListener('pointerdown', ({ target }) => {
    onBackdrop = target === dialog;
  });
  // A drag between a field and the backdrop also ends in a click on the dialog.
  dialog.addEventListener('pointerup', ({ target }) => {
    onBackdrop &&= target === dialog;
  });
  dialog.addEventListener('click', ({ target }) => target === dialog && onBackdrop && close());
  dialog.oncancel = close;

  box.addEventListener('keydown', (event) => {
    const target = event.target as Element;
    if (event.key !== 'Escape' || !dialog.open || event.defaultPrevented) return;
    if (!escapeIsTaken(event, target)) {
      event.preventDefault();
      close();
    } else if (!event.isComposing && isFilledSearch(target) && box.contains(target)) {
      // Not every browser empties the box by itself, and one that does not would close a modal dialog.
      event.preventDefault();
      target.value = '';
      target.dispatchEvent(new Event('input', { bubbles: true }));
    }
  });

  // A bubble that opened by itself, as it does after a navigation, has not taken the focus.
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || !dialog.open || !box.isConnected || event.defaultPrevented) return;
    const path = event.composedPath().filter((node) => node instanceof Element);
    if (path[0] && !escapeIsTaken(event, path[0]) && !path.some((node) => node.matches(USES_ESCAPE))) close();
  });
}

/** The second half of a double click on whatever opens the dialog would close it, or press what it now shows there. */
export function ignoreOpeningDoubleClick(box: HTMLElement, dialog: HTMLDialogElement): void {
  let beganInside = false;
  dialog.addEventListener('close', () => {
    beganInside = false;
  });
  const onClick = (event: MouseEvent): void => {
    if (event.detail < 2) beganInside = event.composedPath().includes(dialog);
    else if (!beganInside) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  box.addEventListener('click', onClick, true);
}

/** `overscroll-behavior` holds a scroll inside the dialog, but not one that begins on its backdrop. */
export function holdPageStill(dialog: HTMLDialogElement): void {
  const onScroll = (event: Event): void => {
    const isZoom = (event as WheelEvent).ctrlKey || (event as TouchEvent).touches?.length > 1;
    if (event.target !== dialog || isZoom) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['wheel', 'touchmove']) dialog.addEventListener(type, onScroll, { passive: false });
}
