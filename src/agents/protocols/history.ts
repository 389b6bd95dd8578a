/** A protocol's own record of a conversation, in small items, so that a change stores only what it touched. */
export class History {
  readonly #items: (object | null)[];
  readonly #changed = new Set<number>();

  constructor(items: (object | null)[] = []) {
    this.#items = items;
  }

  get length(): number {
    return this.#items.length;
  }

  /** Each item with its position, oldest first. Only the protocol that wrote them knows their type. */
  entries<Item>(from = 0): [number, Item][] {
    return this.#items.slice(from).flatMap((item, offset) => (item ? [[from + offset, item as Item]] : []));
  }

  at<Item>(position: number): Item {
    return this.#items[position] as Item;
  }

  add(item: object): number {
    this.#changed.add(this.#items.length);
    return this.#items.push(item) - 1;
  }

  update(position: number, fields: object): void {
    Object.assign(this.#items[position] ?? {}, fields);
    this.#changed.add(position);
  }

  replace(position: number, item: object): void {
    this.#items[position] = item;
    this.#changed.add(position);
  }

  remove(position: number): void {
    this.#items[position] = null;
    this.#changed.add(position);
  }

  removeFrom(start: number): void {
    for (const [position] of this.entries(start)) this.remove(position);
  }

  /** Removes the newest user's message and the reply to it, if that message has this id. */
  removeLastExchange(id: string): void {
    const [position, message] =
      this.entries<{ role?: string; id?: string }>().findLast(([, item]) => item.role === 'user') ?? [];
    if (position !== undefined && message?.id === id) this.removeFrom(position);
  }

  /** The JSON of each item that changed since the last time. */
  takeChanges(): Map<number, string> {
    const changes = new Map([...this.#changed].map((position) => [position, JSON.stringify(this.#items[position])]));
    this.#changed.clear();
    return changes;
  }
}

/** What a call's result reads as, where it never came. A history without one makes later turns fail. */
export const CUT_OFF = 'The call was cut off before it returned. It may or may not have taken effect.';
