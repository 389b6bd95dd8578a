import { cutText } from '../../cards/shorten.ts';

/** The least width of the plot, in em, at which each set of labels is shown. `style.css` has the same steps. */
const WIDTHS = [12, 18, 26, 36, 56];
const GAP_EM = 0.8;
const WIDE = /[\u2e80-\ud7ff\uf900-\uffef…@%MWmw]|\p{Extended_Pictographic}/u;

/** `at` is from 0 to 1 along the axis. */
export interface Tick {
  at: number;
  text: string;
}

interface Label {
  x: string;
  anchor: 'start' | 'middle' | 'end';
  text: string;
}

/** Offers sets of ticks for a plot of this many em, the fullest first. */
export type TickChoices = (width: number) => Iterable<Tick[]>;

/** The server cannot measure the card, so it picks labels that fit for each of a few widths, and CSS shows one set. */
export function labelSets(choices: TickChoices): Label[][] {
  return WIDTHS.map((width) => {
    for (const ticks of choices(width)) {
      const labels = placed(ticks, width);
      if (labels?.length) return labels;
    }
    return [];
  });
}

/** All of `count` ticks, then every second, and so on down to the two ends, and then the first alone. */
export function* strides(count: number, most: number): Iterable<number[]> {
  for (let shown = Math.min(count, most), last = 0; shown > 2; shown--) {
    const stride = Math.ceil(count / shown);
    if (stride !== last) yield Array.from({ length: Math.ceil(count / stride) }, (_, index) => index * stride);
    last = stride;
  }
  if (count > 1) yield [0, count - 1];
  yield [0];
}

/** A generous guess at a text's width in em. */
export function widthOf(text: string): number {
  let width = 0;
  for (const letter of text.replace(/\p{Cf}/gu, ''))
    width += WIDE.test(letter) ? 1.05 : /[\s.,:]/.test(letter) ? 0.35 : /\p{Lu}/u.test(letter) ? 0.75 : 0.63;
  return width;
}

export function cutToWidth(text: string, width: number): string {
  let cut = text;
  for (let length = Math.min(text.length, width * 2); length > 1 && widthOf(cut) > width; length--) {
    cut = cutText(text, Math.floor(length));
  }
  return cut;
}

/** `undefined` if two would touch. A label at an end is aligned to that end, so that it stays in the card. */
function placed(ticks: Tick[], width: number): Label[] | undefined {
  const labels: Label[] = [];
  let taken = Number.NEGATIVE_INFINITY;
  for (const { at, text } of ticks) {
    const size = widthOf(text);
    const centred = at * width - size / 2;
    // The card's padding has room for an em.
    const anchor = centred < -1 ? 'start' : centred + size > width + 1 ? 'end' : 'middle';
    const start = { start: at * width, middle: centred, end: at * width - size }[anchor];
    if (start < taken + GAP_EM) return undefined;
    taken = start + size;
    labels.push({ x: `${Number((at * 100).toFixed(2))}%`, anchor, text });
  }
  return labels;
}
