import { viewOfBatch } from '../../cards/batches.ts';
import type { Card } from '../../cards/card.ts';
import type { Viewer } from '../../cards/draw.ts';
import { narrowToPart } from '../../cards/parts.ts';
import type { Stored } from '../../conversation/records.ts';
import { view } from '../../views/templates.ts';
import type { MarkState } from './events.ts';
import { type Frame, fragmentFrame } from './frame.ts';

const template = view('mark');

/** A mark as history, and as it happens. `viewer` is that of its card. */
export function markFrames(
  { entry, record }: Stored<'mark'>,
  whole: Card,
  viewer: Viewer,
): { frames: Frame[]; liveFrames: Frame[] } {
  const { part, item, variant, cardSeq } = record;
  const shown = narrowToPart(whole, { ...viewer, view: { part: part || undefined } });
  const { layout, data } = shown.card;
  const mark: MarkState = { card: shown.viewer.id, cardSeq, part, item, variant };
  const viewUrl = shown.viewer.controls?.href((layout.builtIn && layout.viewOfItem?.(data, item)) || viewOfBatch(item));
  const draw = (isLive: boolean): Frame[] => [
    fragmentFrame(template({ place: entry.place, seq: entry.seq, mark, viewUrl, isLive })),
  ];
  return { frames: draw(false), liveFrames: draw(true) };
}
