/** From its first number up to, but without, its second. */
export type Span = [from: number, to: number];

/** A set of stretches of time, searched in logarithmic time however long they are. */
export class Spans {
  readonly #merged: Span[] = [];

  constructor(spans: Span[]) {
    for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
      const last = this.#merged.at(-1);
      if (last && from <= last[1]) last[1] = Math.max(last[1], to);
      else this.#merged.push([from, to]);
    }
  }

  has(point: number): boolean {
    return this.overlaps([point, point + 1]);
  }

  overlaps([from, to]: Span): boolean {
    const span = this.#firstEndingAfter(from);
    return span !== undefined && span[0] < to;
  }

  /** The first point from this one on that is in no span. */
  nextGap(point: number): number {
    const span = this.#firstEndingAfter(point);
    return span && span[0] <= point ? span[1] : point;
  }

  #firstEndingAfter(point: number): Span | undefined {
    let [low, high] = [0, this.#merged.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#merged[middle] as Span)[1] > point) high = middle;
      else low = middle + 1;
    }
    return this.#merged[low];
  }
}
