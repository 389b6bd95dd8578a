import { cutText } from '../../cards/shorten.ts';

const MAX_CHARACTERS = 50_000;
/** What a value's line takes besides the value: its indentation, quotes and comma. */
const LINE_CHARACTERS = 10;

/** The start of a large value, with an ellipsis wherever more follows, or `undefined` if the whole fits a card. */
export function prune(data: unknown): unknown {
  let left = MAX_CHARACTERS;
  let isCut = false;

  const keepText = (text: string): string => {
    const kept = cutText(text, Math.max(left, 0));
    isCut ||= kept !== text;
    left -= text.length;
    return kept;
  };
  const keepEach = <Item, Kept>(items: Item[], keepOne: (item: Item) => Kept, ellipsis: Kept): Kept[] => {
    const kept: Kept[] = [];
    for (const item of items) {
      if (left <= 0) {
        isCut = true;
        return [...kept, ellipsis];
      }
      kept.push(keepOne(item));
    }
    return kept;
  };
  const keep = (value: unknown): unknown => {
    left -= LINE_CHARACTERS;
    if (typeof value === 'string') return keepText(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return keepEach(value, keep, '…');
    const keepField = (key: string): [string, unknown] => [keepText(key), keep(value[key as keyof object])];
    return Object.fromEntries(keepEach(Object.keys(value), keepField, ['…', '…']));
  };

  const pruned = keep(data);
  return isCut ? pruned : undefined;
}
