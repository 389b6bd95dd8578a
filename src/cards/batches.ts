import type { View } from './controls.ts';
import type { ViewContext } from './layout.ts';

const BATCH = 6;

interface Batches<Item> {
  shown: Item[];
  /** The "show more" control. After the last batch it leads nowhere but stays, because it holds the focus. */
  more: { label: string; view: View | undefined } | undefined;
}

/** The start of a list, one batch longer for each page of the view. */
export function batchesOf<Item>(items: Item[], { controls, view, t }: ViewContext): Batches<Item> {
  if (!controls || items.length <= BATCH) return { shown: items, more: undefined };
  const page = view.page ?? 1;
  const shown = items.slice(0, page * BATCH);
  const count = Math.min(BATCH, items.length - shown.length);
  if (count === 0) return { shown, more: { label: t('results', { count: items.length }), view: undefined } };
  return { shown, more: { label: t('showMore', { count }), view: { ...view, page: page + 1 } } };
}

/** The first view that shows the item at a position from 1. */
export function viewOfBatch(position: number): View {
  return { page: Math.ceil(position / BATCH) };
}
