import type { Browser } from '@playwright/test';
import { startSite } from '../test/support/site.ts';
import { embedding, launch, openPhone } from './browser.ts';
import { startCuecard } from './contenders.ts';
import { compare, type Figures, interleave, printRounds, quantile } from './figures.ts';
import { many, post } from './http.ts';
import { productResult } from './work.ts';

/** How many cards the widget asks for at first. */
const OPENS_WITH = 30;
const FRAMES = 120;
/** A brisk flick: 3,600 px a second. */
const PX_PER_FRAME = 60;

export default async function scroll(): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const cuecard = stack.use(await startCuecard());
  const site = stack.adopt(await startSite(), (each) => each.close());
  const browser = stack.use(await launch());
  const cases: Record<string, [url: string, cards: number, slowdown: number]> = {};
  for (const cards of [OPENS_WITH, 1000]) {
    const { stream, results } = await cuecard.conversation(0);
    await many(cards, (number) => post(results(number), JSON.stringify(productResult(number))));
    const url = site.serve(`/${cards}`, embedding(stream));
    cases[`${cards} cards`] = [url, cards, 1];
    if (cards === 1000) cases[`${cards} cards, CPU 4 times slower`] = [url, cards, 4];
  }
  const rounds = await interleave(cases, (each) => openAndScroll(browser, ...each));
  printRounds('Opening and scrolling a conversation of grids', rounds);
  compare(rounds, 'open ms', '1000 cards', '/', `${OPENS_WITH} cards`);
}

async function openAndScroll(browser: Browser, url: string, cards: number, slowdown: number): Promise<Figures> {
  const { page } = await openPhone(browser, slowdown);
  await page.goto(url);
  const { openedAt, drawn, frames, moved } = await page.evaluate(
    async ([count, step]) => {
      const nextFrame = () => new Promise<number>(requestAnimationFrame);
      const host = document.querySelector('agent-standard');
      while (host.dataset.connection !== 'open') await nextFrame();
      await nextFrame();
      await nextFrame();
      const openedAt = performance.now();
      const scroller = host.shadowRoot.querySelector('[part~=conversation]');
      const drawn = scroller.querySelectorAll('article').length;
      // Older cards arrive above, so the distance is taken from the end.
      const fromEnd = () => scroller.scrollHeight - scroller.scrollTop;
      const start = fromEnd();
      const times = [await nextFrame()];
      while (times.length <= count) {
        scroller.scrollTop -= step;
        times.push(await nextFrame());
      }
      const frames = times.slice(1).map((time, index) => time - times[index]);
      return {
        openedAt,
        drawn,
        frames,
        moved: fromEnd() - start,
      };
    },
    [FRAMES, PX_PER_FRAME],
  );
  await page.context().close();
  if (drawn !== OPENS_WITH || moved <= 0)
    throw new Error(`${drawn} of ${cards} cards were drawn, and it scrolled ${moved} px.`);
  return { 'open ms': openedAt, 'frame p50 ms': quantile(frames, 0.5), 'frame p95 ms': quantile(frames, 0.95) };
}
