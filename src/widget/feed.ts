import type { StreamEvents } from './connection.ts';
import { focusEntry } from './focus.ts';
import { NewBelowButton } from './new-below-button.ts';
import type { Panel } from './panel.ts';

export type Older = StreamEvents['older'];
export type Morph = (entry: Element, fragment: DocumentFragment) => void;

const NEAR_END_PX = 48;
const GAP_PX = 12;
/** After more texts than this, the conversation has moved on from a question. */
const MAX_TEXTS_AFTER_QUESTION = 3;

/** The scrolling list of entries. Each has a `place`, its fixed position in the conversation, and is shown once. */
export class Feed {
  /** What a long conversation has above the entries on show. */
  older: Older | undefined;
  readonly #scroller: HTMLElement;
  readonly #list: HTMLElement;
  readonly #newBelow: NewBelowButton;
  readonly #onRemove: (place: number) => void;
  readonly #entries = new Map<number, HTMLElement>();
  /** During a redraw, the places that the server has not sent again yet. */
  #unconfirmed = new Set<number>();
  /** Where the feed last scrolled itself. A visitor who has not moved from there is still following new entries. */
  #lastScrollTop = 0;
  /** True until the history has arrived. Scrolling after each of its entries would force a page layout every time. */
  #loading = true;

  constructor(panel: Panel, onRemove: (place: number) => void) {
    const { scroller, list } = panel;
    this.#scroller = scroller;
    this.#list = list;
    this.#onRemove = onRemove;
    // A script that scrolls the feed fires this, so that its move is not taken for the visitor scrolling away.
    scroller.addEventListener('cc-follow', () => {
      this.#lastScrollTop = scroller.scrollTop;
    });
    this.#newBelow = new NewBelowButton(panel, (entry) => {
      this.#scrollTo(entry.offsetTop - GAP_PX);
      focusEntry(entry);
    });
    // A hidden scroller cannot be scrolled, so it catches up when it is shown.
    let wasHidden = true;
    new ResizeObserver(() => {
      if (wasHidden) this.showNewest();
      else this.#newBelow.update();
      wasHidden = scroller.clientHeight === 0;
    }).observe(scroller);
  }

  /**
   * Inserts the fragment's entry, or updates the one at its place. `filled` tells whether a host's renderer draws that
   * place.
   */
  place(fragment: DocumentFragment, morph: Morph, filled: (place: number) => boolean): HTMLElement {
    const sent = fragment.firstElementChild as HTMLElement;
    const place = Number(sent.dataset.place);
    const entry = this.#entries.get(place) ?? sent;
    const isOlder = this.#isOlder(place);
    const following = !this.#loading && !isOlder && this.#following;
    const isNew = entry === sent || entry.hidden;
    const hadFocus = entry.matches(':focus');
    this.#unconfirmed.delete(place);
    if (hadFocus) sent.tabIndex = -1;
    // A renderer's node takes the place of all that is in the slot, so the replay button moves out of it.
    if (filled(place)) sent.append(...sent.querySelectorAll(':scope > slot > * > .cc-replay'));
    if (entry === sent) this.#insert(entry, place);
    // An unchanged card keeps the visitor's sorting and typing through a redraw, and a receipt stays one.
    else if (Number(entry.dataset.seq) < Number(sent.dataset.seq)) morph(entry, fragment);
    const isFilled = entry.toggleAttribute('data-filled', filled(place));
    entry.hidden = 'blank' in entry.dataset && !isFilled;
    if (entry.toggleAttribute('data-older', isOlder)) return entry;
    if (hadFocus) focusEntry(entry);
    // A visitor who has read on into a growing text is not pulled back to its top.
    if (following) this.showNewest(this.#scroller.scrollTop);
    if (!this.#loading) this.#newBelow.update(isNew ? [entry] : []);
    return entry;
  }

  /** Whether it changes a card or a text that the visitor may be using. A notice has nothing to keep. */
  wouldUpdate(fragment: DocumentFragment): boolean {
    const sent = (fragment.firstElementChild as HTMLElement).dataset;
    const entry = this.#entries.get(Number(sent.place));
    if (!entry || 'blank' in sent || Number(entry.dataset.seq) >= Number(sent.seq)) return false;
    return !entry.hidden && !entry.querySelector('[data-layout=notice]');
  }

  seqAt(place: number): number {
    return Number(this.#entries.get(place)?.dataset.seq);
  }

  /** An entry that arrives among the older ones stays out of sight until those below it have come, so no gap shows. */
  setOlder(older?: Older): void {
    this.older = older;
    this.#list.toggleAttribute('data-has-older', !!older);
    for (const [place, entry] of this.#entries) entry.toggleAttribute('data-older', this.#isOlder(place));
  }

  /** Keeps the entries where they are on the screen, while `change` alters what is above them. */
  holdStill(change: () => void): void {
    const first = this.#list.querySelector(':scope > :not([hidden], [data-older])');
    const following = this.#following;
    const top = first?.getBoundingClientRect().top ?? 0;
    change();
    if (!first) this.showNewest();
    const shift = (first?.getBoundingClientRect().top ?? 0) - top;
    this.#scroller.scrollTop += shift;
    if (following) this.#lastScrollTop = this.#scroller.scrollTop;
  }

  /** Entries stay up during a redraw, so nothing flashes; `caughtUp` removes those that are gone. */
  beginRedraw(): void {
    this.#unconfirmed = new Set(this.#entries.keys());
  }

  /** Has the next redraw replace even unchanged entries, as a new locale needs. */
  invalidate(): void {
    for (const entry of this.#entries.values()) entry.dataset.seq = '';
  }

  caughtUp(): void {
    for (const place of this.#unconfirmed) {
      this.#entries.get(place)?.remove();
      this.#entries.delete(place);
      this.#onRemove(place);
    }
    this.#unconfirmed.clear();
    this.#newBelow.update();
    if (this.#loading) this.showNewest();
    this.#loading = false;
  }

  clear(): void {
    this.setOlder();
    this.beginRedraw();
    this.caughtUp();
    this.#loading = true;
  }

  /**
   * Scrolls to the end, but not past the top of the newest entry, so that a tall card is read from its start. A question
   * that only the assistant's text follows counts as the newest, until the visitor has scrolled into it.
   */
  showNewest(atLeast = 0): void {
    // An empty list has nowhere to scroll, and trying would force a layout ahead of the first card's.
    if (!this.#list.firstChild) return;
    const texts: HTMLElement[] = [];
    let entry = this.#list.lastElementChild as HTMLElement | null;
    const mayFollowQuestion = (each: HTMLElement): unknown =>
      texts.length < MAX_TEXTS_AFTER_QUESTION && each.querySelector('.cc-message[data-role=assistant]');
    while (entry && (entry.hidden || mayFollowQuestion(entry))) {
      if (!entry.hidden) texts.unshift(entry);
      entry = entry.previousElementSibling as HTMLElement | null;
    }
    const topOf = (each: HTMLElement | null): number => (each?.offsetTop ?? 0) - GAP_PX;
    const isQuestion = entry?.querySelector('form[hx-post*="/answer"]') && topOf(entry) + 2 > atLeast;
    this.#scrollTo(Math.max(topOf(isQuestion ? entry : (texts.at(-1) ?? entry)), atLeast), isQuestion ? texts : []);
  }

  #scrollTo(top: number, unseen: HTMLElement[] = []): void {
    this.#scroller.scrollTop = top;
    this.#lastScrollTop = this.#scroller.scrollTop;
    this.#newBelow.update(unseen);
  }

  get #following(): boolean {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < NEAR_END_PX || Math.abs(scrollTop - this.#lastScrollTop) < 2;
  }

  #isOlder(place: number): boolean {
    return place < (this.older?.before ?? 0);
  }

  #insert(entry: HTMLElement, place: number): void {
    let before = this.#list.lastElementChild as HTMLElement | null;
    while (before && Number(before.dataset.place) > place) before = before.previousElementSibling as HTMLElement | null;
    if (before) before.after(entry);
    else this.#list.prepend(entry);
    this.#entries.set(place, entry);
  }
}
