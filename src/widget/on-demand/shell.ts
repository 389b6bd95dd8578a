import { element, icon } from '../dom.ts';
import type { Panel } from '../panel.ts';
import type { Narrator } from '../speech/narrator.ts';
import { closeOnDismiss, holdPageStill, ignoreOpeningDoubleClick } from './shell/dismiss.ts';
import { createStopButton } from './shell/stop-button.ts';
import css from './shell.css';

export interface Shell {
  /** Shows or hides the panel, as the widget's `isOpen` says. */
  update(moveFocus: boolean): void;
  setUnread(count: number): void;
}

export type CreateShell = typeof createShell;

interface ShellOptions {
  shape: 'bubble' | 'popup';
  panel: Panel;
  narrator: Narrator;
  box: HTMLElement;
  launcher: HTMLElement;
  widget: { isOpen: boolean; setOpen(open: boolean, isAutomatic?: boolean): void };
  onShown(): void;
}

/** Must match the media query in shell.css. A bubble that covers the page is modal, so that Tab cannot go behind it. */
const fullScreen = matchMedia('(width <= 520px) or (height <= 480px)');

/** Looks inside shadow roots, since a site's own button may be in one. */
function focusedElement(root: DocumentOrShadowRoot = document): Element | null {
  const inner = root.activeElement?.shadowRoot;
  return inner?.activeElement ? focusedElement(inner) : root.activeElement;
}

/** The dialog around a bubble's or a popup's panel, and the count on the bubble's button. */
export default function createShell({ shape, panel, narrator, box, launcher, widget, onShown }: ShellOptions): Shell {
  const { labels } = panel;
  const isBubble = shape === 'bubble';
  const close = element('button', { class: 'cc-tool', part: 'close' }, icon('M6 6l12 12M18 6L6 18'));
  const title = labels.bind(element('span', { part: 'name' }), { text: 'conversation' });
  const hiddenWrapper = panel.frame.parentElement;
  const dialog = labels.bind(element('dialog', { class: `cc-${shape}`, part: 'dialog' }, panel.frame), {
    'aria-label': 'conversation',
  });
  const badge = element('span', { class: 'cc-unread', part: 'unread', id: 'unread', hidden: '' });
  const unreadLabel = labels.bind(element('span', { id: 'unread-word', hidden: '' }), { text: 'unread' });
  let opener: Element | null = null;

  panel.adoptStyle('shell', css);
  panel.frame.prepend(
    element('div', { class: 'cc-top', part: 'top' }, title, labels.bind(close, { 'aria-label': 'close' })),
  );
  hiddenWrapper?.remove();
  labels.bind(launcher, { 'aria-label': 'show' }).append(badge);
  launcher.setAttribute('aria-describedby', 'unread-word unread');
  box.append(...(isBubble ? [unreadLabel] : []), dialog);
  dialog.after(createStopButton(labels, narrator, launcher));

  close.onclick = (): void => widget.setOpen(false);
  closeOnDismiss(box, dialog, () => {
    // Escape with nothing focused gives the keyboard a place to go on from.
    if (document.activeElement === document.body) panel.scroller.focus({ preventScroll: true });
    widget.setOpen(false);
  });
  ignoreOpeningDoubleClick(box, dialog);
  holdPageStill(dialog);
  fullScreen.addEventListener('change', () => update(false));

  function update(moveFocus: boolean): void {
    const open = widget.isOpen;
    launcher.ariaExpanded = String(open);
    launcher.ariaBusy = null;
    if (!box.isConnected) return;
    if (open) show(moveFocus);
    else if (dialog.open) hide();
  }

  function show(moveFocus: boolean): void {
    const modal = !isBubble || fullScreen.matches;
    const needsOpening = !dialog.open || modal !== dialog.matches(':modal');
    if ((moveFocus || !dialog.open) && !dialog.matches(':focus-within')) opener = focusedElement();
    if (needsOpening) openDialog(modal);
    if (moveFocus) panel.scroller.focus();
    else if (needsOpening && modal) panel.scroller.focus({ focusVisible: false });
  }

  function openDialog(modal: boolean): void {
    dialog.close();
    // `show()` would take the focus even when the bubble opens by itself.
    dialog.open = !modal;
    if (modal) dialog.showModal();
    onShown();
  }

  function hide(): void {
    const hadFocus = dialog.matches(':focus-within');
    narrator.speaker.stop();
    dialog.close();
    const back = opener instanceof HTMLElement && opener !== document.body && opener.isConnected ? opener : launcher;
    if (hadFocus) back.focus();
  }

  function setUnread(unread: number): void {
    badge.hidden = unread === 0;
    badge.textContent = unread > 99 ? '99+' : unread.toLocaleString(panel.frame.lang || undefined);
  }

  update(false);
  return { update, setUnread };
}
