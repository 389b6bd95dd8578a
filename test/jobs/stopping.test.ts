import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { connect, visit } from '../support/agents.ts';
import { KEY, note, startApp, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';

const colours = toolResponse('choiceList', { options: ['red', 'blue'] });

test.each([{ call: 'c' }, {}])('a wait with %j that is cut gets 503, and its retry the answer', async (names) => {
  const options = { store: join(temporaryFolder(), 'cuecard.db'), waitGraceMs: 1, jobPollMs: 5 };
  const { app, config, endpoint, id, token, page } = await connect(undefined, options);
  const query = { ...names, wait: 60 };
  const subscribe = vi.spyOn(app.conversations, 'subscribe');
  const held = [app.post(id, colours, query), app.request('GET', `/v1/conversations/${id}/answers?wait=60`)];
  await expect.poll(() => subscribe.mock.calls.length).toBe(2);
  await expect.poll(page.questions).toHaveLength(1);
  await app.app.close();
  for (const { status, headers } of await Promise.all(held))
    expect([status, headers.get('Retry-After')]).toEqual([503, '1']);

  const next = await startApp({ config, ...options });
  await (await visit(next.url, token)).answer({ value: 'red' });
  expect((await next.post(id, colours, query)).json.answer.value).toBe('red');
  expect((await visit(next.url, token)).entries()).toHaveLength(1);
  expect(endpoint.requests).toEqual([]);
  expect(await next.store.claimDue(Date.now() + 3_600_000, 1, 10)).toEqual([]);
  // Only the retry takes over the card: the same question can be asked anew.
  expect((await next.post(id, colours, { wait: 0 })).json.answer).toBeNull();
});

test('the client outlasts a restart that takes more than its retries', async () => {
  const fetch = vi.fn(async () => {
    if (fetch.mock.calls.length === 1) return new Response('', { status: 503 });
    if (fetch.mock.calls.length < 10) throw new TypeError('fetch failed');
    return Response.json({ answer: { value: 'red' } });
  });
  const conversation = createClient({ url: 'http://127.0.0.1', apiKey: KEY, retryMs: 1, fetch }).conversation('a');
  expect((await conversation.post(colours, { wait: 60 })).answer.value).toBe('red');
});

async function stopDuringGatewayCall(options) {
  const tool = await startReceiver();
  const called = Promise.withResolvers();
  tool.respond = called.resolve;
  const app = await startApp({
    config: { agents: { shop: { tools: { find: { url: tool.endpoint.url } } } } },
    ...options,
  });
  const reply = app.request('POST', '/v1/agents/shop/tools/find', {});
  const response = await called.promise;
  return { app, reply, response, closed: app.app.close() };
}

test('stopping waits for a gateway call past the time for other requests', async () => {
  const { app, reply, response, closed } = await stopDuringGatewayCall({ shutdownMs: 1 });
  const closeStore = vi.spyOn(app.store, 'close');
  await app.shutdown.withGrace(20, (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve)));
  expect(closeStore).not.toHaveBeenCalled();
  response.end(JSON.stringify(note('Lamp')));
  await closed;
  expect((await reply).json).toEqual(note('Lamp'));
});

test('a gateway call that outlasts its time to finish gets an error that names the setting', async () => {
  const { reply } = await stopDuringGatewayCall({ gatewayShutdownMs: 1 });
  expect(await reply).toMatchObject({ status: 504, text: expect.stringContaining('CUECARD_GATEWAY_SHUTDOWN_MS') });
});
