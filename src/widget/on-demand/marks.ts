import type { MarkState } from '../connection.ts';

const GAP_PX = 12;

/** What has been done about a mark. Each is done once, so that the visitor can go on to pick or page elsewhere. */
interface Progress {
  seq: string | undefined;
  isRequested?: boolean;
  isShown?: boolean;
}

const progressOf = new WeakMap<HTMLElement, Progress>();

/** Comes with a conversation's first mark. A card is drawn without its mark, so that is put back whenever it changes. */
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
    // After a pause, since htmx has not yet seen an entry that has only just been placed.
    if (!progress.isRequested) setTimeout(() => entry.firstElementChild?.dispatchEvent(new Event('cc-reveal')));
    progress.isRequested = true;
    return undefined;
  }
  const isNew = !progress.isShown;
  Object.assign(progress, { isRequested: true, isShown: true });
  if (radio && (isNew || !radios.some(({ checked }) => checked))) {
    radio.checked = true;
    queueMicrotask(() => radio.dispatchEvent(new Event('change', { bubbles: true })));
  }
  if (isNew && 'live' in entry.dataset) scrollTo(root, item);
  return !radio || radio.checked ? item : undefined;
}

/** A custom layout may not number its items, but their buttons know whose they are. */
function itemIn(card: HTMLElement, { part, item }: MarkState): HTMLElement | null {
  const buttons = card.querySelector(`[data-button^="${part}.${item}."]`)?.parentElement;
  return card.querySelector(`[data-item="${item}"]`) ?? buttons?.closest('[part~="item"]') ?? buttons ?? null;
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
