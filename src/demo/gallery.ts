import { Controls, type StackView } from '../cards/controls.ts';
import { drawCard } from '../cards/draw.ts';
import { narrowToPart, viewFor } from '../cards/parts.ts';
import { rereadCard } from '../cards/read.ts';
import type { Renderer } from '../render/render.ts';
import type { Example } from './examples.ts';

/** An example whose controls fetch it again through htmx, as they do in the widget. */
export function drawExample(
  { layouts, limits, log }: Renderer,
  { id, response }: Example,
  { baseUrl, locale, view = {} }: { baseUrl: string; locale: string; view?: StackView },
): string {
  const card = rereadCard(response, layouts, { baseUrl, limits });
  if (!card) return '';
  const controls = new Controls(`${baseUrl}gallery/${id}?locale=${locale}`, true);
  const onFault = (err: unknown, layout: string): void =>
    log?.error({ err, layout }, 'A layout failed, so the generic view was drawn');
  const shown = narrowToPart(card, { id, baseUrl, locale, view: viewFor(card, view), controls, onFault });
  return drawCard(shown.card, shown.viewer);
}
