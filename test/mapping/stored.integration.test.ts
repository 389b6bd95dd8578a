import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startRedis } from '../store/redis-rig.ts';
import { visit } from '../support/agents.ts';
import { startApp, temporaryFolder } from '../support/app.ts';
import { headings, hits, productsOf, titled } from '../support/mappings.ts';
import { add, openShop, replyWith } from '../support/presses.ts';

const find = productsOf('hits', { actions: ['{{ $.sent }}', { ...add, value: { sku: '{{ id }}' } }] });
const STORES = { SQLite: () => join(temporaryFolder(), 'cuecard.db'), Redis: async () => (await startRedis()).url };

test.each(Object.keys(STORES))(
  'on %s, a card stays as it was, and private, when its mapping changes or goes',
  async (engine) => {
    const store = await STORES[engine]();
    const shop = await openShop(replyWith({}), { agent: { cards: { find } }, store });
    await shop.show('c', { ...hits('Arc'), sent: add });
    await shop.show('failed', { error: 'hunter2' }, { status: 'error' });
    await shop.page.stream.until(2);
    await shop.app.stop();

    for (const [round, cards] of [{ find: titled('Changed') }, undefined].entries()) {
      const app = await startApp({ store, config: { agents: { shop: { ...shop.config.agents.shop, cards } } } });
      expect((await app.post(shop.id, { ...hits('Arc'), sent: add }, { call: 'c', tool: 'find' })).status).toBe(200);
      const page = await visit(app.url, shop.token);
      expect(page.entries().slice(0, 2)).toEqual(shop.page.entries());
      const { raw } = await app.read(shop.token, { query: { reports: 0, renderers: 'find' } });
      expect(raw).not.toContain('hunter2');

      const press = async (button) => (await page.act('cards/c/press', { id: `${round}-${button}`, button })).status;
      expect([await press('0.1.0'), await press('0.1.1')]).toEqual([404, 200]);
      expect((await shop.tool.request(round + 1)).body).toEqual({ sku: 'arc' });
      await app.stop();
    }
  },
);

test('another replica draws and presses a mapped card, and maps what the press returns', async () => {
  const store = await STORES.Redis();
  const cards = { find, add_to_cart: titled('Added {{ hits[0].title }}') };
  const shop = await openShop(replyWith(hits('Arc')), { agent: { cards }, store });
  const other = await visit((await startApp({ config: shop.config, store })).url, shop.token);
  await shop.show('c', hits('Arc'));
  await other.act('cards/c/press', { id: 'press', button: '0.1.1' });
  for (const page of [other, shop.page]) await expect.poll(() => headings(page)).toEqual(['Arc', 'Added Arc']);
});

test('cuecard render --map draws a response, and names a mistake in the mapping', () => {
  const file = join(temporaryFolder(), 'map.json');
  const run = (mapping) => {
    writeFileSync(file, JSON.stringify(mapping));
    const args = [join(import.meta.dirname, '../../src/cli.ts'), 'render', '--map', file];
    return spawnSync(process.execPath, args, { input: JSON.stringify(hits('Arc')), encoding: 'utf8' });
  };
  expect(run(productsOf('hits'))).toMatchObject({ status: 0, stdout: expect.stringContaining('Arc'), stderr: '' });
  expect(run(productsOf('hits['))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('uiData.products.$each'),
  });
});
