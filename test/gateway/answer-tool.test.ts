import { sign } from 'retell-sdk';
import { expect, test, vi } from 'vitest';
import { loadAgents } from '../../src/config/agents.ts';
import { StoreUnavailable } from '../../src/store/store.ts';
import { startEndpoint } from '../support/agents.ts';
import { KEY, startApp } from '../support/app.ts';
import { add, grid, replyWith } from '../support/presses.ts';
import { toolResponse } from '../support/responses.ts';

const builtin = 'answer';
const sizes = toolResponse('choiceList', { options: ['Small', 'Large'] });

async function open(options) {
  const tool = await startEndpoint(replyWith({ ok: true }));
  const tools = {
    answer: { builtin },
    vapi_answer: { builtin, protocol: 'vapi' },
    retell_answer: { builtin, protocol: 'retell', secret: 'retell-key' },
    add_to_cart: { url: tool.url, protocol: 'vapi', fromCards: true },
  };
  const app = await startApp({ config: { agents: { shop: { gatewayKey: 'gate', tools }, other: {} } }, ...options });
  const { id, token } = await app.conversation({ agent: 'shop' });
  const call = (name, body, { conversation = id, key = 'gate', method = 'POST', headers } = {}) =>
    app.request(method, `/v1/agents/shop/tools/${name}`, body, {
      key,
      headers: { 'Cuecard-Conversation': conversation, ...headers },
    });
  return { app, tool, id, token, call };
}

test('it takes arguments as models send them, and draws nothing of its own', async () => {
  const { app, id, token, call } = await open();
  const cases = [
    ['answer', { position: '2', label: null, press: '', value: '', action: null, call: '' }],
    ['answer', { position: 0, label: 'large', press: 'null' }],
    ['answer', { value: 'Large' }],
    ['answer?position=2&label=', undefined, { method: 'GET' }],
  ];
  for (const request of cases) {
    await app.post(id, sizes);
    expect((await call(...request)).json.answer, JSON.stringify(request)).toMatchObject({ value: 'Large' });
  }
  const { cards } = await app.read(token);
  expect(cards.filter((html) => !html.includes('data-layout="choiceList"'))).toEqual([]);
});

test('where nothing is picked it answers 200 with the reason', async () => {
  const { app, id, call } = await open({ gatewayStoreMs: 200 });
  const reasonOf = async (...request) => {
    const { status, json } = await call('answer', ...request);
    expect([status, json.answer]).toEqual([200, null]);
    return json.reason;
  };
  expect(await reasonOf({ position: 1 }, { conversation: 'none' })).toContain('no screen');
  expect(await reasonOf({ position: 1 })).toContain('No card');
  await app.post(id, toolResponse('form', { fields: [{ name: 'note', label: 'Note' }] }));
  expect(await reasonOf({})).toContain('Answer it with a "value"');
  await app.post(id, sizes);
  for (const body of [{ label: 'Huge' }, {}, undefined]) expect(await reasonOf(body)).toContain('1. Small; 2. Large');
  expect(await reasonOf('{"position": ')).toContain('JSON');
  expect(await reasonOf([2])).toContain('must be an object');

  vi.spyOn(app.store, 'commit').mockRejectedValueOnce(new StoreUnavailable());
  expect(await reasonOf({ position: 1 })).toContain('not known');
  vi.spyOn(app.store, 'get').mockRejectedValueOnce(new StoreUnavailable());
  expect(await reasonOf({ position: 1 })).toContain('cannot be reached');
  expect((await app.request('GET', `/v1/conversations/${id}/answers`)).json.answers).toEqual([]);
});

test("it cannot reach another agent's conversation, with either key", async () => {
  const { app, call } = await open();
  const { id } = await app.conversation({ agent: 'other' });
  await app.post(id, sizes);
  for (const key of ['gate', KEY]) {
    const { json } = await call('answer', { position: 1 }, { conversation: id, key });
    expect(json).toEqual({ answer: null, reason: expect.stringContaining('no screen') });
  }
  expect((await call('answer', { position: 1 }, { key: 'wrong' })).status).toBe(401);
});

test("a batch of Vapi's may mix it with other tools, at the URL of either, and a retry presses once", async () => {
  const { app, id, tool, call } = await open();
  await app.post(id, grid([add]));
  const toolCallList = [
    { id: 'a', function: { name: 'vapi_answer', arguments: '{"position":"1","press":"add"}' } },
    { id: 'b', function: { name: 'add_to_cart', arguments: { sku: 'direct' } } },
  ];
  const message = { type: 'tool-calls', toolCallList, call: { id: 'v', metadata: { cuecard_conversation: id } } };
  const first = (await call('vapi_answer', { message }, { conversation: '' })).json;
  expect(first.results.map(({ toolCallId, result }) => [toolCallId, JSON.parse(result)])).toMatchObject([
    ['a', { answer: { handled: true, outcome: { status: 'done' } }, item: { name: 'Arc' } }],
    ['b', { ok: true }],
  ]);
  expect((await call('add_to_cart', { message }, { conversation: '' })).json).toEqual(first);
  expect(tool.requests.map(({ body }) => body.sku).sort()).toEqual(['arc', 'direct', 'direct']);
});

test("Retell's call needs its signature", async () => {
  const { app, id, call } = await open();
  await app.post(id, sizes);
  const body = JSON.stringify({
    name: 'pick',
    args: { position: 1 },
    call: { metadata: { cuecard_conversation: id } },
  });
  const signedWith = async (key) => ({ conversation: '', headers: { 'X-Retell-Signature': await sign(body, key) } });
  expect((await call('retell_answer', body, await signedWith('wrong'))).status).toBe(401);
  expect((await call('retell_answer', body, await signedWith('retell-key'))).json.answer.value).toBe('Small');
});

test.each([
  [{ builtin: 'search' }, 'builtin: must be "answer"'],
  [{ builtin, url: 'https://shop.example' }, '"url"'],
  [{ builtin, fromCards: true }, '"fromCards"'],
  [{ builtin, secret: 's' }, 'secret: checks the signature'],
  [{}, 'url: must be an http or https URL'],
])('the config refuses the tool %j', (tool, cause) => {
  expect(() => loadAgents({ agents: { shop: { tools: { tool } } } }, {})).toThrow(cause);
});
