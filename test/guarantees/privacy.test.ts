import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startRedis } from '../store/redis-rig.ts';
import { connect, sse } from '../support/agents.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { layouts } from '../support/cards.ts';
import { add, cart, grid, openShop, replyWith } from '../support/presses.ts';
import { toolResponse } from '../support/responses.ts';

const SECRET = 'ZqSecretZq';
const examples = [...layouts.byName.values()].flatMap((layout) => layout.examples.map(({ response }) => response));

/** All that a browser can get hold of, after every kind of result has carried the secret beside its card. */
async function seenByBrowser(shareOutput) {
  const output = { secret: SECRET, ...toolResponse('productList', { products: 'no list' }) };
  const events = ['a', 'b'].map((toolCallId) => ({
    type: 'tool-input-available',
    toolCallId,
    toolName: 'own',
    input: { SECRET },
  }));
  const reply = sse(
    ...events,
    { type: 'tool-output-available', toolCallId: 'a', output },
    { type: 'tool-output-error', toolCallId: 'b', errorText: SECRET },
    { type: 'error', errorText: SECRET },
  );
  const { app, id, token, page } = await connect((response) => response.end(reply), { conversation: { shareOutput } });
  const query = { renderers: 'own', reports: '0', styles: '1', shareOutput: 'true' };
  const live = await app.read(token, { query });
  await page.say('Hi');
  const calls = examples.map((_, index) => `c${index}`);
  for (const [index, call] of calls.entries()) {
    const { client_side_data: card } = examples[index];
    const response = { response: SECRET, client_side_data: { ...card, internal: SECRET } };
    for (const status of ['partial', 'success']) await app.post(id, response, { tool: 'own', call, status });
  }
  await app.post(id, { error: SECRET }, { tool: 'own', call: 'failed', status: 'error' });
  await app.post(id, { secret: SECRET }, { tool: 'own', call: 'bare' });

  const replies = [];
  for (const call of [...calls, 'failed', 'bare']) {
    replies.push(await app.request('GET', `/v1/widget/cards/${call}?q=Zq&sort=1&page=2`, undefined, { key: token }));
    for (const action of ['submit', 'cancel', 'cancel'])
      replies.push(await page.act(`cards/${call}/answer`, { action, value: {} }));
  }
  await app.post(id, note('The end'));
  await expect.poll(() => live.raw).toContain('The end');
  const replayed = await app.read(token, { query });
  const all = [live.raw, replayed.raw, ...replies.map(({ text, headers }) => text + [...headers])].join();
  const vCards = [...all.matchAll(/data-vcard="([^"]*)/g)].map(([, encoded]) => decodeURIComponent(encoded));
  expect(vCards.join()).toContain('BEGIN:VCARD');
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 404, 409, 422, 429]));
  expect(app.logs.join()).not.toContain(SECRET);
  return all + vCards.join();
}

test.each([[false], [['another']]])(
  'with shareOutput %j, output is in no stream, fragment, vCard or error',
  async (setting) => {
    expect((await seenByBrowser(setting)).includes(SECRET)).toBe(false);
  },
);

test('the same search finds output that is shared', async () => {
  expect((await seenByBrowser(true)).includes(SECRET)).toBe(true);
});

test.each([
  [undefined, false],
  [false, false],
  [['find'], false],
  [['add_to_cart'], true],
])("with shareOutput %j, that a browser sees a press's reply is %s", async (shareOutput, isSeen) => {
  const { app, token, tool, page, show, press, answers, feed } = await openShop(undefined, {
    conversation: { shareOutput, headers: { Cookie: 'ZqCookieZq' } },
  });
  const query = { renderers: 'add_to_cart', reports: '0', sender: 'tab' };
  const live = await app.read(token, { query });
  await show('a', grid([add]));
  const replies = [];
  const responses = [replyWith({ ...cart('Cart'), secret: SECRET }), replyWith({ error: SECRET }, 500)];
  for (const [index, respond] of responses.entries()) {
    tool.respond = respond;
    const send = () => page.act('cards/a/press?sender=tab', { id: `p${index}`, button: '0.1.0' });
    replies.push(await send());
    await answers(index + 1);
    replies.push(await send(), await page.act(`presses/p${index}`, { status: 'busy' }), await press('a', 'none'));
  }
  await show('b', note('The end'));
  await expect.poll(() => live.raw).toContain('The end');
  const all = [live.raw, (await app.read(token, { query })).raw, ...replies.map(({ text }) => text)].join();
  expect(all.includes(SECRET)).toBe(isSeen);
  expect(all + app.logs.join()).not.toContain('ZqCookieZq');
  expect(app.logs.join()).not.toContain(SECRET);
  expect(await feed()).toMatchObject([{ outcome: { reply: { secret: SECRET } } }, { outcome: { status: 'failed' } }]);
});

test('output stays private once its agent has left the config', async () => {
  const store = join(temporaryFolder(), 'cuecard.db');
  const before = await startApp({ store, config: { agents: { bank: { shareOutput: false } } } });
  const { id, token } = await before.conversation({ agent: 'bank' });
  await before.post(id, { ...note('Balance'), secret: SECRET }, { tool: 'own' });
  await before.stop();

  const after = await startApp({ store });
  const { raw } = await after.read(token, { query: { renderers: 'own', reports: '0' } });
  expect(raw).toContain('Balance');
  expect(raw).not.toContain(SECRET);
});

test.each([
  [{}, false],
  [{ shareOutput: ['own'] }, ['another']],
  [{ shareOutput: false }, true],
])('a conversation that began with %j refuses shareOutput %j', async (settings, shareOutput) => {
  const app = await startApp();
  const { id } = await app.conversation(settings);
  expect(await app.conversation({ id, shareOutput })).toMatchObject({ status: 409, errors: [{ path: 'shareOutput' }] });
});

test.each([
  [{ protocol: 'ai-sdk' }, 'A turn failed'],
  [{ protocol: 'webhook', secret: `whsec_${btoa('signs the webhooks of this test')}` }, 'Gave up on a webhook'],
])("a failing $protocol endpoint logs none of the visitor's headers", async (settings, lastLine) => {
  const { app, endpoint, page } = await connect((response) => response.writeHead(500).end(), {
    endpoint: settings,
    conversation: { headers: { Cookie: SECRET } },
    webhookRetryMs: 10,
    webhookGiveUpMs: 300,
    jobPollMs: 10,
  });
  await page.send('Hi');
  await expect.poll(() => app.logs.join()).toContain(lastLine);
  expect(endpoint.requests[0].headers.cookie).toBe(SECRET);
  expect(app.logs.join() + page.stream.raw).not.toContain(SECRET);
});

const ENGINES = {
  async sqlite() {
    const folder = temporaryFolder();
    const contents = () => readdirSync(folder).map((file) => readFileSync(join(folder, file), 'latin1'));
    return { store: join(folder, 'cuecard.db'), contents };
  },
  async redis() {
    const redis = await startRedis();
    const READ = { string: ['GET'], hash: ['HGETALL'], set: ['SMEMBERS'], zset: ['ZRANGE', '0', '-1'] };
    const read = async (key) => {
      const [command, ...rest] = READ[await redis.send('TYPE', key)] ?? READ.string;
      return `${key} ${await redis.send(command, key, ...rest)}`;
    };
    return { store: redis.url, contents: async () => Promise.all((await redis.send('KEYS', '*')).map(read)) };
  },
};

test.each(Object.keys(ENGINES))('erasure leaves nothing readable in %s, and spares its neighbour', async (engine) => {
  const { store, contents } = await ENGINES[engine]();
  const { app, id, page } = await connect((response) => response.end(sse({ type: 'finish' })), {
    store,
    conversation: { headers: { Cookie: SECRET }, baseUrl: `https://shop.example/${SECRET}` },
  });
  await app.post((await app.conversation()).id, note('Neighbour'));
  await app.post(id, note(SECRET.repeat(2000)), { call: 'big', status: 'partial', turn: SECRET });
  await app.post(id, toolResponse('choiceList', { options: [SECRET] }), { call: SECRET });
  await page.turn(() => page.answer({ action: 'submit', value: SECRET }, SECRET));
  await page.say(SECRET);
  await app.post(id, cart(SECRET, [{ label: 'Save', page: 'save', value: SECRET }]), { call: 'cart' });
  await page.act('cards/cart/press', { id: SECRET, button: '0.0.0' });
  expect((await page.act(`presses/${SECRET}`, { status: 'done', reply: SECRET })).status).toBe(200);
  const holds = async (text) => (await contents()).join().includes(text);
  expect([await holds(SECRET), await holds(id)]).toEqual([true, true]);

  await app.request('DELETE', `/v1/conversations/${id}`);
  expect([await holds(SECRET), await holds(id), await holds('Neighbour')]).toEqual([false, false, true]);
});
