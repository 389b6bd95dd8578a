import { expect, test } from 'vitest';
import { cards, createClient } from '../../src/client/index.ts';
import { KEY } from '../support/app.ts';
import { add, ask, openShop, replyWith, titles } from '../support/presses.ts';

async function connect(options) {
  const shop = await openShop(replyWith({ inCart: 1 }));
  const client = createClient({ url: shop.app.url, apiKey: KEY, retryMs: 1, ...options });
  return { ...shop, conversation: client.conversation(shop.id) };
}

test("a builder's buttons can be pressed, and a handled press reaches the feed but ends no wait", async () => {
  const { conversation, page, press, answers } = await connect();
  const cart = (title) =>
    cards.order({ items: [{ name: 'Arc', actions: [add] }] }, { title, key: 'cart', actions: [ask] });
  await conversation.post(cart('first'));
  const held = conversation.post(cart('second'), { call: 'c', wait: 60 });
  await expect.poll(() => titles(page)).toEqual(['second']);
  await press('c', '0.1.0');
  await answers(1);
  await press('c', '0.0.0');
  const { answer, warnings } = await held;
  expect(warnings).toEqual([]);
  expect(answer).toMatchObject({ action: 'press', name: 'ask', source: 'widget' });
  expect((await conversation.answers()).answers).toMatchObject([
    { action: 'press', handled: true, text: 'Add: Arc (done)', outcome: { status: 'done', reply: { inCart: 1 } } },
    answer,
  ]);
});
