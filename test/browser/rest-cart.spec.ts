import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, expect } from '../support/browser.ts';
import { startRestShop } from '../support/rest-shop.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  shop: async ({}, use) => {
    const shop = await startRestShop();
    await use(shop);
    await shop.close();
  },
  serverEnv: async ({ shop }, use) => {
    await useAgentsFile({ shop: { ...shop.agent, gatewayKey: 'voice' } }, use);
  },
  conversation: async ({ server }, use) => use(await server.conversation({ agent: 'shop' })),
});

test("a guest's REST cart is filled by voice and by presses, and stays in its place", async ({
  page,
  request,
  shop,
  server,
  conversation,
  embed,
}) => {
  const { cards, host } = await embed();
  const headers = { Authorization: 'Bearer voice', 'Cuecard-Conversation': conversation.id };
  const say = async (tool, data) =>
    (await request.post(`${server.url}/v1/agents/shop/tools/${tool}`, { headers, data })).json();
  const layouts = () => cards.evaluateAll((all) => all.map((card) => card.dataset.layout));
  const cart = host.locator('article[data-layout=order]');
  const lines = cart.locator('[part~=item]');
  const press = (within, name) => within.getByRole('button', { name, exact: true }).last().click();

  const { cart: id } = await say('add', { sku: 'coat' });
  await say('find', { cart: id });
  await press(cart, 'One more');
  await expect(lines).toHaveCount(2);
  await page.reload();
  await press(cart, 'Remove');
  await expect(lines).toHaveCount(1);
  expect(await layouts()).toEqual(['order', 'productList']);
  await press(host, 'Add');
  await expect(lines).toContainText([/Rain coat.*\$120/s, /Wool cap.*\$25/s]);

  shop.before = ({ line }) => (line.startsWith('GET') ? [503] : undefined);
  await press(cart, 'Remove');
  await expect(page.locator('[aria-live] p', { hasText: 'Remove: Wool cap (done)' })).toBeAttached();
  await expect(cards.last()).toContainText('That worked, but the screen could not be updated.');
  expect(await layouts()).toEqual(['productList', 'order', 'notice']);
});
