import { expect, test } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';
import { startTiles } from '../support/tiles.ts';

const places = [
  { name: 'West', latitude: -16.8, longitude: 179.9 },
  { name: 'East', latitude: -16.9, longitude: -179.7 },
];

const withMap = test.extend<{ tiles: Awaited<ReturnType<typeof startTiles>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  tiles: async ({}, use) => {
    const tiles = await startTiles((path) => path.includes('/0/'));
    await use(tiles);
    tiles.close();
  },
  serverEnv: ({ tiles }, use) => use({ CUECARD_MAP_TILES: tiles.template }),
});

withMap(
  'a map fits at every width under a strict policy, though tiles fail',
  async ({ embed, server, conversation, tiles, page }) => {
    const policy = `default-src 'self' ${server.url}; img-src ${tiles.origin}`;
    const widget = await embed({ headers: { 'Content-Security-Policy': policy, 'Referrer-Policy': 'no-referrer' } });
    await server.post(conversation.id, toolResponse('places', { places }));
    const frame = widget.host.getByRole('img', { name: 'Map of the places' });
    await expect.poll(() => tiles.requests[0]?.referer).toBe(`${new URL(page.url()).origin}/`);

    for (const width of [290, 382, 522, 861, 862, 1400]) {
      const faults = await frame.evaluate((element, width) => {
        (element.closest('article') as HTMLElement).style.width = `${width}px`;
        const box = element.getBoundingClientRect();
        const shown = (selector: string) =>
          [...element.querySelectorAll(selector)]
            .filter((each) => each.checkVisibility())
            .map((each) => each.getBoundingClientRect());
        const pins = shown('text').filter(
          (pin) => pin.left > box.left && pin.right < box.right && pin.top > box.top && pin.bottom < box.bottom,
        );
        return {
          pinsInView: pins.length,
          collapsedTiles: shown('img').filter((tile) => tile.width < 100 || tile.width !== tile.height).length,
        };
      }, width);
      expect(faults, `at ${width} px`).toEqual({ pinsInView: 2, collapsedTiles: 0 });
    }
  },
);
