import { drawCard } from '../src/cards/draw.ts';
import { readCard } from '../src/cards/read.ts';
import { standaloneRenderer } from '../src/render/render.ts';
import { widgetControls } from '../test/support/cards.ts';
import { type Figures, interleave, printRounds } from './figures.ts';

const POINTS = 10_000;
const valueAt = (index: number): number => (index * 7919) % 101;
const secondsAt = (index: number): number => Date.UTC(2026, 0, 1, 0, index) / 1000;

/** A line of 10,000 points, from the tool's response to HTML. */
export default async function chart(): Promise<void> {
  const { layouts, limits } = standaloneRenderer();

  async function time(xAt: (index: number) => unknown): Promise<Figures> {
    const points = Array.from({ length: POINTS }, (_, index) => [xAt(index), valueAt(index)]);
    const response = { client_side_data: { toolType: 'chart', uiData: { series: [{ points }] } } };
    const start = performance.now();
    const { card } = readCard(response, layouts, { limits });
    const read = performance.now();
    const html = drawCard(card, { id: 'card', controls: widgetControls });
    const drawn = performance.now();
    if (!html.includes('<svg')) throw new Error('No chart was drawn.');
    return { 'read ms': read - start, 'draw ms': drawn - read, 'card kB': Buffer.byteLength(html) / 1000 };
  }
  const axes = {
    'Unix times': secondsAt,
    'ISO times': (index: number) => new Date(secondsAt(index) * 1000).toISOString(),
  };
  await interleave(axes, time);
  printRounds(`A chart of ${POINTS} points, by what its x values are`, await interleave(axes, time));
}
