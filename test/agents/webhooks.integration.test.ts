import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, startApp, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';
import { ServerProcess } from '../support/server.ts';

const calendar = toolResponse('datePicker', {});
const pick = { value: '2027-03-10' };
const failWith = (status, headers) => (response) => response.writeHead(status, headers).end();

async function showAndAnswer(server, { id, token }, call) {
  await server.post(id, calendar, { call });
  const reply = await clientOf(server.url).request('POST', `/v1/widget/cards/${call}/answer`, pick, { key: token });
  expect(reply.status).toBe(200);
  return reply.json.answer;
}

async function start(options = {}, endpoint = {}) {
  const receiver = await startReceiver();
  const config = { agents: { desk: { endpoint: { ...receiver.endpoint, ...endpoint } } } };
  const app = await startApp({ config, jobPollMs: 5, webhookRetryMs: 5, ...options });
  const conversation = await app.conversation({ agent: 'desk' });
  return {
    app,
    receiver,
    ...conversation,
    answer: (call) => showAndAnswer(app, conversation, call),
    calls: () => receiver.events().map(({ answer }) => answer.call),
    counted: (outcome, count) =>
      expect
        .poll(async () => (await app.request('GET', '/metrics')).text)
        .toContain(`cuecard_webhooks_total{outcome="${outcome}"} ${count}\n`),
  };
}

test("an answer is posted signed, with the endpoint's headers and body", async () => {
  const extras = { headers: { 'X-Shop': 'north' }, body: { shop: 7, type: 'ignored' } };
  const { receiver, id, answer, counted } = await start({}, extras);
  const given = await answer('c');
  await counted('delivered', 1);
  expect(receiver.events()).toEqual([
    { shop: 7, type: 'answer', id: given.id, conversation: id, turn: expect.any(String), answer: given },
  ]);
  const [{ body, headers }] = receiver.attempts;
  expect(headers).toMatchObject({ 'x-shop': 'north', 'webhook-id': given.id, 'content-type': 'application/json' });
  expect(() => new Webhook(btoa('another secret')).verify(body, headers)).toThrow();
});

test('a failure is retried unchanged, after a delay that doubles', async () => {
  const { receiver, answer, counted } = await start({ webhookRetryMs: 20 });
  receiver.respond = (response) => response.writeHead(receiver.attempts.length < 5 ? 500 : 200).end();
  await answer('c');
  await counted('delivered', 1);
  await counted('retried', 4);
  const { attempts } = receiver;
  expect(new Set(attempts.map(({ body }) => body)).size).toBe(1);
  for (const [index, { at }] of attempts.slice(1).entries())
    expect(at - attempts[index].at).toBeGreaterThanOrEqual(0.75 * 20 * 2 ** index - 1);
});

test('a receiver that hangs is timed out and retried', async () => {
  const { receiver, answer, counted } = await start({ webhookTimeoutMs: 200 });
  receiver.respond = (response) => receiver.attempts.length > 1 && response.end();
  await answer('c');
  await counted('delivered', 1);
  expect(receiver.attempts.length).toBeGreaterThan(1);
});

test("a conversation's webhooks keep their order, and hold up no other conversation", async () => {
  const { app, receiver, id, answer, calls, counted } = await start();
  receiver.respond = (response, { body }) => response.writeHead(body.includes(id) ? 503 : 200).end();
  for (const call of ['c', 'a', 'b']) await answer(call);
  await showAndAnswer(app, await app.conversation({ agent: 'desk' }), 'elsewhere');
  await counted('delivered', 1);
  receiver.respond = (response) => response.end();
  await counted('delivered', 4);
  expect(calls().join(' ').replace('elsewhere ', '')).toMatch(/^(c )+a b$/);
});

test('giving up is logged and counted, and the next one is sent', async () => {
  const { app, receiver, id, answer, counted } = await start({ webhookGiveUpMs: 100 });
  receiver.respond = (response, { body }) => response.writeHead(body.includes('"lost"') ? 500 : 200).end();
  const lost = await answer('lost');
  await answer('next');
  await counted('abandoned', 1);
  await counted('delivered', 1);
  expect(app.logs.filter((line) => line.includes('Gave up')).map((line) => JSON.parse(line))).toMatchObject([
    { level: 50, conversation: id, webhook: lost.id, failure: 'status 500' },
  ]);
  expect(app.logs.join()).not.toContain(receiver.endpoint.secret);
  expect((await app.request('GET', `/v1/conversations/${id}/answers`)).json.answers).toContainEqual(lost);
});

test.each([302, 307])('a %i redirect is a failure, and is not followed', async (status) => {
  const { receiver, answer, counted } = await start({ webhookGiveUpMs: 30 });
  receiver.respond = failWith(status, { Location: '/moved' });
  await answer('c');
  await counted('abandoned', 1);
  expect(new Set(receiver.attempts.map(({ path }) => path))).toEqual(new Set(['/hook']));
});

test("the pipeline's own answer is not sent to the endpoint", async () => {
  const { app, id, answer, calls, counted } = await start();
  await app.post(id, calendar, { call: 'spoken' });
  expect((await app.request('POST', `/v1/conversations/${id}/calls/spoken/answer`, pick)).status).toBe(200);
  await answer('clicked');
  await counted('delivered', 1);
  expect(calls()).toEqual(['clicked']);
});

test('expiry waits for delivery', async () => {
  const { app, receiver, id, answer, counted } = await start({ conversationTtlMs: 700 });
  const statusOf = async (id) => (await app.request('GET', `/v1/conversations/${id}/answers`)).status;
  const held = [];
  receiver.respond = (response) => held.push(response);
  await answer('c');
  await receiver.until(1);
  const younger = await app.conversation();
  await expect.poll(() => statusOf(younger.id)).toBe(404);
  expect(await statusOf(id)).toBe(200);
  held[0].end();
  await counted('delivered', 1);
  await expect.poll(() => statusOf(id)).toBe(404);
});

test('with the receiver down and the server killed after the answer, the webhook still arrives', async () => {
  const receiver = await startReceiver();
  await receiver.stop();
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { desk: { endpoint: receiver.endpoint } } }));
  const server = new ServerProcess({
    CUECARD_CONFIG: config,
    CUECARD_JOB_POLL_MS: '10',
    CUECARD_JOB_LEASE_MS: '1000',
    CUECARD_WEBHOOK_RETRY_MS: '20',
  });
  onTestFinished(() => server.close());
  await server.start();
  const answer = await showAndAnswer(server, await server.conversation({ agent: 'desk' }), 'c');
  expect(await server.kill('SIGKILL')).toBe('SIGKILL');
  await receiver.start();
  await server.start();
  await receiver.until(1);
  expect(receiver.events()[0]).toMatchObject({ type: 'answer', id: answer.id, answer });
});
