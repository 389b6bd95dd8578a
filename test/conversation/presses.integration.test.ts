import { expect, test } from 'vitest';
import { startRedis } from '../store/redis-rig.ts';
import { visit } from '../support/agents.ts';
import { startApp } from '../support/app.ts';
import { ask, cart, grid, openShop, replyWith, titles } from '../support/presses.ts';

test('on Redis, a press that races through two replicas counts once, and its cart takes the place of the last', async () => {
  const { url: store } = await startRedis();
  const shop = await openShop(undefined, { store });
  const other = await visit((await startApp({ config: shop.config, store })).url, shop.token);
  await shop.show('first', cart('cart 0'));
  await shop.show('shelf', grid([ask]));

  let call = 'first';
  for (let round = 1; round <= 5; round++) {
    const send = (page, id) => page.act(`cards/${call}/press`, { id: `${id}${round}`, button: '0.0.0' });
    const replies = await Promise.all([send(shop.page, 'a'), send(other, 'a'), send(other, 'b')]);
    expect(new Set(replies.map(({ json }) => json.press.id)).size).toBe(1);
    replyWith(cart(`cart ${round}`))((await shop.tool.request(round)).response);
    for (const page of [shop.page, other]) await expect.poll(() => titles(page)).toEqual([`cart ${round}`, 'Arc']);
    expect([(await send(other, 'a')).status, (await send(other, 'late')).status]).toEqual([200, 409]);
    call = other.entries()[0].match(/v1\/widget\/cards\/([^/"]+)/)[1];
  }

  const keys = shop.tool.requests.map(({ headers }) => headers['idempotency-key']);
  expect(keys).toEqual((await shop.answers(5)).map(({ id }) => id));
  expect(titles(await visit(shop.app.url, shop.token))).toEqual(['cart 5', 'Arc']);
});
