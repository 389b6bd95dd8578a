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

test('pick answers, marks and presses, and a press whose reply is lost counts once', async () => {
  let lose = 0;
  async function lossy(url, init) {
    const response = await fetch(url, init);
    if (lose-- > 0) throw new TypeError('fetch failed');
    return response;
  }
  const { conversation, tool } = await connect({ fetch: lossy });
  await conversation.post(cards.choiceList({ options: [{ value: 'tea' }, { value: 'coffee' }] }));
  expect((await conversation.pick('latest', { position: 2 })).answer).toMatchObject({ value: 'coffee', source: 'api' });

  const products = ['Beam', 'Arc'].map((name) => ({ name, actions: [add] }));
  await conversation.post(cards.productList({ products }, { numbered: true }));
  const marked = await conversation.pick('latest', { label: 'arc' });
  expect(marked).toMatchObject({ answer: null, item: { position: 2, label: 'Arc', buttons: ['Add'] } });
  lose = 1;
  const { answer } = await conversation.pick('latest', { position: 2, press: 'Add' });
  expect(answer).toMatchObject({ handled: true, text: 'Add: Arc (done)' });
  expect(tool.requests).toHaveLength(1);
});

test('a custom card with an answerSchema takes only an answer that fits', async () => {
  const { conversation } = await connect();
  const answerSchema = { type: 'object', properties: { seat: { type: 'string' } }, required: ['seat'] };
  const { call } = await conversation.post(cards.custom('seatMap', {}, { answerSchema }));
  await expect(conversation.closeCard(call, { action: 'submit', value: {} })).rejects.toMatchObject({ status: 422 });
  expect((await conversation.closeCard(call, { action: 'submit', value: { seat: '4A' } })).value).toEqual({
    seat: '4A',
  });
});
