import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { dynamicTool, jsonSchema } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createClient } from '../../src/client/index.ts';
import { agUiAgent, calls, chatRoute, sse, startEndpoint, visit } from '../support/agents.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { headings, hits, productsOf, textBlock, titled } from '../support/mappings.ts';
import { openShop, replyWith } from '../support/presses.ts';

const LONG = '12345678901234567891';
/** Shows all that the mapping sees. */
const seen = titled('{{ to_string(@) }}');
const unescaped = (page) => headings(page).map((text) => text.replaceAll('&quot;', '"'));
const open = (find) => openShop(undefined, { agent: { cards: { find } } });
const image = { type: 'image', data: 'AA==', mimeType: 'image/png' };
const [a, b] = [{ a: 1 }, { b: 2 }];
const toolMessage = (fields) => ({ lc: 1, type: 'constructor', id: ['langchain_core', 'ToolMessage'], kwargs: fields });

const aiSdkEvents = (output, input = {}, rest = {}) => [
  { type: 'tool-input-available', toolCallId: 'c', toolName: 'find', input },
  { type: 'tool-output-available', toolCallId: 'c', output, ...rest },
];
const agUiEvents = (output, args = '{}') => [
  { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'find' },
  ...[args.slice(0, 3), args.slice(3)].map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta })),
  { type: 'TOOL_CALL_RESULT', messageId: 'm', toolCallId: 'c', content: textBlock(output).text },
];
const push = ({ app, id }, protocol, body) => app.request('POST', `/v1/conversations/${id}/streams/${protocol}`, body);

const WAYS = {
  posted: (shop, output) => shop.app.post(shop.id, JSON.stringify(output), { tool: 'find' }),
  'in an AI SDK stream': (shop, output) => push(shop, 'ai-sdk', sse(...aiSdkEvents(output), { type: 'finish' })),
  'in an AG-UI stream': (shop, output) => push(shop, 'ag-ui', sse(...agUiEvents(output), { type: 'RUN_FINISHED' })),
  'from a wrapped function': async ({ app, id }, output) => {
    const conversation = createClient({ url: app.url, apiKey: KEY }).conversation(id);
    expect(await conversation.wrap('find', async () => output)()).toBe(output);
    await conversation.flush();
  },
};

describe.each(Object.entries(WAYS))('a result %s', (_, send) => {
  test("is mapped from the tool's own JSON", async () => {
    const shop = await open(seen);
    const article = [textBlock('One.'), textBlock('Two.')];
    const own = [{ content: [a, b], total: 2 }, { content: [a] }, { content: [] }, { content: article }, article];
    const cases = [
      ...[a, [a, b], [textBlock('One.'), { type: 'poll' }], ...own].map((json) => [json, json]),
      [JSON.stringify(a), a],
      [{ content: [textBlock('Found it.')], structuredContent: a }, a],
      [{ content: [textBlock('Found it.'), image, textBlock(a)], isError: false }, a],
      [{ content: [textBlock(a), textBlock(b)] }, [a, b]],
      [
        [textBlock(a), textBlock(b)],
        [a, b],
      ],
      [{ content: [textBlock(`{"id":${LONG}}`)] }, { id: LONG }],
      [toolMessage({ content: JSON.stringify(a), status: 'success' }), a],
      [{ type: 'tool', tool_call_id: 'c', content: [textBlock(a)] }, a],
    ];
    for (const [output] of cases) await send(shop, output);
    await expect.poll(() => unescaped(shop.page)).toEqual(cases.map(([, json]) => JSON.stringify(json)));
  });

  test('is drawn as it is if it has a card, and is not mapped if it failed', async () => {
    const shop = await open(titled('Mapped'));
    await send(shop, { content: [textBlock(a)], isError: true });
    await send(shop, toolMessage({ content: JSON.stringify(a), status: 'error' }));
    await send(shop, note('Bare'));
    await send(shop, { content: [textBlock(note('Wrapped'))] });
    await expect.poll(() => headings(shop.page)).toEqual(['Bare', 'Wrapped']);
  });
});

test('a post that names its format is mapped whatever else its wrapper holds', async () => {
  const shop = await open(seen);
  const blocks = [textBlock(a), { type: 'hologram' }, textBlock(`{"id":${LONG}}`)];
  const both = [a, { id: LONG }];
  const resource = { type: 'resource', resource: { uri: 'file:///a', text: JSON.stringify(a) } };
  const cases = [
    ['mcp', { content: blocks, elapsed: 3 }, both],
    ['mcp', { jsonrpc: '2.0', id: 1, result: { content: [resource] } }, a],
    ['mcp', { content: [textBlock('Found it.'), textBlock(a)], elapsed: 3 }, a],
    ['mcp', { content: [textBlock('One.'), textBlock('Two.')] }, 'One.\nTwo.'],
    ['mcp', { content: blocks, structuredContent: [b] }, [b]],
    ['mcp', { content: [], structured_content: { result: JSON.stringify(a) } }, a],
    ['mcp', `{"content":[],"structuredContent":{"id":${LONG}},"elapsed":3}`, { id: LONG }],
    ['openai', { type: 'function_call_output', output: blocks }, both],
    ['openai', { role: 'tool', content: `{"id":${LONG}}` }, { id: LONG }],
    ['anthropic', { type: 'tool_result', content: blocks }, both],
    ['anthropic', { type: 'tool_result', content: blocks, status: 'running' }, both],
  ];
  await shop.show('failed', { content: blocks, isError: true, elapsed: 3 }, { format: 'mcp' });
  for (const [index, [format, body]] of cases.entries()) await shop.show(`c${index}`, body, { format });
  const expected = cases.map(([, , json]) => textBlock(json).text.replace(/\s/g, ' '));
  await expect.poll(() => unescaped(shop.page).map((text) => text.replace(/\s/g, ' '))).toEqual(expected);
});

test("a pushed stream gives a mapping its call's arguments, with all their digits", async () => {
  const shop = await open(titled('{{ $input.id }}/{{ a }}'));
  await push(shop, 'ai-sdk', sse(...aiSdkEvents(a, { id: 'LONG' }), { type: 'finish' }).replace('"LONG"', LONG));
  for (const args of [`{"id":${LONG}}`, '{"id": "cut sho'])
    await push(shop, 'ag-ui', sse(...agUiEvents(a, args), { type: 'RUN_FINISHED' }));
  await expect.poll(() => headings(shop.page)).toEqual([`${LONG}/1`, `${LONG}/1`, '/1']);
});

test('progress is mapped, and outlasts a sign of life, but not a failure', async () => {
  const shop = await open(productsOf('hits'));
  await shop.show('c', hits('Arc'), { status: 'partial' });
  await shop.show('c', undefined, { status: 'pending' });
  const later = await visit(shop.app.url, shop.token);
  expect([later.shown(), headings(later)]).toEqual([['productList partial'], ['Arc']]);
  // The first post has named the tool.
  await shop.app.post(shop.id, hits('Arc', 'Orb'), { call: 'c' });
  await shop.show('d', hits('Beam'), { status: 'partial' });
  await shop.show('d', { error: 'Down', ...hits('Cove') }, { status: 'error' });
  await expect.poll(() => headings(later)).toEqual(['Arc', 'Orb']);
});

test("a stream's preliminary output is mapped, unless it is a failure", async () => {
  const shop = await open(titled('Step {{ a }}'));
  for (const output of [{ content: [textBlock(a)], isError: true, elapsed: 3 }, a])
    await push(shop, 'ai-sdk', sse(...aiSdkEvents(output, {}, { preliminary: true }), { type: 'finish' }));
  await expect.poll(() => shop.page.stream.raw).toContain('Step 1');
  expect(new Set(shop.page.stream.raw.match(/Step ?\d*/g))).toEqual(new Set(['Step 1']));
});

test("a press's response is mapped, and the agent gets the tool's own", async () => {
  const actions = [{ label: 'Add', tool: 'add_to_cart', value: { sku: '{{ id }}' } }];
  const cards = { find: productsOf('hits', { actions }), add_to_cart: titled('In the cart: {{ hits[0].title }}') };
  const shop = await openShop(replyWith(hits('Arc')), { agent: { cards } });
  await shop.show('c', hits('Arc'));
  await shop.press('c');
  expect((await shop.answers(1))[0].outcome).toEqual({ status: 'done', reply: hits('Arc') });
  await expect.poll(() => headings(shop.page)).toEqual(['Arc', 'In the cart: Arc']);
  expect(shop.tool.requests[0].body).toEqual({ sku: 'arc' });
  expect(shop.page.stream.raw).not.toContain('hunter2');
});

describe('a connected agent', () => {
  const find = productsOf('hits', {}, { metadata: { title: 'For {{ $input.query }}' } });

  async function connect(protocol, respond, cards) {
    const endpoint = await startEndpoint(respond);
    const app = await startApp({ config: { agents: { shop: { endpoint: { protocol, url: endpoint.url }, cards } } } });
    return { endpoint, page: await visit(app.url, (await app.conversation({ agent: 'shop' })).token) };
  }

  test('gets cards from a server of the MCP SDK, and its model gets the responses as they were', async () => {
    const server = new McpServer({ name: 'lamps', version: '1.0.0' });
    const inputSchema = { query: z.string() };
    const outputSchema = { secret: z.string(), hits: z.array(z.object({ id: z.string(), title: z.string() })) };
    server.registerTool('structured', { inputSchema, outputSchema }, () => ({
      content: [textBlock('One lamp.')],
      structuredContent: hits('Arc'),
    }));
    server.registerTool('text', { inputSchema }, () => ({ content: [textBlock(hits('Orb'))] }));
    server.registerTool('broken', { inputSchema }, () => Promise.reject(new Error(JSON.stringify(hits('Cove')))));
    const client = new Client({ name: 'agent', version: '1.0.0' });
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(theirs), client.connect(ours)]);
    onTestFinished(() => client.close());

    const listed = (await client.listTools()).tools;
    const byName = (make) => Object.fromEntries(listed.map((tool) => [tool.name, make(tool)]));
    const tools = byName(({ name, inputSchema }) =>
      dynamicTool({
        inputSchema: jsonSchema(inputSchema),
        execute: (input) => client.callTool({ name, arguments: input }),
      }),
    );
    const route = chatRoute(
      listed.map(({ name }) => calls(name, { query: name }, name)),
      { tools },
    );
    const { page } = await connect(
      'ai-sdk',
      route,
      byName(() => find),
    );
    await page.say('Lamps?');
    expect(headings(page)).toEqual(['For structured', 'Arc', 'For text', 'Orb']);
    expect(page.stream.raw).not.toContain('hunter2');

    await page.say('Thanks');
    const [told, retold] = route
      .prompts()
      .slice(-2)
      .map((prompt) => prompt.filter(({ role }) => role === 'tool'));
    expect(retold).toEqual(told);
    expect(retold[0].content[0].output.value.structuredContent).toEqual(hits('Arc'));
  });

  test('of AG-UI gets cards, and its history holds the response as it was', async () => {
    const agent = agUiAgent(agUiEvents(hits('Arc'), '{"query":"lamps"}'));
    const { page, endpoint } = await connect('ag-ui', agent, { find });
    await page.say('Lamps?');
    await page.say('Thanks');
    expect(headings(page)).toEqual(['For lamps', 'Arc']);
    expect(endpoint.requests[1].body.messages.find(({ role }) => role === 'tool').content).toBe(
      JSON.stringify(hits('Arc')),
    );
  });
});
