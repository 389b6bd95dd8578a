import { DefaultChatTransport, readUIMessageStream } from 'ai';
import { expect, test } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { connectShopAgent, SHOP_AGENT } from '../../src/demo/shop/agent.ts';
import { nextLine } from '../../src/demo/shop/script.ts';
import { startApp } from '../support/app.ts';

const user = (text) => ({ id: 'u', role: 'user', parts: [{ type: 'text', text }] });
const NOW = Date.parse('2027-03-01T12:00Z');

test.each([
  ['Running shoes.', 'find_shoes'],
  ['um, can I order some RUNNING-SHOES with arch support?', 'find_shoes'],
  ['Where’s my order?!', 'list_orders'],
  ['  show my\norders of shoes', 'list_orders'],
  ["I'd like to book a fitting for running shoes", 'offer_fitting'],
  ['Search "Returns", please', 'search_help'],
  ['contact support about my orders', 'show_support'],
  ['ｓｕｐｐｏｒｔ', 'show_support'],
])('%j calls %s', (text, tool) => {
  expect(nextLine([user(text)], NOW).call.tool).toBe(tool);
});

test('news of a press, which goes ahead of what the visitor said, is not taken for a request', () => {
  const parts = ['Pressed: Book a fitting (done)', 'running shoes'].map((text) => ({ type: 'text', text }));
  expect(nextLine([{ role: 'user', parts }], NOW).call.tool).toBe('find_shoes');
});

test('only a slot that was offered is booked, and anything else gets the phrases', () => {
  const { output } = nextLine([user('book')], NOW).call;
  const offer = { role: 'assistant', parts: [{ type: 'tool-offer_fitting', output }] };
  const slot = user('Friday, March 5, 2027 at 3:00\u202fPM GMT+9');
  expect(nextLine([offer, slot], NOW).call.tool).toBe('book_fitting');
  for (const messages of [[slot], [offer, user('Friday, March 5, 2027 at 3:00 AM')], [user('Facebook?')], [user('')]]) {
    expect(nextLine(messages, NOW)).toEqual({ text: expect.stringContaining('“my orders”') });
  }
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
    { type: 'text', text: 'I’ll look them up.', state: 'done' },
    { type: 'tool-list_orders', state: 'output-available', output: { client_side_data: { toolType: 'dataTable' } } },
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
  expect(server.agents.get('shop').currency).toBe('EUR');
  expect(() => loadAgents({ agents: { [SHOP_AGENT]: {} } }, {})).toThrow('must be letters');
});
