import { randomUUID } from 'node:crypto';
import { DefaultChatTransport, readUIMessageStream } from 'ai';
import { expect, test } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { connectShopAgent, SHOP_AGENT } from '../../src/demo/shop/agent.ts';
import { shopApi } from '../../src/demo/shop/api/api.ts';
import { MAX_CUSTOMERS } from '../../src/demo/shop/api/customers.ts';
import { nextLine } from '../../src/demo/shop/script/script.ts';
import { Turn } from '../../src/demo/shop/script/turn.ts';
import { startApp } from '../support/app.ts';

const user = (...texts) => ({ id: 'u', role: 'user', parts: texts.map((text) => ({ type: 'text', text })) });
/** A Monday. */
const NOW = Date.parse('2027-03-01T12:00Z');

/** Returns a function that says each text in turn, and gives the last reply. */
function visitor(api = shopApi(() => NOW)) {
  const [messages, customer] = [[], randomUUID()];
  return async (...texts) => {
    let line = {};
    for (const text of texts) {
      messages.push(user(...[text].flat()));
      line = await nextLine(new Turn(messages, api, customer), NOW);
      messages.push({ role: 'assistant', parts: line.call ? [{ type: `tool-${line.call.tool}`, ...line.call }] : [] });
    }
    return { text: line.text, ...line.call };
  };
}

const ids = (...list) => ({ shoes: list.map((id) => ({ id })) });
const at = (starts_at, id = 'riverside') => ({ fitting: { starts_at, branch: { id } } });
const TWO_LINES = ['add the daily 4 in size 9', 'add two pairs of Tempo Lite, size ten'];

const SCENES = [
  [['um, can I order some RUNNING-SHOES with arch support?'], 'find_shoes', {}],
  [['road shoes under $135'], 'find_shoes', ids('daily', 'steady')],
  [[['Pressed: Book a fitting (done)', 'What is on sale?']], 'find_shoes', ids('tempo')],
  [['Compare the Tempo Lite and the Daily 4'], 'compare_shoes', ids('tempo', 'daily')],
  [['shoes', 'compare the first and the last one'], 'compare_shoes', ids('daily', 'night')],
  [['shoes', 'compare 2 and 3', 'the second one'], 'show_shoe', { id: 'ridge' }],
  [['steady 2', 'Nine.'], 'add_to_cart', { lines: [{ shoe: 'steady', size: 9, quantity: 1 }] }],
  [['shoes', 'add the second one in size 8'], 'add_to_cart', { lines: [{ shoe: 'tempo', size: 8, quantity: 1 }] }],
  [['Do you have the Tempo in size 9?'], 'show_shoe', { id: 'tempo' }],
  [[...TWO_LINES, 'remove the first one'], 'set_quantity', { lines: [{ shoe: 'tempo', quantity: 2 }] }],
  [[...TWO_LINES, 'change the daily to three'], 'set_quantity', { pairs: 5 }],
  [[...TWO_LINES, 'one more tempo'], 'set_quantity', { pairs: 4 }],
  [[...TWO_LINES, 'empty my cart'], 'empty_cart', { lines: [] }],
  [[...TWO_LINES, 'check out', 'no', 'yes', 'my cart'], 'show_cart', { pairs: 3 }],
  [[...TWO_LINES, 'Checkout', 'Yes, please!'], 'place_order', { number: 1002, total_cents: 39800 }],
  [[...TWO_LINES, 'pay', 'yes', 'Where’s my order?!'], 'track_parcel', { number: 1002, state: 'Order placed' }],
  [['my orders', 'the first one'], 'track_parcel', { number: 1001, state: 'On its way' }],
  [['book a fitting', 'Monday at 10'], 'book_fitting', at('2027-03-08T10:00')],
  [['find a branch', 'the second one', 'friday', 'at three'], 'book_fitting', at('2027-03-05T15:00', 'hilltop')],
  [['book March 16th at 5:30 p.m.'], 'book_fitting', at('2027-03-16T17:30')],
  [['book', 'Friday, March 12, 2027 at 12:30\u202fPM'], 'book_fitting', at('2027-03-12T12:30')],
  [['book', 'Friday at 3 AM'], 'offer_fitting', {}],
  [['book', 'Is Monday at 10 free?', 'never mind'], 'show_fitting', { fitting: null }],
  [['book', 'Cancel my fitting on Friday, March 5, 2027 at 3:00 PM'], 'show_fitting', { fitting: null }],
  [['Monday at 10', 'Cancel my fitting on Monday at 10'], 'cancel_fitting', { fitting: null }],
  [['Monday at 10', 'cancel my fitting on Tuesday'], 'show_fitting', at('2027-03-08T10:00')],
  [['Monday at 10', 'book', 'Question: Book a fitting\nAnswer: Cancelled'], 'show_fitting', at('2027-03-08T10:00')],
  [['Monday at 10', 'Monday at 10'], 'show_fitting', at('2027-03-08T10:00')],
  [['book', 'not Monday at 10'], 'show_fitting', { fitting: null }],
  [['Monday at 10', 'I can’t make a fitting on Tuesday at 10', 'my fitting'], 'show_fitting', at('2027-03-08T10:00')],
  [[...TWO_LINES, 'How do I remove the Tempo?', 'cart'], 'show_cart', { pairs: 3 }],
  [['waterproof shoes'], 'find_shoes', ids('ridge', 'night')],
  [['Where is the Hilltop branch?'], 'find_branches', {}],
  [['Search "Returns", please'], 'search_help', {}],
  [['ｓｕｐｐｏｒｔ'], 'show_support', {}],
];

test.each(SCENES)('%j calls %s', async (texts, tool, output) => {
  expect(await visitor()(...texts)).toMatchObject({ tool, output });
});

test.each([
  [['Facebook?'], '“my orders”'],
  [['tempo', 'purple'], 'say a size'],
  [['tempo', 'size 7'], 'We have 8, 9, 10, 11, 12'],
  [['tempo', 'size nine and a half'], 'no Tempo Lite in size 9.5'],
  [['shoes', 'the ninth one'], 'It ends at 6'],
  [['add 10 pairs of tempo in size 9'], 'up to 9 pairs'],
  [[...TWO_LINES, 'remove it'], 'the Daily 4 in size 9 or the Tempo Lite in size 10'],
  [['check out'], 'Your cart is empty'],
  [['don’t book Monday at 10'], 'changed nothing'],
])('%j gets no card, and is told %j', async (texts, words) => {
  expect(await visitor()(...texts)).toEqual({ text: expect.stringContaining(words) });
});

test('every response of the API becomes a card with no warning', async () => {
  const server = await startApp({ demo: true });
  connectShopAgent(server.agents, `${server.url}/`);
  const { id } = await server.conversation({ agent: SHOP_AGENT, baseUrl: server.url });
  const unseen = new Set(Object.keys(server.agents.get(SHOP_AGENT).cards));
  for (const texts of [...SCENES.map(([texts]) => texts), ['my orders'], ['branches'], [...TWO_LINES, 'pay']]) {
    const { tool, output } = await visitor()(...texts);
    expect((await server.post(id, output, { tool })).json, tool).toMatchObject({ warnings: [] });
    unseen.delete(tool);
  }
  expect([...unseen]).toEqual([]);
});

test('carts are kept apart, and the visitor who has been away longest is forgotten', async () => {
  const api = shopApi(() => NOW);
  const [early, regular] = [visitor(api), visitor(api)];
  await early('tempo in size 9');
  expect((await regular('ridge in size 8')).output.lines).toMatchObject([{ shoe: 'ridge' }]);
  for (let count = 0; count < MAX_CUSTOMERS; count++) {
    await api.request('/cart', { headers: { 'X-Customer': randomUUID() } });
    if (count % 100 === 0) await regular('cart');
  }
  expect([(await early('cart')).output.pairs, (await regular('cart')).output.pairs]).toEqual([0, 1]);
  expect((await api.request('/cart')).status).toBe(400);
});

test("the AI SDK's own transport and reader accept the endpoint", async () => {
  const server = await startApp({ demo: true });
  const transport = new DefaultChatTransport({ api: `${server.url}/shop/chat` });
  const stream = await transport.sendMessages({
    chatId: 'c',
    trigger: 'submit-message',
    messages: [user('my orders')],
  });
  const { parts } = (await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }))).at(-1);
  expect(parts).toMatchObject([
    { type: 'step-start' },
    { type: 'text', text: 'Here are your orders.', state: 'done' },
    { type: 'tool-list_orders', state: 'output-available', output: { orders: [{ number: 1001 }] } },
  ]);
  expect((await server.request('POST', '/shop/chat', {})).json.errors).toMatchObject([{ path: 'messages' }]);
});

test('the shop keeps to its own agent and address', async () => {
  const config = { agents: { shop: { currency: 'EUR' } } };
  const server = await startApp({ demo: true, config, trustProxy: ['loopback'] });
  expect((await server.request('GET', '/shop')).json.detail).toContain('cuecard serve --demo');
  connectShopAgent(server.agents, `${server.url}/`);
  expect((await server.request('POST', '/shop/conversations')).status).toBe(403);
  const headers = { 'X-Shop': 'true', 'X-Forwarded-Host': '127.0.0.1:1' };
  expect((await server.request('POST', '/shop/conversations', undefined, { headers })).status).toBe(201);
  expect(server.agents.get(SHOP_AGENT).endpoint.url).toBe(`${server.url}/shop/chat`);
  for (const { url } of Object.values(server.agents.get(SHOP_AGENT).tools))
    expect(url).toContain(`${server.url}/shop/api/`);
  expect(server.agents.get('shop').currency).toBe('EUR');
  expect(() => loadAgents({ agents: { [SHOP_AGENT]: {} } }, {})).toThrow('must be letters');
});
