import type { MarkState } from '../connection.ts';

const GAP_PX = 12;

/** What has been done about a mark. Each is done once, so that the visitor can go on to pick or page elsewhere. */
interface Progress {
  seq: string | undefined;
  isRequested?: boolean;
  isShown?: boolean;
  /** Undoes the shift that a longer card has caused. */
  restoreScroll?: (() => void) | undefined;
}

const progressOf = new WeakMap<HTMLElement, Progress>();

/**
 * Comes with a conversation's first mark. A card is drawn without its mark, so that is put back whenever it changes.
 */
export default function showMarks(root: ShadowRoot): void {
  const observer = new MutationObserver(show);
  function show(): void {
    const marked = [...root.querySelectorAll<HTMLElement>('[data-mark]')].flatMap((entry) => apply(root, entry) ?? []);
    for (const old of root.querySelectorAll<HTMLElement>('[data-marked]')) if (!marked.includes(old)) mark(old, false);
    for (const item of marked) mark(item, true);
    observer.takeRecords();
  }
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['data-seq', 'data-item', 'data-marked'] });
  root.addEventListener('change', show);
  show();
}

function mark(item: HTMLElement, isMarked: boolean): void {
  item.toggleAttribute('data-marked', isMarked);
  item.ariaCurrent = isMarked ? 'true' : null;
}

/** Returns the element that is to be marked. */
function apply(root: ShadowRoot, entry: HTMLElement): HTMLElement | undefined {
  const state: MarkState = JSON.parse(entry.dataset.mark ?? '');
  const card = root.getElementById(state.card);
  // A later card may have taken the place, and so the id, of the one that was marked.
  if (card?.closest<HTMLElement>('.cc-entry')?.dataset.seq !== String(state.cardSeq)) return undefined;
  const { seq } = entry.dataset;
  const known = progressOf.get(entry);
  // A change of locale empties `seq` until the entry is drawn again.
  const progress: Progress = known && (known.seq === seq || !seq) ? known : { seq };
  progressOf.set(entry, progress);

  const radios = [...card.querySelectorAll<HTMLInputElement>('input[name="variant"]')];
  const radio = radios[state.variant ?? -1];
  const item = radio ? radio.closest('label') : itemIn(card, state);
  if (!item) {
    if (!progress.isRequested) requestView(entry, progress);
    progress.isRequested = true;
    return undefined;
  }
  const isNew = !progress.isShown;
  Object.assign(progress, { isRequested: true, isShown: true });
  if (radio && (isNew || !radios.some(({ checked }) => checked))) {
    radio.checked = true;
    queueMicrotask(() => radio.dispatchEvent(new Event('change', { bubbles: true })));
  }
  if (isNew) progress.restoreScroll?.();
  // A card that waits for the older entries around it has no position to scroll to.
  if (isNew && 'live' in entry.dataset && !card.closest('[data-older]')) scrollTo(root, item);
  return !radio || radio.checked ? item : undefined;
}

/** Fetches the batch or page that holds the item. */
function requestView(entry: HTMLElement, progress: Progress): void {
  const control = entry.firstElementChild;
  const holdScroll = (): void => {
    progress.restoreScroll = holdNewest(entry);
  };
  control?.addEventListener('htmx:before:swap', holdScroll, { once: true });
  // htmx has not yet seen an entry that has only just been placed.
  setTimeout(() => control?.dispatchEvent(new Event('cc-reveal')));
}

/** If the newest entry is in view, returns a function that puts it back where it is now. */
function holdNewest(entry: HTMLElement): (() => void) | undefined {
  const scroller = entry.closest('.cc-scroller');
  const newest = [...(entry.parentElement?.children ?? [])].findLast((each) => !each.hasAttribute('hidden'));
  const top = newest?.getBoundingClientRect().top ?? Infinity;
  if (!scroller || !newest || top > scroller.getBoundingClientRect().bottom) return undefined;
  return () => {
    scroller.scrollTop += newest.getBoundingClientRect().top - top;
    scroller.dispatchEvent(new Event('cc-follow'));
  };
}

function itemIn(card: HTMLElement, { part, item }: MarkState): HTMLElement | null {
  const selector = `[data-item="${item}"]`;
  // A custom layout may not say which item is which, but each item's buttons know.
  const buttons = card.querySelector(`[data-button^="${part}.${item}."]`)?.closest('.cc-buttons');
  if (!card.querySelector(selector))
    (buttons?.closest('[part~="item"]') ?? buttons)?.setAttribute('data-item', `${item}`);
  return card.querySelector(selector);
}

/** `scrollIntoView` would move the host's page as well. */
function scrollTo(root: ShadowRoot, item: HTMLElement): void {
  const scroller = item.closest('.cc-scroller');
  const isTyping = root.activeElement?.matches('.cc-list :read-write');
  if (!scroller || isTyping || root.querySelector('.cc-confirm:popover-open')) return;
  for (let box = item.parentElement; box && scroller.contains(box); box = box.parentElement) {
    const [inner, outer] = [item.getBoundingClientRect(), box.getBoundingClientRect()];
    const { overflowX, overflowY } = getComputedStyle(box);
    if (/auto|scroll/.test(overflowX)) box.scrollLeft += shift(inner.left - outer.left, inner.right - outer.right);
    if (/auto|scroll/.test(overflowY)) box.scrollTop += shift(inner.top - outer.top, inner.bottom - outer.bottom);
  }
  scroller.dispatchEvent(new Event('cc-follow'));
}

/** The least move that shows both edges, or else the first. Each is measured from the same edge of the box. */
function shift(start: number, end: number): number {
  return Math.min(start - GAP_PX, Math.max(end + GAP_PX, 0));
}
