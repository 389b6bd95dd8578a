import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { sse } from '../support/agents.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';

describe('a writer whose conversation is erased, and its id given to another visitor', () => {
  const choices = toolResponse('choiceList', { options: ['tea'] });
  const slowPost = (app, path, key) =>
    request(app.url + path, { method: 'POST', headers: { Authorization: `Bearer ${key}` } });
  async function replace(app) {
    await app.request('DELETE', '/v1/conversations/desk');
    return app.conversation({ id: 'desk' });
  }

  test('draws no more of its pushed stream', async () => {
    const app = await startApp();
    const first = await app.read((await app.conversation({ id: 'desk' })).token);
    const push = slowPost(app, '/v1/conversations/desk/streams/ai-sdk', KEY);
    push.write(sse({ type: 'tool-input-available', toolCallId: 'a', toolName: 'find' }));
    await first.until(1);
    const { token } = await replace(app);
    push.end(sse({ type: 'tool-output-available', toolCallId: 'a', output: note('Private') }, { type: 'finish' }));
    expect((await once(push, 'response'))[0].statusCode).toBe(404);
    expect((await app.read(token)).cards).toEqual([]);
  });

  test("cannot answer the new visitor's card", async () => {
    const app = await startApp();
    const { token } = await app.conversation({ id: 'desk' });
    const reads = vi.spyOn(app.store, 'get');
    const answer = slowPost(app, '/v1/widget/cards/c/answer', token);
    answer.write('{"value":');
    await expect.poll(() => reads.mock.calls.length).toBe(1);
    await replace(app);
    await app.post('desk', choices, { call: 'c' });
    answer.end('"tea"}');
    expect((await once(answer, 'response'))[0].statusCode).toBe(404);
  });
});

describe("a gateway tool that has a service's credentials", () => {
  async function start(identity, options) {
    const tool = await startReceiver();
    tool.respond = (response, { headers }) => response.end(JSON.stringify(note(`Orders of ${headers.authorization}`)));
    const orders = { url: tool.endpoint.url, headers: { Authorization: 'service' }, identity };
    const app = await startApp({ config: { agents: { shop: { shareOutput: false, tools: { orders } } } }, ...options });
    const call = (id) => app.request('GET', `/v1/agents/shop/tools/orders?conversation=${id}`);
    /** Calls the tool while the store answers no read. */
    async function callWhileSlow(id) {
      const stall = Promise.withResolvers();
      const get = app.store.get.bind(app.store);
      vi.spyOn(app.store, 'get').mockImplementationOnce((...args) => stall.promise.then(() => get(...args)));
      const reply = await call(id);
      stall.resolve();
      await app.shutdown.idle();
      return reply;
    }
    return { app, tool, call, callWhileSlow };
  }

  test.each([
    [{ Authorization: 'visitor' }, 0],
    [undefined, 1],
  ])('with a slow store and the headers %j, has %i cards drawn', async (headers, count) => {
    const { app, callWhileSlow } = await start(undefined, { gatewayStoreMs: 10 });
    const { id, token } = await app.conversation({ agent: 'shop', headers });
    expect((await callWhileSlow(id)).text).toContain('Orders of service');
    expect((await app.read(token)).cards).toHaveLength(count);
  });

  test('and needs an identity is not called while the store is slow', async () => {
    const { app, tool, callWhileSlow } = await start('required', { gatewayStoreMs: 10 });
    const { id } = await app.conversation({ agent: 'shop', headers: { Authorization: 'visitor' } });
    expect(await callWhileSlow(id)).toMatchObject({
      status: 503,
      json: { error: expect.stringContaining('identity') },
    });
    expect(tool.attempts).toEqual([]);
  });

  test.each([
    ['required', undefined, 'names no conversation that has'],
    ['required', { Authorization: ' ' }, 'names no conversation that has'],
    [['Authorization', 'X-Shop'], { 'x-shop': '1' }, 'lack Authorization.'],
  ])('and the identity %j is not called with %j', async (identity, headers, cause) => {
    const { app, tool, call } = await start(identity);
    const { id } = await app.conversation({ agent: 'shop', headers });
    expect(await call(id)).toMatchObject({ status: 403, json: { error: expect.stringContaining(cause) } });
    expect((await call('unknown')).status).toBe(403);
    expect(tool.attempts).toEqual([]);
    await app.conversation({ id, headers: { authorization: 'visitor', 'x-shop': '1' } });
    expect((await call(id)).text).toContain('Orders of visitor');
  });
});

test('the start warns of each agent that has tools and says nothing of sharing their output', async () => {
  const tools = { find: { url: 'http://127.0.0.1/find' } };
  const agents = {
    careless: { tools },
    open: { tools, shareOutput: true },
    shut: { tools, shareOutput: false },
    bare: {},
  };
  const { logs } = await startApp({ config: { agents } });
  expect(logs.filter((line) => line.includes('shareOutput')).map((line) => JSON.parse(line).agent)).toEqual([
    'careless',
  ]);
});

describe('a card that its layout cannot draw', () => {
  const broken = join(import.meta.dirname, '../support/throwing-layouts');
  const misfits = [
    ['a summary that does not fit', 'summary', { items: 'SECRET', note: 'SECRET' }],
    ['a form that does not fit', 'form', { fields: 7, note: 'SECRET' }],
    ['a mistyped toolType', 'prodcutList', { products: [], note: 'SECRET' }],
    ['a layout that throws', 'throwing', { note: 'SECRET' }],
  ];

  test.each(misfits)('is a neutral notice where output is withheld: %s', async (_, toolType, uiData) => {
    const app = await startApp({ layouts: broken });
    const { id, token } = await app.conversation({ shareOutput: ['other'] });
    await app.post(id, toolResponse(toolType, uiData), { call: 'c', tool: 'find' });
    const stream = await app.read(token);
    const again = await app.request('GET', '/v1/widget/cards/c', undefined, { key: token });
    for (const html of [stream.raw, again.text]) {
      expect(html).toContain('This could not be loaded');
      expect(html).not.toContain('SECRET');
    }
  });

  test.each(misfits)('is the generic view where output is shared: %s', async (_, toolType, uiData) => {
    const app = await startApp({ layouts: broken });
    const { id, token } = await app.conversation({ shareOutput: ['find'] });
    await app.post(id, toolResponse(toolType, uiData), { tool: 'find' });
    expect((await app.read(token)).raw).toContain('SECRET');
  });
});
