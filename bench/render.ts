import { drawCard } from '../src/cards/draw.ts';
import { readCard } from '../src/cards/read.ts';
import { standaloneRenderer } from '../src/render/render.ts';
import { compare, type Figures, interleave, printRounds } from './figures.ts';
import { productResult } from './work.ts';

const GRIDS = 200;
const PASSES = 30;

/** From checked data to the HTML of all twelve products, with prices and ratings formatted. */
export default async function render(): Promise<void> {
  const { renderGrid } = await import('./alternatives/dist/render-grid.js');
  const { layouts, limits } = standaloneRenderer();
  const responses = Array.from({ length: GRIDS }, (_, number) => productResult(number));
  const cards = responses.map((response) => readCard(response, layouts, { limits }).card);
  const renderers: Record<string, (index: number) => string> = {
    Cuecard: (index) => drawCard(cards[index], { id: 'card' }),
    React: (index) => renderGrid(responses[index].client_side_data),
  };
  const wordsOf = (html: string): string => html.replace(/<[^>]*>|\s/g, '');
  if (wordsOf(renderers.Cuecard(1)) !== wordsOf(renderers.React(1))) throw new Error('The two grids differ.');

  async function time(draw: (index: number) => string): Promise<Figures> {
    const start = performance.now();
    let bytes = 0;
    // Encoding makes each pay for joining its pieces.
    for (let index = 0; index < GRIDS * PASSES; index++) bytes += Buffer.byteLength(draw(index % GRIDS));
    return { µs: ((performance.now() - start) * 1000) / GRIDS / PASSES, bytes: bytes / GRIDS / PASSES };
  }
  for (const draw of Object.values(renderers)) await time(draw);
  const rounds = await interleave(renderers, time);
  printRounds('Rendering the 12-product grid', rounds);
  compare(rounds, 'µs', 'React', '/', 'Cuecard');
}
