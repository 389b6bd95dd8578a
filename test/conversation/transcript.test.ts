import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { recordTry } from '../../src/conversation/webhook-tries.ts';
import { startRedis } from '../store/redis-rig.ts';
import { visit } from '../support/agents.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { cart, openShop, replyWith } from '../support/presses.ts';
import { startReceiver } from '../support/receiver.ts';

const conversationOf = (app, id) => createClient({ url: app.url, apiKey: KEY }).conversation(id);

describe.each(['sqlite', 'redis'])('on %s', (engine) => {
  const store = async () => (engine === 'redis' ? (await startRedis()).url : ':memory:');

  test('pages skip and repeat nothing while calls end, move and are replaced', async () => {
    const shop = await openShop(replyWith(cart('Two')), {
      store: await store(),
      conversation: { headers: { Cookie: 'visitor=secret' } },
    });
    const conversation = conversationOf(shop.app, shop.id);
    await conversation.pending({ call: 'slow' });
    await shop.show('cart', cart('One'));
    const lines = Array.from({ length: 100 }, (_, index) => `line ${index}`);
    for (const text of lines) await conversation.message({ role: 'user', text });
    const first = await conversation.transcript();
    expect(first.entries).toHaveLength(100);
    expect(first.entries[0]).toMatchObject({ call: 'slow', status: 'pending', noCard: 'pending' });

    await conversation.post(note('Done'), { call: 'slow' });
    await shop.press('cart', '0.0.0');
    await shop.answers(1);
    const second = await conversation.transcript({ after: first.next });
    expect(second).toMatchObject({
      entries: [
        { text: 'line 98' },
        { text: 'line 99' },
        { type: 'answer', status: 'done', answer: { action: 'press', call: 'cart', outcome: { status: 'done' } } },
        { type: 'call', tool: 'add_to_cart', input: { sku: 'arc' }, output: cart('Two') },
      ],
      next: null,
    });
    const again = await conversation.transcript();
    expect(again.next).toBe(first.next);
    expect(again.entries.slice(0, 2)).toMatchObject([
      { call: 'slow', status: 'success', at: first.entries[0].at, endedAt: expect.any(String) },
      { call: 'cart', noCard: 'replaced', output: cart('One') },
    ]);
    expect(JSON.stringify([again, second])).not.toContain('secret');
  });

  test('a page is bounded in bytes, and an id that is used again starts afresh', async () => {
    const app = await startApp({ store: await store() });
    await app.conversation({ id: 'c' });
    const conversation = conversationOf(app, 'c');
    for (const call of ['a', 'b', 'c']) await conversation.post({ text: '灯'.repeat(200_000) }, { call });
    const { entries, next } = await conversation.transcript();
    expect(entries.map(({ call }) => call)).toEqual(['a', 'b']);
    expect((await conversation.transcript({ after: next })).entries).toMatchObject([{ call: 'c', noCard: 'plain' }]);
    await conversation.erase();
    await expect(conversation.transcript()).rejects.toMatchObject({ status: 404 });
    await app.conversation({ id: 'c' });
    expect(await conversation.transcript()).toEqual({ entries: [], next: null });
    await expect(conversation.transcript({ after: next })).rejects.toMatchObject({ status: 422 });
  });
});

test("a call keeps its warnings and its output's digits, and says why it has no card", async () => {
  const refused = { client_side_data: { toolType: 'productList', uiData: { products: 5 } } };
  const shop = await openShop(replyWith(refused));
  const conversation = conversationOf(shop.app, shop.id);
  await shop.app.request('POST', `/v1/agents/shop/tools/refund?conversation=${shop.id}`, { note: 'x'.repeat(9000) });
  const products = Array.from({ length: 30 }, () => ({ name: 'Arc', url: 'javascript:void(0)' }));
  const posted = await conversation.post({ client_side_data: { toolType: 'productList', uiData: { products } } });
  await conversation.post('{"order":12345678901234567891}');
  await expect.poll(async () => (await conversation.transcript()).entries[0].status).toBe('success');
  expect((await conversation.transcript()).entries).toMatchObject([
    { noCard: 'refused', inputOmitted: true, warnings: [{ path: expect.stringContaining('products') }] },
    { warnings: posted.warnings.slice(0, 20), moreWarnings: posted.warnings.length - 20 },
    { noCard: 'plain', output: { order: '12345678901234567891' } },
  ]);
  const { text } = await shop.app.request('GET', `/v1/conversations/${shop.id}/transcript`);
  expect(text).toContain('"order":12345678901234567891');
});

test("a message keeps its webhook's first try and its latest ones", async () => {
  const receiver = await startReceiver();
  receiver.respond = (response) => {
    const { length } = receiver.attempts;
    if (length === 1) response.destroy();
    else response.writeHead(length < 3 ? 500 : 204).end();
  };
  const app = await startApp({
    config: { agents: { a: { endpoint: receiver.endpoint } } },
    webhookRetryMs: 1,
    jobPollMs: 10,
  });
  const { id, token } = await app.conversation({ agent: 'a' });
  await (await visit(app.url, token)).send('Hello');
  await expect
    .poll(async () => (await conversationOf(app, id).transcript()).entries[0].webhook)
    .toMatchObject({
      count: 3,
      tries: [
        { cause: expect.any(String), outcome: 'retried', id: expect.any(String) },
        { status: 500, outcome: 'retried' },
        { status: 204, outcome: 'delivered' },
      ],
    });

  const made = { at: 0, durationMs: 0, outcome: 'retried' } as const;
  const { id: line } = (await conversationOf(app, id).transcript()).entries[0];
  await app.conversations.change(id, [], async (draft) => {
    for (let status = 500; status < 530; status++)
      await recordTry(draft, { type: 'message', id: 'w', line }, { ...made, status });
  });
  const { count, tries } = (await conversationOf(app, id).transcript()).entries[0].webhook;
  expect([count, tries.length, tries[0].status, tries[1].status, tries[19].status]).toEqual([
    33,
    20,
    undefined,
    511,
    529,
  ]);
});
