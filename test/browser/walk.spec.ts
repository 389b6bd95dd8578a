import * as fc from 'fast-check';
import { card, expect } from '../support/browser.ts';
import { isConnected, shows, stateOf, test } from '../support/many-pages.ts';

const { WALK_SEED = 1, WALK_RUNS = 1, WALK_STEPS = 30 } = process.env;
const MOVES = ['link', 'link', 'link', 'back', 'back', 'back', 'forward', 'reload', 'newTab', 'closeTab', 'look'];
const MAX_TABS = 3;
/** A long conversation opens with this many cards. */
const OPENING = 30;

const stepArbitrary = fc.record({
  move: fc.constantFrom(...MOVES),
  tab: fc.nat(MAX_TABS * 2 - 1),
  path: fc.constantFrom('/a', '/b', '/plain'),
  /** A card that is posted during the move races with it. */
  card: fc.constantFrom(undefined, 'before', 'during'),
});

test('after any walk, no card is spoken twice, each tab reports each once, and the count is right', async ({
  context,
  shop,
  server,
  speech,
}) => {
  test.setTimeout(60_000 * Number(WALK_RUNS));
  let restored = 0;
  let posted = 0;

  async function walk(steps) {
    const { id, token } = await server.conversation();
    shop.serve(`token: '${token}'`);
    const cards = [];
    const tabs = [];
    let seen = 0;

    async function post() {
      const name = `card${++posted}`;
      cards.push(name);
      await server.post(id, card(name, name), { tool: name });
    }

    async function newTab() {
      const page = await context.newPage();
      await shop.open(page, '/a');
      await isConnected(page);
      tabs.push({ page, history: ['/a'], at: 0, firstCard: cards.length });
    }

    async function traverse(tab, by) {
      const path = tab.history[tab.at + by];
      if (!path) return;
      tab.at += by;
      await tab.page.evaluate((delta) => void setTimeout(() => history.go(delta)), by);
      await shows(tab.page, { path, isRestored: expect.any(Boolean) });
      if (path !== '/plain' && (await stateOf(tab.page)).isRestored) restored++;
    }

    /** The page has the newest cards in order, with no gap or repeat. */
    async function showsNewest(page) {
      await expect(async () => {
        const { cards: shown } = await stateOf(page);
        expect(shown).toEqual(cards.slice(-Math.max(shown.length, OPENING)));
      }).toPass({ intervals: [25], timeout: 15_000 });
    }

    const hasWidget = (tab) => tab.history[tab.at] !== '/plain';
    const moves = {
      async link(tab, path) {
        if (path === tab.history[tab.at]) return;
        tab.history.splice(++tab.at, Infinity, path);
        await shop.open(tab.page, path);
      },
      back: (tab) => traverse(tab, -1),
      forward: (tab) => traverse(tab, 1),
      reload: (tab) => tab.page.reload(),
      newTab: () => tabs.length < MAX_TABS && newTab(),
      closeTab: (tab) => tabs.length > 1 && tabs.splice(tabs.indexOf(tab), 1)[0].page.close(),
      async look(tab) {
        if (!hasWidget(tab)) return;
        await showsNewest(tab.page);
        await tab.page.evaluate('Agent.open(); Agent.close()');
        seen = cards.length;
      },
    };

    async function agree() {
      for (const { page, firstCard } of tabs.filter(hasWidget)) {
        await showsNewest(page);
        await isConnected(page, { unread: cards.length - seen });
        const told = async () => [await shop.results(page), await shop.cardEvents(page)];
        await expect.poll(told, { intervals: [25] }).toEqual([cards.slice(firstCard), cards.slice(firstCard)]);
      }
      expect(speech.said()).toEqual([...new Set(speech.said())]);
    }

    await newTab();
    for (const { move, tab, path, card: when } of steps) {
      // Whether a new tab's card is history, or a look's card was seen, must not depend on a race.
      const races = when === 'during' && move !== 'newTab' && move !== 'look';
      if (when && !races) await post();
      await Promise.all([moves[move](tabs[tab % tabs.length], path), races && post()]);
      await agree();
    }
    for (const tab of tabs) await moves.link(tab, '/b');
    await agree();
    await post();
    await expect.poll(speech.said).toContain(cards.at(-1));
    await agree();
    for (const { page } of tabs) await page.close();
  }

  const steps = fc.array(stepArbitrary, { minLength: Number(WALK_STEPS), maxLength: Number(WALK_STEPS) });
  const settings = { seed: Number(WALK_SEED), numRuns: Number(WALK_RUNS), endOnFailure: true, unbiased: true };
  await fc.assert(fc.asyncProperty(steps, walk), settings);
  console.log(`${posted} cards, ${speech.said().length} spoken, ${restored} pages restored from the cache.`);
  expect(restored).toBeGreaterThan(0);
});
