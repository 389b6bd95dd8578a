import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { visit } from '../support/agents.ts';
import { startApp } from '../support/app.ts';
import { titles } from '../support/presses.ts';
import { startRestShop } from '../support/rest-shop.ts';

const SIGNED_IN = { headers: { Authorization: 'Bearer ann' } };

/** `changes` are merged into the shop's tools, by name. */
async function start(changes = {}, agent = {}) {
  const shop = await startRestShop();
  onTestFinished(shop.close);
  for (const [name, change] of Object.entries(changes)) Object.assign(shop.agent.tools[name], change);
  const app = await startApp({ config: { agents: { shop: { ...shop.agent, ...agent } } } });
  const call = (tool, body, id, headers) =>
    app.request('POST', `/v1/agents/shop/tools/${tool}?conversation=${id}`, body, { headers });
  async function arrive(settings) {
    const { id, token } = await app.conversation({ agent: 'shop', ...settings });
    const page = await visit(app.url, token);
    const feed = async () => (await app.request('GET', `/v1/conversations/${id}/answers`)).json.answers;
    const callOf = (layout) => page.entries().find((html) => html.includes(`data-layout="${layout}"`));
    return {
      page,
      call: (tool, body, headers) => call(tool, body, id, headers),
      /** Presses the button at this address on the card of this layout, and gives the outcome. */
      async press(layout, button, forged) {
        await expect.poll(() => callOf(layout)).toContain('data-card');
        const before = (await feed()).length;
        const [path] = callOf(layout).match(/cards\/[^/"]+/);
        expect((await page.act(`${path}/press`, { id: randomUUID(), button, ...forged })).status).toBeLessThan(300);
        await expect.poll(feed).toHaveLength(before + 1);
        return (await feed()).at(-1).outcome;
      },
      /** The page, once all that came before has reached it. */
      async settled() {
        await app.post(id, {}, { tool: 'marker' });
        await expect.poll(() => page.reports().at(-1)?.toolName).toBe('marker');
        return page;
      },
    };
  }
  return { shop, app, call, arrive, lines: () => shop.requests.map(({ line }) => line) };
}

const carts = (page) => titles(page).filter((title) => title.startsWith('Cart'));

test.each([
  ['a signed-in visitor', SIGNED_IN],
  ['a guest', {}],
])('%s fills and empties a REST cart, by voice and by presses', async (_, settings) => {
  const { shop, arrive, lines } = await start();
  const { page, call, press, settled } = await arrive(settings);
  const added = await call('add', { sku: 'coat' });
  const { cart } = added.json;
  expect([added.status, added.json]).toEqual([201, { cart: expect.any(String), lines: ['Rain coat'] }]);
  expect(shop.requests[0].body).toBe('{"product":"coat","qty":1}');
  expect((await call('find', { cart })).json).toEqual([{ sku: 'coat' }, { sku: 'cap' }]);
  await page.shows(['order success', 'productList success']);

  // A press on the cart leaves it where it is.
  expect(await press('order', '0.1.0')).toEqual({ status: 'done', reply: { cart, lines: ['Rain coat', 'Rain coat'] } });
  expect(await press('order', '0.1.1')).toEqual({ status: 'done', reply: { removed: 1 } });
  expect((await settled()).shown()).toEqual(['order success', 'productList success']);
  expect((await press('productList', '0.2.0')).reply.lines).toEqual(['Rain coat', 'Wool cap']);
  await page.shows(['productList success', 'order success']);

  const removed = await call('remove', { cart, line: 2 });
  expect([removed.status, removed.json]).toEqual([200, { removed: 2 }]);
  await expect.poll(() => carts(page)).toEqual(['Cart of 1']);
  const [post, get] = ['POST /lines', `GET /carts/${cart}`];
  const del = (line) => `DELETE /carts/${cart}/lines/${line}`;
  expect(lines()).toEqual([post, get, `GET /products?cart=${cart}`, post, get, del(1), get, post, get, del(2), get]);
  for (const { headers } of shop.requests) expect(headers.authorization).toBe(settings.headers?.Authorization);
  const keys = shop.requests.flatMap(({ headers }) => headers['idempotency-key'] ?? []);
  expect(new Set(keys).size).toBe(8);
  expect((await settled()).stream.raw).not.toContain('private-');
});

test("a guest's press reaches only the cart on their own card", async () => {
  const { arrive } = await start();
  const [first, second] = [await arrive(), await arrive()];
  const { cart } = (await first.call('add', { sku: 'coat' })).json;
  await second.call('find', {});
  const own = (await second.press('productList', '0.2.0')).reply;
  expect(own).toEqual({ cart: expect.not.stringContaining(cart), lines: ['Wool cap'] });
  const again = await second.press('order', '0.1.0', { value: { cart, sku: 'coat' } });
  expect(again.reply).toEqual({ cart: own.cart, lines: ['Wool cap', 'Wool cap'] });
  expect((await second.settled()).stream.raw).not.toContain(cart);
  expect(carts(await first.settled())).toEqual(['Cart of 1']);
});

test('"failIf" makes a failure of a 200, which calls no "then" and draws no card', async () => {
  const cards = { add: { toolType: 'summary', uiData: { items: [{ label: 'Added', value: 'yes' }] } } };
  const { shop, arrive, lines } = await start({}, { cards });
  const { page, call } = await arrive();
  const { status, json } = await call('add', { sku: 'hat' });
  expect([status, json.error, json.response.errors]).toEqual([
    422,
    expect.stringMatching('failed'),
    ['No such product'],
  ]);
  await expect.poll(() => page.shown().join()).toMatch(/^\w+ error$/);
  expect(page.stream.raw).not.toMatch(/Added|private-/);
  expect(lines()).toEqual(['POST /lines']);
  shop.before = () => [409, { message: 'Locked' }];
  expect(await call('add', { sku: 'cap' })).toMatchObject({ status: 409, json: { message: 'Locked' } });
});

test('a press fails by "failIf" too', async () => {
  const { shop, arrive } = await start();
  const { call, press } = await arrive();
  await call('find', {});
  shop.before = () => [200, { errors: ['Sold out'] }];
  expect(await press('productList', '0.1.0')).toMatchObject({
    status: 'failed',
    reply: { response: { errors: ['Sold out'] } },
  });
});

test.each([
  ['answers 500', {}, () => [500, { message: 'private-fault' }]],
  ['answers with text, which makes no card', {}, () => [200, 'Back soon']],
  ['answers 200 with no body', {}, () => [200]],
  ['fails by its own "failIf"', { failIf: 'risk' }],
  ['is too slow for its own timeout', { timeoutMs: 20 }, () => new Promise(() => {})],
  ['needs an identity that a guest lacks', { identity: 'required' }],
])('where the tool of "then" %s, the first call is done and the visitor is told so', async (_, change, answer) => {
  const { shop, app, arrive } = await start({ get_cart: change });
  shop.before = ({ line }) => (line.startsWith('GET /carts') ? answer?.() : undefined);
  const { call, press, settled } = await arrive();
  await call('find', {});
  const reply = { cart: expect.any(String), lines: null };
  expect(await call('add', { sku: 'cap' })).toMatchObject({ status: 201, json: reply });
  expect(await press('productList', '0.1.0')).toEqual({ status: 'done', reply });
  const [list, ...notices] = (await settled()).entries();
  expect(list).toContain('data-layout="productList"');
  expect(notices).toEqual(Array(2).fill(expect.stringContaining('That worked, but the screen could not be updated.')));
  expect(app.logs.filter((line) => line.includes('\\"then\\" failed'))).toHaveLength(2);
  expect(app.logs.join()).not.toContain('private-');
});

test('a success in plain text counts for a press, and for a tool that has rules', async () => {
  const rules = { method: undefined, arguments: undefined, failIf: undefined, reply: undefined };
  // biome-ignore lint/suspicious/noThenProperty: it is a key of the config.
  const { shop, arrive } = await start({ add: { ...rules, then: undefined }, remove: { reply: { said: '{{ @ }}' } } });
  const { page, call, press } = await arrive();
  await call('find', {});
  let answer = [201, 'Created\n'];
  shop.before = ({ line }) => (line.startsWith('GET') ? [200, { lines: [{ title: 'Cap' }] }] : answer);
  expect(await press('productList', '0.1.0')).toEqual({ status: 'done', reply: 'Created' });
  expect(await call('remove', { cart: 1, line: 1 })).toMatchObject({ status: 201, json: { said: 'Created' } });
  await page.shows(['productList success', 'order success']);
  expect((await call('add', {})).status).toBe(502);

  for (const text of [' <p>Sign in</p>', '{"id": 1', '[1,']) {
    answer = [200, text];
    expect((await call('remove', { cart: 1, line: 1 })).status).toBe(502);
  }
});

test('on a phone call "then" runs too, and only a reply that reads it waits for it', async () => {
  const { shop, call, lines } = await start({ get_cart: { forwardHeaders: ['X-Call', 'Idempotency-Key'] } });
  const { json } = await call('add', { sku: 'cap' }, 'none', { 'X-Call': '7', 'Idempotency-Key': 'first' });
  expect(json.lines).toEqual(['Wool cap']);
  expect(shop.requests.map(({ headers }) => headers['x-call'])).toEqual([undefined, '7']);
  expect(shop.requests[1].headers['idempotency-key']).toMatch(/^[\da-f-]{36}$/);

  const held = Promise.withResolvers();
  shop.before = ({ line }) => (line.startsWith('GET') ? held.promise : undefined);
  expect((await call('remove', { cart: json.cart, line: 1 }, 'none')).json).toEqual({ removed: 1 });
  await expect.poll(lines).toHaveLength(4);
  held.resolve();
});

test('the tools of a "reply" and a "then" are private even with no mapping, until "shareOutput" names them', async () => {
  const { arrive } = await start({ add: { fromCards: false }, remove: { fromCards: false } }, { cards: {} });
  const [closed, open] = [await arrive(), await arrive({ shareOutput: ['get_cart', 'marker'] })];
  for (const { call } of [closed, open]) {
    await call('find', {});
    await call('add', { sku: 'cap' });
  }
  expect((await closed.settled()).stream.raw).not.toContain('private-');
  expect((await open.settled()).reports().map(({ toolName }) => toolName)).toEqual(['get_cart', 'marker']);
});
