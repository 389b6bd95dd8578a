import { Controls } from '../../src/cards/controls.ts';
import { drawCard } from '../../src/cards/draw.ts';
import { readCard } from '../../src/cards/read.ts';
import { loadLayouts } from '../../src/cards/registry.ts';
import { defaultLimits } from '../../src/config/limits.ts';

export { toolResponse } from './responses.ts';

export const layouts = loadLayouts();

export const widgetControls = new Controls('v1/widget/cards/a', true);
export const siteControls = new Controls('/orders?tab=1', false);

/** The controls of each kind of place in which a card is drawn. */
export const PLACES = { 'no controls': undefined, 'the widget': widgetControls, 'a site': siteControls };

/** Reads and draws a response. `options` holds the conversation's settings and the viewer's, such as `view`. */
export function draw(response, options = {}) {
  const { card, warnings } = readCard(response, layouts, { limits: defaultLimits, ...options });
  return { card, warnings, html: card ? drawCard(card, { id: 'card', ...options }) : '' };
}
