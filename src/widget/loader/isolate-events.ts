import { escapeIsTaken } from '../escape.ts';

const frames = new WeakSet<EventTarget>();
/** Keys that the page saw go down. It must see them come up, or a shortcut library takes them to be held. */
const heldOnPage = new Set<string>();

/**
 * Keeps the keys, wheel and touches inside `frame` from the page's listeners. To those, every event seems to come from
 * the host element, so they would take typing for shortcuts, and scroll the page instead of the conversation.
 */
export function isolateEvents(frame: HTMLElement): void {
  frames.add(frame);
  // Lenis looks for this along an event's path, which covers the nodes of the host's renderers too.
  frame.toggleAttribute('data-lenis-prevent', true);
}

/** The element of a widget's own that an event is aimed at. What a renderer drew is the page's. */
function ownTarget(event: Event): Element | undefined {
  const path = event.composedPath();
  const frame = path.find((node) => frames.has(node)) as Element | undefined;
  return frame?.contains(path[0] as Node) ? (path[0] as Element) : undefined;
}

/** A dialog of the page's that holds the widget needs Tab to trap the focus, and Escape to close. */
function isForPage(event: KeyboardEvent, target: Element): boolean {
  if (event.type === 'keyup') return heldOnPage.has(event.code);
  return event.key === 'Tab' || (event.key === 'Escape' && !target.closest('dialog') && !escapeIsTaken(event, target));
}

function onKey(event: KeyboardEvent): void {
  const { type, code } = event;
  const target = ownTarget(event);
  const isOwn = target && !isForPage(event, target);
  if (type === 'keydown' && !isOwn) heldOnPage.add(code);
  else if (type !== 'keypress' && !event.repeat) heldOnPage.delete(code);
  // The copy below never leaves the shadow root, so it does not come back here.
  if (!isOwn) return;
  // The browser still types and runs its own shortcuts. The widget's listeners get a copy, and may cancel for it.
  event.stopImmediatePropagation();
  if (!target.dispatchEvent(copyOf(event))) event.preventDefault();
}

/** A plain event, since in Firefox a `KeyboardEvent` leaves its shadow root even with `composed: false`. */
function copyOf(event: KeyboardEvent): Event {
  const copy = new Event(event.type, { bubbles: true, cancelable: true });
  for (const name in event) {
    const value = Reflect.get(event, name);
    if (!(name in copy)) Reflect.set(copy, name, typeof value === 'function' ? value.bind(event) : value);
  }
  return copy;
}

// The window's capture phase is the first stop of every event. Only a listener added there earlier comes before these.
for (const type of ['keydown', 'keypress', 'keyup'] as const) addEventListener(type, onKey, true);
for (const type of ['wheel', 'touchstart', 'touchmove', 'touchend', 'touchcancel']) {
  addEventListener(type, (event) => ownTarget(event) && event.stopImmediatePropagation(), {
    capture: true,
    passive: true,
  });
}
