import { element, icon } from '../dom.ts';
import type { Panel } from '../panel.ts';
import { recall, remember } from '../storage.ts';
import type { Shape, Widget } from '../widget.ts';
import css from './shell.css';

export interface Shell {
  /** Shows or hides the panel, as the widget's `isOpen` says. */
  update(moveFocus: boolean): void;
  onNews(entry: HTMLElement): void;
}

export type CreateShell = typeof createShell;

interface Parts {
  shape: Shape;
  panel: Panel;
  box: HTMLElement;
  widget: Widget;
  onShown(): void;
}

/** As in shell.css. A bubble that covers the page is modal, so that Tab cannot go behind it. */
const fullScreen = matchMedia('(width <= 520px) or (height <= 480px)');

/** The dialog around a bubble's or a popup's panel, and the bubble's button. */
export default function createShell({ shape, panel, box, widget, onShown }: Parts): Shell {
  const { words } = panel;
  const isBubble = shape === 'bubble';
  const close = element('button', { class: 'cc-tool', part: 'close' }, icon('M6 6l12 12M18 6L6 18'));
  const title = words.on(element('span', {}), { text: 'conversation' });
  const dialog = words.on(element('dialog', { class: `cc-${shape}`, part: 'dialog' }, panel.frame), {
    'aria-label': 'conversation',
  });
  const badge = element('span', { class: 'cc-unread', part: 'unread', id: 'unread', hidden: '' });
  const launcher = element(
    'button',
    { class: 'cc-launcher', part: 'launcher', 'aria-describedby': 'unread-word unread' },
    icon('M5 5h14a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-7l-4 3v-3H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8 9.5h8M8 12.5h5'),
    badge,
  );
  const unreadWord = words.on(element('span', { id: 'unread-word', hidden: '' }), { text: 'unread' });
  const wasOpen = `open ${widget.options.id ?? ''}`;
  let unread = 0;
  let opener: Element | null = null;

  panel.adoptStyle('shell', css);
  panel.frame.prepend(
    element('div', { class: 'cc-top', part: 'top' }, title, words.on(close, { 'aria-label': 'close' })),
  );
  box.className = 'cc-theme cc-shell';
  box.append(...(isBubble ? [words.on(launcher, { 'aria-label': 'show' }), unreadWord] : []), dialog);
  box.hidden = false;

  launcher.onclick = (): void => widget.setOpen(!widget.isOpen);
  close.onclick = (): void => widget.setOpen(false);
  // Only the backdrop is the dialog itself; the panel covers the rest.
  dialog.addEventListener('click', ({ target }) => target === dialog && widget.setOpen(false));
  fullScreen.addEventListener('change', () => update(false));
  dialog.oncancel = (): void => widget.setOpen(false);
  box.addEventListener('keydown', ({ key, isComposing }) => key === 'Escape' && !isComposing && widget.setOpen(false));
  if (isBubble && recall('sessionStorage', wasOpen)) widget.setOpen(true, true);

  function update(moveFocus: boolean): void {
    const open = widget.isOpen;
    launcher.ariaExpanded = String(open);
    if (isBubble) remember('sessionStorage', wasOpen, open ? 'true' : undefined);
    if (!box.isConnected) return;
    if (open) show(moveFocus);
    else if (dialog.open) hide();
  }

  function show(moveFocus: boolean): void {
    const modal = !isBubble || fullScreen.matches;
    const isDue = !dialog.open || modal !== dialog.matches(':modal');
    if (isDue) reveal(modal);
    if (moveFocus) panel.scroller.focus();
    else if (isDue && modal) panel.scroller.focus({ focusVisible: false });
  }

  function reveal(modal: boolean): void {
    if (!dialog.open) opener = (box.getRootNode() as ShadowRoot).activeElement ?? document.activeElement;
    dialog.close();
    // `show()` would take the focus even when the bubble opens by itself.
    dialog.open = !modal;
    if (modal) dialog.showModal();
    count(0);
    onShown();
  }

  function hide(): void {
    const hadFocus = dialog.matches(':focus-within');
    dialog.close();
    const back = opener instanceof HTMLElement && opener !== document.body && opener.isConnected ? opener : launcher;
    if (hadFocus) back.focus();
  }

  function count(entries: number): void {
    unread = entries;
    badge.hidden = unread === 0;
    badge.textContent = unread > 99 ? '99+' : unread.toLocaleString(panel.frame.lang || undefined);
  }

  update(false);
  return {
    update,
    onNews(entry): void {
      if (widget.isOpen) return;
      if (widget.options.autoOpen && entry.dataset.news === 'card') widget.setOpen(true, true);
      else count(unread + 1);
    },
  };
}
