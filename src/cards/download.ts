import { Problem } from '../lib/problem.ts';
import { runInSlices } from '../lib/steps.ts';
import type { Card } from './card.ts';
import { contextFor, type Viewer } from './draw.ts';
import type { Download } from './layout.ts';

/** The file that a card offers for a visitor's view, such as a table's CSV. Throws a 404 if it offers none. */
export async function downloadOf(card: Card, viewer: Viewer): Promise<Download> {
  const steps = card.layout.builtIn ? card.layout.download?.(card.data, contextFor(card, viewer)) : undefined;
  const file = steps && (await runInSlices(steps));
  if (!file) throw new Problem(404, 'This card offers no download.');
  return file;
}
