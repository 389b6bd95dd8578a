import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectShopAgent } from '../../src/demo/shop/agent.ts';
import { sse } from '../support/agents.ts';
import { KEY, note, startApp, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';

const ANYONE = 'anyone';
const PIPELINE = ['API key'];
const PLATFORM = ['API key', 'gateway key'];
/** Another conversation's token passes, and reaches only that other conversation. */
const VISITOR = ['token', "another's token"];
/** The inspector takes its cookie alone, which test/inspector tries. */
const SIGNED_IN = [];

/** Who gets past each route's check. A route that is not listed here fails the test. */
const ACCESS = {
  'POST /v1/conversations': PIPELINE,
  'GET /v1/conversations': PIPELINE,
  'GET /v1/conversations/:id/transcript': PIPELINE,
  'DELETE /v1/conversations/:id': PIPELINE,
  'POST /v1/conversations/:id/results': PIPELINE,
  'POST /v1/conversations/:id/turns/:turn/finish': PIPELINE,
  'POST /v1/conversations/:id/messages': PIPELINE,
  'POST /v1/conversations/:id/streams/:protocol': PIPELINE,
  'GET /v1/conversations/:id/answers': PIPELINE,
  'POST /v1/conversations/:id/calls/:call/answer': PIPELINE,
  'POST /v1/render': PIPELINE,
  'GET /metrics': PIPELINE,
  'GET /inspector': SIGNED_IN,
  'GET /inspector/conversations/:id': SIGNED_IN,
  'GET /inspector/conversations/:id/changes': SIGNED_IN,
  'GET /inspector/conversations/:id/entries/:entry': SIGNED_IN,
  'GET /inspector/conversations/:id/entries/:entry/mapping': SIGNED_IN,
  'POST /inspector/conversations/:id/entries/:entry/mapping': SIGNED_IN,
  // It takes the key from its form, and from no header.
  'POST /inspector/sign-in': [],
  'POST /inspector/sign-out': ANYONE,
  ...Object.fromEntries(
    'GET HEAD POST PUT PATCH DELETE OPTIONS'
      .split(' ')
      .map((method) => [`${method} /v1/agents/:agent/tools/:tool/*`, PLATFORM]),
  ),
  'GET /v1/widget/stream': VISITOR,
  'POST /v1/widget/stream': VISITOR,
  'GET /v1/widget/history': VISITOR,
  'GET /v1/widget/cards/:call': VISITOR,
  'GET /v1/widget/cards/:call/download': VISITOR,
  'POST /v1/widget/cards/:call/answer': VISITOR,
  'POST /v1/widget/cards/:call/press': VISITOR,
  'POST /v1/widget/presses/:press': VISITOR,
  'POST /v1/widget/messages': VISITOR,
  'POST /v1/widget/turns/:turn/stop': VISITOR,
  'POST /v1/widget/turns/:turn/retry': VISITOR,
  'POST /v1/widget/conversations': ANYONE,
  'GET /v1/widget/agent': ANYONE,
  'POST /v1/widget/greeting': ANYONE,
  'GET /v1/widget/strings': ANYONE,
  'OPTIONS /v1/widget/*': ANYONE,
  'ALL /v1/*': ANYONE,
  'GET /agents/:agent': ANYONE,
  'GET /static/:file{.+}': ANYONE,
  'GET /healthz': ANYONE,
  'GET /readyz': ANYONE,
  'GET /openapi.json': ANYONE,
  'GET /': ANYONE,
  'POST /demo/results': ANYONE,
  'POST /demo/curl': ANYONE,
  'POST /demo/clear': ANYONE,
  'GET /mapping': ANYONE,
  'POST /mapping': ANYONE,
  'GET /gallery': ANYONE,
  'GET /gallery/:example': ANYONE,
  'POST /gallery/:example/answer': ANYONE,
  'GET /gallery/:example/press': ANYONE,
  'GET /gallery/:example/download': ANYONE,
  'GET /shop': ANYONE,
  'POST /shop/conversations': ANYONE,
  'POST /shop/chat': ANYONE,
  'GET /shop/api/:path{.+}': ANYONE,
  'POST /shop/api/:path{.+}': ANYONE,
  'DELETE /shop/api/:path{.+}': ANYONE,
};

const PRIVATE = 'Private question';
const ANY_BODY = { action: 'submit', value: 'red', role: 'user', text: 'Hi', ...note('Intruder') };
const PRESS_BODIES = {
  'POST /v1/widget/cards/:call/press': { id: 'another', button: '0.0.0' },
  'POST /v1/widget/presses/:press': { status: 'done' },
};

/** A conversation with an open question, a busy button and a running turn, on a server whose keys have since been rotated. */
async function start() {
  const receiver = await startReceiver();
  const store = join(temporaryFolder(), 'cuecard.db');
  const agent = (gatewayKey) => ({
    origins: ['*'],
    gatewayKey,
    endpoint: receiver.endpoint,
    tools: { find: { url: receiver.endpoint.url } },
  });
  const open = (apiKey, shop) =>
    startApp({
      store,
      apiKey,
      demo: true,
      inspector: true,
      maxWrongKeysPerMinute: 20,
      config: { agents: { shop: agent(shop), bank: agent('bank-key') } },
    });
  const before = await open([KEY, 'old-key'], 'shop-key,old-shop-key');
  expect((await before.request('GET', '/metrics', undefined, { key: 'old-key' })).status).toBe(200);
  const [own, other, erased] = await Promise.all([1, 2, 3].map(() => before.conversation({ agent: 'shop' })));
  await before.stop();

  const app = await open(KEY, 'shop-key');
  connectShopAgent(app.agents, `${app.url}/`);
  await app.request('DELETE', `/v1/conversations/${erased.id}`);
  await app.conversation({ id: erased.id });
  const actions = [{ label: 'Save', page: 'save', value: PRIVATE }];
  await app.post(own.id, toolResponse('choiceList', { prompt: PRIVATE, options: ['red'] }, { actions }), { call: 'q' });
  const press = await app.request('POST', '/v1/widget/cards/q/press', { id: 'p', button: '0.0.0' }, { key: own.token });
  expect(press.text).toContain(PRIVATE);
  await app.request('POST', '/v1/widget/messages', { text: PRIVATE }, { key: own.token });
  await expect.poll(() => app.metrics.registry.metrics()).toContain('outcome="delivered"} 1');
  const credentials = {
    nothing: '',
    "the conversation's id": own.id,
    "an erased conversation's token": erased.token,
    "a token with another's secret": `${own.token.split('.')[0]}.${other.token.split('.')[1]}`,
    'a rotated-out key': 'old-key',
    'a rotated-out gateway key': 'old-shop-key',
    "another agent's gateway key": 'bank-key',
    "another's token": other.token,
    'gateway key': 'shop-key',
    token: own.token,
    'API key': KEY,
  };
  const values = {
    id: own.id,
    call: 'q',
    press: 'p',
    turn: receiver.events()[0].turn,
    agent: 'shop',
    tool: 'find',
    protocol: 'ai-sdk',
    file: 'widget.js',
    example: 'a',
  };
  const queued = async () => (await app.conversations.read(own.id, ['outbox:']))?.get('outbox')?.record.queue ?? [];
  return { app, credentials, values, queued, stored: () => app.store.read(own.id, 0) };
}

async function attempt({ app, values }, route, key) {
  const [method, pattern] = route.replace('ALL', 'GET').split(' ');
  const path = pattern.replace(/:(\w+)(\{.*\})?/g, (_, name) => values[name]).replace('*', 'more');
  const response = await fetch(`${app.url + path}?agent=shop&conversation=${values.id}`, {
    method,
    redirect: 'manual',
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body: /^(GET|HEAD)$/.test(method)
      ? undefined
      : path.includes('/streams/')
        ? sse({ type: 'finish' })
        : JSON.stringify(PRESS_BODIES[route] ?? ANY_BODY),
  });
  let text = '';
  for await (const chunk of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk;
    if (text.includes('event: ready')) break;
  }
  return { status: response.status, text };
}

test('every route is listed', async () => {
  const { app } = await startApp({ demo: true, inspector: true });
  expect(app.routes.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(Object.keys(ACCESS).sort());
});

test.each(Object.entries(ACCESS))('%s opens to %s', async (route, allowed) => {
  const world = await start();
  const before = await world.stored();
  for (const [name, key] of Object.entries(world.credentials)) {
    const { status, text } = await attempt(world, route, key);
    const passes = allowed === ANYONE || allowed.includes(name);
    expect(status === 401, `${name} got ${status}`).toBe(!passes);
    expect(status, name).toBeLessThan(500);
    // Only a rightful holder may see or change the conversation.
    if (passes && allowed !== ANYONE && name !== "another's token") {
      // What it sent to the agent is delivered in the background, which writes too.
      await expect.poll(world.queued).toEqual([]);
      before.head = (await world.stored())?.head;
      continue;
    }
    expect(text, name).not.toContain(PRIVATE);
    expect((await world.stored())?.head, name).toEqual(before.head);
  }
});
