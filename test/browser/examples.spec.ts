import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from '../support/browser.ts';

// Read from disk, because the registry cannot `require` a layout under Playwright's loader.
const examples = globSync(join(import.meta.dirname, '../../src/layouts/*/examples.json')).flatMap((file) =>
  JSON.parse(readFileSync(file, 'utf8')).map(({ name, response }) => ({
    name: `${basename(dirname(file))}: ${name}`,
    response,
  })),
);

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every example passes axe and fits 320 px, in ${colorScheme}`, async ({ page, server, embed }) => {
    const { id, token } = await server.conversation({ baseUrl: `${server.url}/` });
    for (const { response } of examples) await server.post(id, response);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 800 });
    // Tall enough for every card, since axe cannot judge the contrast of what is scrolled away.
    const head = '<style>body { margin: 0 } body agent-standard { height: 30000px }</style>';
    const { host } = await embed({ head, options: { token, theme: colorScheme } });
    const cards = host.locator('.cc-entry > slot > article');
    // A long conversation opens at its newest cards, and the rest come as the visitor scrolls up.
    await expect(async () => {
      await host.locator('[part=conversation]').evaluate((scroller) => scroller.scrollTo(0, 0));
      expect(await cards.count()).toBe(examples.length);
    }).toPass();
    await page.waitForFunction(() => {
      const root = document.querySelector('agent-standard').shadowRoot;
      const styled = [...root.querySelectorAll('link[rel=stylesheet]')].every((link) => link.sheet);
      // An animation that follows scrolling never ends.
      const timed = root.getAnimations().filter(({ timeline }) => timeline === document.timeline);
      return styled && timed.every(({ playState }) => playState !== 'running');
    });
    await expect(cards.first()).toHaveCSS(
      'background-color',
      colorScheme === 'dark' ? 'rgb(27, 29, 34)' : 'rgb(255, 255, 255)',
    );

    const spills = await cards.evaluateAll((articles) =>
      articles.map((article) => {
        const { left, right } = article.getBoundingClientRect();
        return left < 0 || right > innerWidth || article.scrollWidth > article.clientWidth;
      }),
    );
    expect.soft(examples.filter((_, index) => spills[index]).map(({ name }) => name)).toEqual([]);

    const { violations } = await new AxeBuilder({ page })
      .include('agent-standard')
      .options({ resultTypes: ['violations'] })
      .analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  });
}
