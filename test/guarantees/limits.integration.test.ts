import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defaultLimits, variableFor } from '../../src/config/limits.ts';
import { startCluster } from '../faults/cluster.ts';
import { connect, sse } from '../support/agents.ts';
import { clientOf, KEY, note, startApp } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { times, toolResponse } from '../support/responses.ts';
import { API_KEY } from '../support/server.ts';

const MIB = 2 ** 20;
const padded = (json, bytes) => JSON.stringify(json).padEnd(bytes);
const day = (index) => new Date(Date.UTC(2030, 0, index + 1)).toISOString().slice(0, 10);
const question = toolResponse('choiceList', { options: ['red'] });
const red = { action: 'submit', value: 'red' };

function expectRefusal(reply, status, setting) {
  expect([reply.status, reply.json.detail]).toEqual([status, expect.stringContaining(variableFor(setting))]);
}

async function start(options) {
  const receiver = await startReceiver();
  const tools = { find: { url: receiver.endpoint.url, protocol: 'vapi' } };
  const shop = { origins: ['*'], endpoint: receiver.endpoint, tools };
  const app = await startApp({ config: { agents: { shop, bank: shop } }, trustProxy: ['loopback'], ...options });
  const { id, token } = await app.conversation({ agent: 'shop' });
  const from = (address) => ({ 'X-Forwarded-For': address });
  return {
    ...app,
    id,
    token,
    receiver,
    result: (body, query) => app.post(id, body, query),
    send: (path, body) => app.request('POST', `/v1/conversations/${id}/${path}`, body),
    act: (path, body, address = '10.0.0.1') =>
      app.request('POST', `/v1/widget/${path}`, body, { key: token, headers: from(address) }),
    begin: (address, agent = 'shop') =>
      app.request('POST', `/v1/widget/conversations?agent=${agent}`, undefined, { key: '', headers: from(address) }),
  };
}

const card = (toolType, make) => (app, size) => app.result(toolResponse(toolType, make(size)));
const vapiCalls = (size) => times(size, (id) => ({ id: `call${id}`, name: 'find', arguments: {} }));

// Each row is a default, and how to send something of a given size.
test.each([
  ['maxResultBytes', MIB, 'a result', (app, size) => app.result(padded(note('a'), size))],
  ['maxResultBytes', MIB, 'render', (app, size) => app.request('POST', '/v1/render', padded(note('a'), size))],
  ['maxJsonDepth', 64, 'a result', (app, size) => app.result('['.repeat(size) + ']'.repeat(size))],
  ['maxRows', 10_000, 'rows', card('dataTable', (size) => ({ rows: times(size, (n) => [n]) }))],
  ['maxRows', 10_000, 'open days', card('datePicker', (size) => ({ availableDates: times(size, day) }))],
  ['maxRows', 10_000, 'blocked days', card('datePicker', (size) => ({ blockedDates: times(size, day) }))],
  ['maxItems', 500, 'products', card('productList', (size) => ({ products: times(size, String) }))],
  ['maxItems', 500, 'search results', card('searchResults', (size) => ({ results: times(size, String) }))],
  ['maxItems', 500, 'options', card('choiceList', (size) => ({ options: times(size, String) }))],
  ['maxItems', 500, 'fields', card('form', (size) => ({ fields: times(size, (n) => ({ name: `f${n}` })) }))],
  ['maxItems', 500, 'steps', card('summary', (size) => ({ steps: times(size, String) }))],
  ['maxInputBytes', 65_536, 'a message', (app, size) => app.act('messages', padded({ text: 'Hi' }, size))],
  [
    'maxInputBytes',
    65_536,
    'an answer',
    (app, size) => app.result(question, { call: 'q' }).then(() => app.act('cards/q/answer', padded(red, size))),
  ],
  ['maxWaitMs', 600_000, 'a wait', (app, size) => app.result(note('a'), { wait: String(size / 1000) })],
  [
    'maxReplyBytes',
    16 * MIB,
    'a pushed stream',
    (app, size) =>
      app.send(
        'streams/ai-sdk',
        sse({ type: 'finish' })
          .padStart(size, `:${' '.repeat(998)}\n`)
          .replace(/.data:/s, '\ndata:'),
      ),
  ],
  [
    'maxGatewayCalls',
    20,
    "Vapi's calls",
    (app, size) =>
      app.request('POST', '/v1/agents/shop/tools/find', {
        message: { type: 'tool-calls', toolCallList: vapiCalls(size) },
      }),
  ],
])('%s takes %i and no more, for %s', async (setting, limit, _, send) => {
  const app = await start();
  expect(defaultLimits[setting]).toBe(limit);
  expect((await send(app, limit)).status).toBeLessThan(300);
  expectRefusal(await send(app, limit + 1), 413, setting);

  const raised = await start({ env: { [variableFor(setting)]: String(limit + 1) } });
  expect((await send(raised, limit + 1)).status).toBeLessThan(300);
});

test.each([
  ['maxConversationEntries', (app) => Promise.all(times(999, () => app.result('{}')))],
  [
    'maxConversationBytes',
    async (app) => {
      for (const bytes of [...times(31, () => MIB), MIB - JSON.stringify(question).length])
        expect((await app.result(padded({}, bytes))).status).toBe(200);
    },
  ],
])('a conversation at %s refuses more, but takes a finish and an answer', async (setting, fill) => {
  const app = await start();
  await fill(app);
  expect((await app.result(question, { call: 'q', turn: 't' })).status).toBe(200);

  expectRefusal(await app.result('1'), 413, setting);
  expectRefusal(await app.act('messages', { text: 'a' }), 413, setting);
  expect((await app.send('turns/t/finish')).status).toBe(200);
  expect((await app.act('cards/q/answer', red)).status).toBe(200);
});

describe.each([
  ['Conversations', (app, address) => app.begin(address)],
  ['Turns', (app, address) => app.act('messages', { text: 'Hi' }, address)],
])('%s that browsers start', (things, begin) => {
  const [rate, ceiling] = [`max${things}PerMinute`, `max${things}PerHour`];
  const statuses = async (app, addresses) => {
    const replies = [];
    for (const address of addresses) replies.push((await begin(app, address)).status < 300);
    return replies;
  };

  test('have a rate for each address, which costs the others nothing', async () => {
    const app = await start({ [rate]: 2, [ceiling]: 3 });
    expect(await statuses(app, ['10.0.0.1', '::ffff:10.0.0.1', '10.0.0.1'])).toEqual([true, true, false]);
    const refused = await begin(app, '10.0.0.1');
    expectRefusal(refused, 429, rate);
    expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(30);
    expect(refused.headers.get('Access-Control-Allow-Origin')).toBe('*');
    expect(await statuses(app, ['10.0.0.2'])).toEqual([true]);
  });

  test('count an IPv6 network as one address, and ignore what an untrusted peer claims', async () => {
    const addresses = ['2001:db8::1', '2001:db8::2', '2001:db8:0:1::1'];
    expect(await statuses(await start({ [rate]: 1 }), addresses)).toEqual([true, false, true]);
    expect(await statuses(await start({ [rate]: 1, trustProxy: [] }), addresses)).toEqual([true, false, false]);
  });

  test('have a ceiling for each agent, which binds no other agent and no backend', async () => {
    const app = await start({ [ceiling]: 2 });
    expect(await statuses(app, ['10.0.0.1', '10.0.0.2'])).toEqual([true, true]);
    expectRefusal(await begin(app, '10.0.0.3'), 429, ceiling);
    const { token } = (await app.begin('10.0.0.3', 'bank')).json;
    expect((await app.request('POST', '/v1/widget/messages', { text: 'Hi' }, { key: token })).status).toBe(202);
    expect((await app.conversation({ agent: 'shop' })).token).toBeTruthy();
  });
});

test("a retry, and an answer that puts a chat route to work, count as turns; a webhook's answer does not", async () => {
  const { app, id, page } = await connect((response) => response.writeHead(500).end(), { maxTurnsPerMinute: 1 });
  await page.say('Hi');
  await app.post(id, question, { call: 'q' });
  expectRefusal(await page.act(page.retryPath()), 429, 'maxTurnsPerMinute');
  expectRefusal(await page.act('cards/q/answer', red), 429, 'maxTurnsPerMinute');

  const hooked = await start({ maxTurnsPerMinute: 1 });
  await hooked.act('messages', { text: 'Hi' });
  await hooked.result(question, { call: 'q' });
  expect((await hooked.act('cards/q/answer', red)).status).toBe(200);
});

test('streams are limited for each conversation, and one that closes makes room', async () => {
  const app = await start({ maxStreams: 2 });
  const [first] = [await app.read(app.token), await app.read(app.token)];
  expectRefusal(await app.request('GET', '/v1/widget/stream', undefined, { key: app.token }), 429, 'maxStreams');
  await app.read((await app.conversation()).token);
  first.close();
  await expect.poll(() => app.streams.size).toBe(2);
  await app.read(app.token);
});

test('held requests are limited for each conversation, and a refused one stores nothing', async () => {
  const app = await start({ maxHeldRequests: 2 });
  const stream = await app.read(app.token);
  const held = ['q', 'r'].map((call) => app.result(question, { call, wait: '60' }));
  await stream.until(2);

  expectRefusal(await app.result(question, { call: 's', wait: '60' }), 429, 'maxHeldRequests');
  expectRefusal(await app.request('GET', `/v1/conversations/${app.id}/answers?wait=60`), 429, 'maxHeldRequests');
  expect((await app.act('cards/s/answer', red)).status).toBe(404);
  for (const call of ['q', 'r']) await app.act(`cards/${call}/answer`, red);
  expect((await Promise.all(held)).map(({ json }) => json.answer.value)).toEqual(['red', 'red']);
  expect((await app.request('GET', `/v1/conversations/${app.id}/answers?wait=60`)).json.answers).toHaveLength(2);
});

test.each([
  ['Content-Length: 100000', ' '],
  ['Transfer-Encoding: chunked', '1\r\n \r\n'],
])('a body that trickles in with %s is cut off, by name', async (header, drop) => {
  const app = await start({ bodyTimeoutMs: 100 });
  const socket = connectSocket(app.port, '127.0.0.1').setEncoding('utf8');
  socket.write(`POST /v1/render HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${KEY}\r\n${header}\r\n\r\n`);
  const trickle = setInterval(() => socket.writable && socket.write(drop), 10);
  onTestFinished(() => clearInterval(trickle));
  let reply = '';
  socket.on('data', (text) => (reply += text)).on('error', () => {});
  await once(socket, 'end');
  expect(reply).toMatch(/^HTTP\/1.1 408.*CUECARD_BODY_TIMEOUT_MS/s);
});

test("one agent's hung webhooks do not hold up another conversation's timeout", async () => {
  const app = await start({
    jobPollMs: 20,
    turnTimeoutMs: 50,
    webhookTimeoutMs: 60_000,
    jobLeaseMs: 60_000,
    shutdownMs: 1,
  });
  app.receiver.respond = () => {};
  for (const { token } of await Promise.all(times(110, () => app.conversation({ agent: 'shop' }))))
    await app.request('POST', '/v1/widget/messages', { text: 'Hi' }, { key: token });
  await app.receiver.until(app.limits.maxWebhookConnections);

  const stream = await app.read(app.token);
  await app.result(undefined, { status: 'pending' });
  await expect.poll(() => stream.cards.at(-1)).toContain('data-state="interrupted"');
});

test("a caller that is still sending reads the refusal, through the example's nginx too", async () => {
  const { url, replicas } = await startCluster('sqlite', MIB);
  for (const via of times(10, (n) => (n % 2 ? url : replicas[0].url)))
    expectRefusal(
      await clientOf(via).request('POST', '/v1/render', ' '.repeat(8 * MIB), { key: API_KEY }),
      413,
      'maxResultBytes',
    );
});
