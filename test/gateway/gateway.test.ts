import { get } from 'node:http';
import { gzipSync } from 'node:zlib';
import type { Vapi } from '@vapi-ai/server-sdk';
import { Hono } from 'hono';
import { sign } from 'retell-sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { startRedis, untilReady } from '../store/redis-rig.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';

const SHOP_KEY = 'shop-gateway-key';
const RETELL_KEY = 'retell-signing-key';
/** Spacing and digits that parsing and printing would change. */
const LAMPS = `{\n  "id": 12345678901234567890, "price": 1.50, "name": "Lámpara",\n  ${JSON.stringify(note('Arc lamp')).slice(1)}\n`;

async function start(options = {}) {
  const tool = await startReceiver();
  const methods = [];
  tool.respond = (response) => {
    methods.push(response.req.method);
    response.writeHead(200, { 'Content-Type': 'application/json', 'Set-Cookie': 'a=b', 'X-Internal': '1' }).end(LAMPS);
  };
  const { origin } = new URL(tool.endpoint.url);
  const tools = {
    find: {
      url: `${origin}/api/find?shop=1`,
      headers: { 'X-Tool-Key': 'tool-secret' },
      forwardHeaders: ['Accept-Language', 'authorization', 'x-vapi-secret', 'cuecard-conversation', 'x-copy'],
    },
    hasty: { url: origin, timeoutMs: 50 },
    vapi: { url: `${origin}/vapi`, protocol: 'vapi' },
    stock: { url: `${origin}/stock`, protocol: 'vapi', timeoutMs: 50 },
    retell: { url: `${origin}/retell`, protocol: 'retell', secret: RETELL_KEY },
  };
  const agents = { shop: { gatewayKey: `old-key, ${SHOP_KEY}`, tools }, bank: { gatewayKey: 'bank-key', tools } };
  const server = await startApp({ config: { agents }, ...options });
  const call = (method, path, body, { key = SHOP_KEY, id, headers } = {}) =>
    server.request(method, `/v1/agents/shop/tools/${path}`, body, {
      key,
      headers: { ...(id !== undefined && { 'Cuecard-Conversation': id }), ...headers },
    });
  async function visit(settings = { agent: 'shop' }) {
    const { id, token } = await server.conversation(settings);
    const stream = await server.read(token, { query: { reports: 'new' } });
    const reports = () => stream.named('report').map(({ result }) => result);
    /** Every report so far: a marker posted now arrives after them. */
    async function settled() {
      await server.post(id, {}, { tool: 'marker' });
      await expect.poll(() => reports().at(-1)?.toolName).toBe('marker');
      return reports().slice(0, -1);
    }
    return { id, token, stream, settled };
  }
  return { server, tool, methods, call, visit };
}

test('a POST and a GET give the same bytes with a conversation, without one, and with Redis hung or stopped', async () => {
  const redis = await startRedis();
  // Only the gateway's own patience can end the wait for a hung Redis within the test's time.
  const { server, tool, methods, call, visit } = await start({ store: redis.url, storeTimeoutMs: 120_000 });
  await untilReady(server.store);
  const { id, stream, settled } = await visit();
  async function both(id) {
    const post = await call('POST', 'find', '{ "q": 1.0 }', { id });
    const got = await call('GET', `find/a%20b/7?q=x+y%2C&q=z${id ? `&conversation=${id}` : ''}`);
    for (const { status, text } of [post, got]) expect([status, text]).toEqual([200, LAMPS]);
    expect(methods.slice(-2)).toEqual(['POST', 'GET']);
    expect(tool.attempts.slice(-2)).toMatchObject([
      { path: '/api/find?shop=1', body: '{ "q": 1.0 }' },
      { path: '/api/find/a%20b/7?shop=1&q=x+y%2C&q=z', body: '' },
    ]);
  }
  await both(id);
  for (const stray of [undefined, '', 'none', '{{cuecard_conversation}}', '..', 'x'.repeat(300)]) await both(stray);
  expect(await settled()).toMatchObject(Array(2).fill({ toolName: 'find', status: 'success' }));
  server.limits.gatewayStoreMs = 20;
  redis.pause();
  await both(id);
  redis.resume();
  // Two calls, the marker, and the two that Redis had held up.
  await expect.poll(() => stream.named('report')).toHaveLength(5);
  await redis.stop();
  await both(id);
});

test('the visitor sees a pending card while the tool runs, and its result even if the platform hangs up', async () => {
  const { server, tool, visit } = await start();
  const { id, stream } = await visit();
  const held = Promise.withResolvers();
  tool.respond = held.resolve;
  const hangUp = new AbortController();
  const calling = fetch(`${server.url}/v1/agents/shop/tools/find?conversation=${id}`, {
    headers: { Authorization: `Bearer ${SHOP_KEY}` },
    signal: hangUp.signal,
  });
  const response = await held.promise;
  await expect.poll(() => stream.cards.at(-1)).toContain('data-state="pending"');
  hangUp.abort();
  await expect(calling).rejects.toThrow();
  response.end(LAMPS);
  await expect.poll(() => stream.cards.at(-1)).toContain('Arc lamp');
});

test("a gateway key opens only its agent's tools, and draws only in that agent's conversations", async () => {
  const { server, tool, call, visit } = await start();
  const status = async (key, path = 'find') => (await call('GET', path, undefined, { key })).status;
  expect(await Promise.all(['', 'bank-key', 'old-key', KEY].map((key) => status(key)))).toEqual([401, 401, 200, 200]);
  expect(await status(SHOP_KEY, 'constructor')).toBe(404);
  expect((await server.request('POST', '/v1/conversations', {}, { key: SHOP_KEY })).status).toBe(401);
  expect((await server.request('GET', '/v1/agents/nobody/tools/find', undefined, { key: SHOP_KEY })).status).toBe(401);

  const bank = await visit({ agent: 'bank', headers: { 'X-Visitor': 'ana' } });
  const plain = await visit({});
  expect(await status(bank.token)).toBe(401);
  for (const { id, settled } of [bank, plain]) {
    for (const key of [SHOP_KEY, KEY]) expect((await call('POST', 'find', {}, { id, key })).text).toBe(LAMPS);
    expect(await settled()).toHaveLength(1);
  }
  expect(JSON.stringify(tool.attempts)).not.toContain('x-visitor');
});

test("the tool gets its own headers and the visitor's but none of ours, and its headers stay here", async () => {
  const { server, tool, call, visit } = await start();
  const { id } = await visit({ agent: 'shop', headers: { 'X-Visitor': 'visitor-secret' } });
  const headers = { 'Accept-Language': 'fr', 'X-Vapi-Secret': SHOP_KEY, 'X-Copy': `Bearer ${KEY}`, Cookie: 'c=d' };
  const response = await call('PUT', `find?conversation=${id}&%63onversation=${id}`, {}, { id, headers });
  const [sent] = tool.attempts;
  expect(sent.headers).toMatchObject({
    'accept-language': 'fr',
    'x-tool-key': 'tool-secret',
    'x-visitor': 'visitor-secret',
  });
  for (const secret of [SHOP_KEY, KEY, id, 'c=d']) expect(JSON.stringify(sent)).not.toContain(secret);
  expect([response.headers.get('Set-Cookie'), response.headers.get('X-Internal')]).toEqual([null, null]);
  expect(server.logs.join()).not.toMatch(/-secret|gateway-key|Arc lamp/);
});

test("a caller cannot replace the visitor's headers, and a tool's failure logs none of them", async () => {
  const { server, tool, call, visit } = await start();
  const { id } = await visit({ agent: 'shop', headers: { 'X-Copy': 'visitor-secret', 'X-Tool-Key': 'own-secret' } });
  await call('POST', 'find', {}, { id, headers: { 'X-Copy': 'someone else' } });
  expect(tool.attempts[0].headers).toMatchObject({ 'x-copy': 'visitor-secret', 'x-tool-key': 'own-secret' });

  tool.respond = (response) => response.destroy();
  const failure = await call('POST', 'find', {}, { id });
  expect(failure.status).toBe(502);
  expect(server.logs.join()).toContain('A tool failed');
  expect(server.logs.join() + failure.text).not.toContain('-secret');
});

test("the path and query cannot leave the tool's URL, under a prefix too", async () => {
  const { server, tool } = await start({ mount: (app) => new Hono().route('/cards', app), prefix: '/cards' });
  // fetch would tidy these paths before sending them.
  const send = (rest) =>
    new Promise((resolve) => {
      const path = `/cards/v1/agents/shop/tools/find${rest}`;
      const headers = { Authorization: `Bearer ${SHOP_KEY}` };
      get({ host: '127.0.0.1', port: server.port, path, headers }, (response) => resolve(response.resume().statusCode));
    });
  expect(await send('/../x')).toBe(404);
  for (const rest of [
    '/..\\x',
    '/%2e%2E/x',
    '/..%2fx',
    '/a%2F..%2F..',
    '/..%5Cx',
    '/%252e%252e/x',
    '/..;/x',
    '/%ff%2f..%2fx',
  ])
    expect(await send(rest), rest).toBe(400);
  for (const rest of ['/', '/gid%3A%2F%2F1', '//x', '/1..2', '?shop=2&Shop[]=3&%73hop=4&a'])
    expect(await send(rest), rest).toBe(200);
  expect(tool.attempts.map(({ path }) => path.replace('/api/find', ''))).toEqual([
    '/?shop=1',
    '/gid%3A%2F%2F1?shop=1',
    '//x?shop=1',
    '/1..2?shop=1',
    '?shop=1&a',
  ]);
});

test('statuses and bytes go back unchanged, whether or not they can be drawn', async () => {
  const { tool, call, visit } = await start({ maxJsonDepth: 8 });
  const { id, settled } = await visit();
  const cases = [
    ['DELETE', 204, '', { status: 'success', output: null }],
    ['HEAD', 200, '', { status: 'success' }],
    ['PATCH', 201, '{"client_side_data":{"toolType":"productList","uiData":{"products":1}}}', { status: 'success' }],
    ['POST', 404, '{"error": {"message": "No such order"}}', { status: 'error', error: 'No such order' }],
    ['POST', 503, '<h1>Down</h1>', { status: 'error', error: 'The tool failed.' }],
    ['GET', 200, '[[[[[[[[[[1]]]]]]]]]]', { status: 'error', error: expect.stringContaining('MAX_JSON_DEPTH') }],
  ];
  for (const [method, status, text] of cases) {
    tool.respond = (response) => response.writeHead(status, { 'Content-Type': 'text/html' }).end(text);
    const response = await call(method, 'find', undefined, { id });
    expect(response).toMatchObject({ status, text });
    expect(response.headers.get('Content-Type')).not.toContain('html');
  }
  expect(await settled()).toMatchObject(cases.map((row) => row[3]));
  tool.respond = (response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync(LAMPS));
  expect((await call('GET', 'find')).text).toBe(LAMPS);
});

test('a slow, broken, redirecting, oversized or non-JSON tool gets an error that names the cause', async () => {
  const { server, tool, call, visit } = await start({ maxResultBytes: 2000 });
  const { id, settled } = await visit();
  const swollen = gzipSync(JSON.stringify('x'.repeat(100_000)));
  const cases = [
    ['hasty', () => {}, 504, /50 ms.*timeoutMs/],
    ['hasty', (response) => response.write('{'), 504, /50 ms/],
    ['find', (response) => response.destroy(), 502, /failed/],
    ['find', (response) => response.writeHead(307, { Location: '/moved' }).end(), 502, /redirect/],
    ['find', (response) => response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(swollen), 502, /RESULT_BYTES/],
    ['find', (response) => response.end('<p>Sign in</p>'), 502, /not JSON/],
  ];
  for (const [path, respond, status, cause] of cases) {
    tool.respond = respond;
    const response = await call('POST', path, {}, { id });
    expect(response).toMatchObject({ status, json: { error: expect.stringMatching(cause) } });
  }
  expect(tool.attempts.map(({ path }) => path)).not.toContain('/moved');
  expect(await settled()).toMatchObject(cases.map(() => ({ toolName: expect.any(String), status: 'error' })));
  expect((await server.request('GET', '/metrics')).text).toContain('cuecard_gateway_calls_total{outcome="failed"} 6');
});

test('Vapi gets one line for each of its calls, and a retry draws nothing twice', async () => {
  const { tool, call, visit } = await start({ maxGatewayCalls: 4 });
  const { id, settled } = await visit();
  tool.respond = (response, { path, body }) => {
    if (path === '/stock') return;
    if (body === '{}') response.writeHead(422).end('Say what\nto find');
    else response.end(LAMPS);
  };
  const fromSdk: Vapi.ToolCall = { id: 'a', type: 'function', function: { name: 'lamps', arguments: '{"q": "arc"}' } };
  const toolCallList = [
    fromSdk,
    { id: 'b', name: 'vapi', arguments: { q: 'desk' } },
    { id: 'c', name: 'vapi' },
    { id: 'd', name: 'stock', arguments: {} },
  ];
  const assistantOverrides: Vapi.AssistantOverrides = { variableValues: { cuecard_conversation: id } };
  const message = { type: 'tool-calls', toolCallList, call: { id: 'call-1', assistantOverrides } };
  const send = (body) => call('POST', 'vapi', body, { key: '', id: 'none', headers: { 'X-Vapi-Secret': SHOP_KEY } });
  const result = LAMPS.replace(/\n */g, '');
  const results: Vapi.ToolCallResult[] = [
    { name: 'lamps', toolCallId: 'a', result },
    { name: 'vapi', toolCallId: 'b', result },
    { name: 'vapi', toolCallId: 'c', error: 'HTTP 422 Say what to find' },
    { name: 'stock', toolCallId: 'd', error: expect.stringContaining('50 ms') },
  ];
  for (const _ of ['first', 'retry']) expect(await send({ message })).toMatchObject({ status: 200, json: { results } });
  expect(tool.attempts.map(({ body }) => body)).toEqual(expect.arrayContaining(['{"q": "arc"}', '{"q":"desk"}']));
  const reported = (await settled()).map(({ toolName, status }) => `${toolName} ${status}`);
  expect(reported.sort()).toEqual(['stock error', 'vapi error', 'vapi success', 'vapi success']);

  tool.respond = (response) => response.end(LAMPS);
  tool.attempts.length = 0;
  expect(await send({ message: { type: 'status-update', status: 'ended' } })).toMatchObject({
    status: 200,
    text: '{}',
  });
  expect((await send({ q: 'arc' })).json.detail).toContain('protocol "json"');
  expect((await send({ message: { toolCallList: Array(5).fill(fromSdk) } })).text).toContain('MAX_GATEWAY_CALLS');
  expect(tool.attempts.filter(({ path }) => path === '/vapi')).toEqual([]);
});

test("Retell's signature is checked, the tool gets the args, and a retry that succeeds is drawn once", async () => {
  const { server, tool, call, visit } = await start();
  const { id, token, settled } = await visit();
  const about = { call_id: 'c1', transcript: 'User: lámparas', metadata: { cuecard_conversation: id } };
  const body = JSON.stringify({ name: 'find', call: about, args: { q: 'arc' } });
  const send = (signature, sent = body, method = 'POST') =>
    call(method, 'retell', sent || undefined, { headers: { 'X-Retell-Signature': signature } });
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(Date, 'now').mockReturnValueOnce(Date.now() - 6 * 60_000);
  const stale = await sign(body, RETELL_KEY);
  for (const wrong of ['', 'v=1,d=00', stale, await sign(body, 'other'), await sign('{}', RETELL_KEY)])
    expect((await send(wrong)).status).toBe(401);
  expect(tool.attempts).toEqual([]);

  const signature = await sign(body, RETELL_KEY);
  for (const [status, text] of [
    [500, '{"error":"Busy"}'],
    [500, '{"error":"Still busy"}'],
    [200, LAMPS],
    [200, '{"later":true}'],
  ]) {
    tool.respond = (response) => response.writeHead(status).end(text);
    expect(await send(signature)).toMatchObject({ status, text });
  }
  expect(await settled()).toMatchObject([{ error: 'Busy' }, { output: { name: 'Lámpara' } }]);
  const { raw } = await server.read(token, { query: { renderers: 'retell', reports: '0' } });
  expect([raw.includes('Lámpara'), raw.includes('Busy')]).toEqual([true, false]);
  await send(await sign('{"name": "Ana"}', RETELL_KEY), '{"name": "Ana"}');
  await send(await sign('', RETELL_KEY), '', 'GET');
  expect(tool.attempts.slice(3).map(({ body }) => body)).toEqual(['{"q":"arc"}', '{"name": "Ana"}', '']);
});

test.each([
  [{ gatewayKey: ' , ' }, /gatewayKey: holds no key/],
  [{ tools: { a: { url: 'ftp://shop.example' } } }, /tools\.a\.url/],
  [{ tools: { a: { url: 'https://shop.example', secret: 's' } } }, /tools\.a\.secret.*retell/],
  [{ tools: { a: { url: 'https://shop.example', forwardHeaders: ['Host'] } } }, /set by the connection/],
])('the config %j is refused', (shop, cause) => {
  expect(() => loadAgents({ agents: { shop } }, {})).toThrow(cause);
});
