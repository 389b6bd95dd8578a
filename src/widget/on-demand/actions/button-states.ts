import type { PressState } from '../../connection.ts';
import type { ScriptContext } from '../../on-demand.ts';
import { type PressNote, showNotes } from './press-notes.ts';

/** What this page knows of a press before the stream does, or that the stream never will. */
interface LocalState extends Partial<PressState> {
  /** No reply came, so the server may or may not have it. */
  isUnsent?: boolean;
  variant?: number | undefined;
}

export function callOf(button: HTMLElement): string {
  return decodeURIComponent(button.parentElement?.dataset.card?.split('/').pop() ?? '');
}

/**
 * Shows each button's newest press. A press is an entry of the conversation, so its state is the same in every tab,
 * and after a reload. A card is drawn without it, so it is put back whenever a card changes.
 */
export class ButtonStates {
  readonly #root: ShadowRoot;
  readonly #widget: ScriptContext;
  readonly #observer = new MutationObserver(() => this.#show());
  /** By entry, and then by call and button. It goes with its entry when the conversation is left. */
  readonly #local = new WeakMap<Element, Map<string, LocalState & { after: string | undefined }>>();
  /** Presses made in this page that are not yet done. History and other tabs' presses are not announced. */
  readonly #awaited = new Set<string>();
  #stored = new Map<string, PressState>();
  #storedIds = new Set<string | undefined>();

  constructor(root: ShadowRoot, widget: ScriptContext) {
    this.#root = root;
    this.#widget = widget;
    const attributeFilter = ['data-press', 'data-seq', 'data-status', 'data-button'];
    this.#observer.observe(root, { subtree: true, childList: true, attributeFilter });
    this.#show();
  }

  /** It holds until the stream tells of this press, or of a later one on the same button. */
  localOf(button: HTMLElement): LocalState | undefined {
    const key = keyOf(button);
    const local = this.#localsAround(button).get(key);
    const isOutdated = this.#storedIds.has(local?.id) || local?.after !== this.#stored.get(key)?.id;
    return isOutdated ? undefined : local;
  }

  /** Returns a function that changes this state again, even if the element has since become another card's button. */
  setLocal(button: HTMLElement, first: LocalState): (state: LocalState) => void {
    const key = keyOf(button);
    const locals = this.#localsAround(button);
    const set = (state: LocalState): void => {
      locals.set(key, { ...state, after: this.#stored.get(key)?.id });
      this.#show();
    };
    if (first.id) this.#awaited.add(first.id);
    set(first);
    return set;
  }

  /** Takes back each request to pick a variant. */
  clearNotes(card: Element | null): void {
    const locals = card && this.#localsAround(card);
    for (const [key, { status }] of locals ?? []) if (!status) locals?.delete(key);
    this.#show();
  }

  #localsAround(node: Element): Map<string, LocalState & { after: string | undefined }> {
    const entry = node.closest('.cc-entry') ?? node;
    const locals = this.#local.get(entry) ?? new Map();
    this.#local.set(entry, locals);
    return locals;
  }

  #show(): void {
    const entries = [...(this.#root.querySelector('.cc-list')?.children ?? [])] as HTMLElement[];
    const presses = entries.flatMap(({ dataset: { press } }): PressState[] => (press ? [JSON.parse(press)] : []));
    this.#stored = new Map(presses.map((press) => [`${press.call} ${press.button}`, press]));
    this.#storedIds = new Set(presses.map(({ id }) => id));
    for (const { id, doneText } of presses) if (doneText && this.#awaited.delete(id)) this.#widget.announce(doneText);
    const calls = new Set(presses.map(({ call }) => call));
    for (const entry of entries) {
      const first = entry.querySelector<HTMLElement>('[data-button]');
      if (!first || !(this.#local.has(entry) || calls.has(callOf(first)))) continue;
      for (const group of entry.querySelectorAll<HTMLElement>('.cc-buttons')) this.#showGroup(group);
    }
    this.#observer.takeRecords();
  }

  #showGroup(group: HTMLElement): void {
    const notes: PressNote[] = [];
    for (const button of group.querySelectorAll<HTMLElement>('[data-button]')) {
      const state: LocalState = this.localOf(button) ?? this.#stored.get(keyOf(button)) ?? {};
      const { status, once } = state;
      if (status) button.dataset.status = status;
      else delete button.dataset.status;
      button.ariaBusy = status === 'busy' ? 'true' : null;
      // A button that is really disabled would lose the focus.
      button.ariaDisabled = status === 'busy' || (once && status !== 'failed') ? 'true' : null;
      if (state.note || state.isUnsent) notes.push({ label: button.textContent.trim(), text: state.note, status });
    }
    showNotes(group, notes, this.#widget.labels);
  }
}

function keyOf(button: HTMLElement): string {
  return `${callOf(button)} ${button.dataset.button}`;
}
