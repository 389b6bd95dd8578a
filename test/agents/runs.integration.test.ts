import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, says, sse, startEndpoint, visit } from '../support/agents.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { RedisServer } from '../support/redis.ts';
import { toolResponse } from '../support/responses.ts';
import { ServerProcess } from '../support/server.ts';

const whole = (text) => sse(...says(text), { type: 'finish' });
const replies = (response) => response.end(whole('Hello'));
const called = (toolCallId) => ({ type: 'tool-input-available', toolCallId, toolName: 'find', input: {} });
const returned = (toolCallId) => ({ type: 'tool-output-available', toolCallId, output: note('Lamp') });
/** A card, half a sentence and a call that is still running. */
const BEGINNING = sse(called('a'), returned('a'), ...says('So far').slice(0, -1), called('b'));
const begins = (response) => response.write(BEGINNING);
const ARRIVED = ['user: Hi', 'searchResults success', 'assistant: So far'];
const UNDER_WAY = [...ARRIVED, 'notice pending'];
const linesOf = ({ body }) => body.messages.map(({ parts }) => parts.find(({ text }) => text).text);
const hungUp = ({ response }) => expect.poll(() => response.destroyed).toBe(true);

/** Only the conversation's expiry is still scheduled, and no run is counted as in progress. */
async function expectNothingLeft({ shutdown, store, limits }, jobs = ['expire']) {
  await shutdown.idle();
  const due = await store.claimDue(Date.now() + 2 * limits.conversationTtlMs, 1, 10);
  expect(due.map(({ name }) => name)).toEqual(jobs);
}

describe('an endpoint that fails', () => {
  const failures = [
    ['is down', undefined, [], 'ECONNREFUSED'],
    ['answers 500', (response) => response.writeHead(500).end('private'), [], 'status 500'],
    ['redirects', (response) => response.writeHead(307, { Location: '/elsewhere' }).end(), [], 'status 307'],
    ['sends a page', (response) => response.end('<html>private</html>'), [], 'not an event stream'],
    ['never answers', () => {}, [], 'stalled', { turnTimeoutMs: 300 }],
    ['stalls', begins, ARRIVED.slice(1), 'stalled', { turnTimeoutMs: 1000 }],
    ['ends early', (response) => response.end(`${BEGINNING}data: {"ty`), ARRIVED.slice(1), 'broke off'],
    ['breaks off', (response) => response.write(BEGINNING, () => response.socket.end()), ARRIVED.slice(1), 'SOCKET'],
    ['sends broken JSON', (response) => response.end(`${BEGINNING}data: {private\n\n`), ARRIVED.slice(1), 'not JSON'],
    ['never stops', (response) => response.write(': '.repeat(5000)), [], 'MAX_REPLY_BYTES', { maxReplyBytes: 5000 }],
  ];
  test.each(failures)('because it %s leaves what arrived, a notice and a retry', async (...row) => {
    const [, respond, arrived, cause, limits] = row;
    const { app, page, endpoint } = await connect(respond, limits);
    if (!respond) await endpoint.stop();
    expect((await page.say('Hi')).speech.text).toBe('The assistant could not answer');
    expect(page.shown()).toEqual(['user: Hi', ...arrived, 'notice failed']);
    expect(page.reports()).toHaveLength(arrived.length ? 1 : 0);
    expect(app.logs.find((line) => line.includes('A turn failed'))).toContain(cause);
    expect(app.logs.join() + page.stream.raw).not.toContain('private');
    expect(endpoint.requests).toHaveLength(respond ? 1 : 0);

    if (!respond) await endpoint.start();
    endpoint.respond = replies;
    const retry = page.retryPath();
    await page.turn(() => Promise.all([page.act(retry), page.act(retry)]));
    expect(page.shown()).toEqual(['user: Hi', 'assistant: Hello']);
    expect(page.begun()).toHaveLength(2);
    expect(linesOf(endpoint.requests.at(-1))).toEqual(['Hi']);
    await expectNothingLeft(app);
  });

  test('offers no retry once the visitor has moved on', async () => {
    const { page, endpoint } = await connect((response) => response.writeHead(500).end());
    await page.say('Hi');
    const retry = page.retryPath();
    endpoint.respond = replies;
    await page.say('Anyone?');
    expect(page.retryPath()).toBeUndefined();
    await page.act(retry);
    await page.say('Bye');
    expect(linesOf(endpoint.requests[2])).toEqual(['Hi', 'Anyone?', 'Hello', 'Bye']);
  });
});

describe("a visitor's input", () => {
  test('queues in mid-turn, goes in order, and goes once if it is sent twice', async () => {
    const { app, page, endpoint } = await connect(undefined);
    for (const text of ['One', 'Two', 'Two', 'Three']) await page.send(text, text);
    for (const number of [1, 2, 3]) {
      const { response } = await endpoint.request(number);
      expect(endpoint.requests).toHaveLength(number);
      response.end(whole(`Reply ${number}`));
      await page.ended(number);
    }
    expect(linesOf(endpoint.requests[2])).toEqual(['One', 'Reply 1', 'Two', 'Reply 2', 'Three']);
    await expectNothingLeft(app);
  });

  test('is refused by name if it is empty, too long, or has nowhere to go', async () => {
    const { app, page } = await connect(replies, { maxInputBytes: 50 });
    expect((await page.act('messages', { text: ' ' })).json.errors[0].path).toBe('text');
    expect((await page.act('messages', { text: 'a'.repeat(50) })).json.detail).toContain('MAX_INPUT_BYTES');
    const alone = await visit(app.url, (await app.conversation()).token);
    expect(alone.stream.named('hello')[0].connected).toBe(false);
    expect((await alone.act('messages', { text: 'Hi' })).status).toBe(409);
    expect([page.shown(), alone.shown()]).toEqual([[], []]);
  });

  test('stops a turn, which hangs up on the endpoint, but not a turn that the pipeline began', async () => {
    const { app, id, page, endpoint } = await connect(begins);
    await page.send('Hi');
    await page.shows(UNDER_WAY);
    expect((await page.turn(() => page.act(`turns/${page.begun()[0]}/stop`))).speech).toBeUndefined();
    await hungUp(endpoint.requests[0]);
    expect(page.shown()).toEqual([...ARRIVED, 'notice stopped']);
    expect(page.reports()).toHaveLength(1);
    endpoint.respond = replies;
    await page.say('Next');
    expect(endpoint.requests[1].body.messages[1].parts.at(-1).state).toBe('output-error');
    await expectNothingLeft(app);
    await app.post(id, note('Theirs'), { turn: 'theirs' });
    expect((await page.act('turns/theirs/stop')).status).toBe(404);
  });

  test('reaches a webhook, whose posted reply ends the turn', async () => {
    const receiver = await startReceiver();
    const { app, id, page } = await connect(undefined, {
      endpoint: receiver.endpoint,
      conversation: { headers: { Cookie: 'session=1' } },
    });
    await page.send('Hi');
    await receiver.until(1);
    const [turn] = page.begun();
    expect(receiver.events()).toEqual([
      { type: 'message', id: expect.any(String), conversation: id, turn, text: 'Hi' },
    ]);
    expect(receiver.attempts[0].headers.cookie).toBe('session=1');
    await app.post(id, note('Lamp'), { turn });
    await app.request('POST', `/v1/conversations/${id}/messages`, { role: 'assistant', text: 'So far', turn });
    await app.request('POST', `/v1/conversations/${id}/turns/${turn}/finish`);
    expect((await page.ended(1)).speech.text).toBe('So far');
    expect(page.shown()).toEqual(ARRIVED);
    expect(page.reports()).toHaveLength(1);
    await expectNothingLeft(app);
  });
});

test("a conversation's headers reach the endpoint only, can be replaced, and need an id of the server's", async () => {
  const { app, id, page, endpoint } = await connect(replies, {
    endpoint: { headers: { 'X-Shop': 'north', authorization: 'Bearer shop' } },
    conversation: { headers: { Authorization: 'Bearer private-1', Cookie: 'private-2' } },
  });
  await page.say('One');
  await app.conversation({ id, headers: { Authorization: 'Bearer private-3' } });
  await app.conversation({ id });
  await page.say('Two');
  const [first, second] = endpoint.requests.map(({ headers }) => headers);
  expect(first).toMatchObject({ 'x-shop': 'north', authorization: 'Bearer private-1', cookie: 'private-2' });
  expect([second.authorization, second.cookie]).toEqual(['Bearer private-3', undefined]);

  const refusals = [
    await app.request('POST', '/v1/conversations', { id: 'order-7', headers: { Cookie: 'private-4' } }),
    await app.request('POST', '/v1/conversations', { headers: { Cookie: 'private-5\nb' } }),
  ];
  expect(refusals.map(({ json }) => json.errors[0].path)).toEqual(['headers', 'headers.Cookie']);
  const replayed = await app.read((await app.conversation({ id })).token);
  expect([app.logs, page.stream.raw, replayed.raw, refusals.map(({ text }) => text)].join()).not.toContain('private');
});

test('a tool that waits for an answer keeps its turn past the lease and the timeout', async () => {
  const { app, id, page, endpoint } = await connect(undefined, { turnTimeoutMs: 600, turnLeaseMs: 600, jobPollMs: 10 });
  await page.send('Hi');
  const { response } = await endpoint.request(1);
  expect((await app.post(id, toolResponse('datePicker', {}), { wait: 1 })).json.answer).toBeNull();
  await page.turn(() => response.end(whole('Never mind')));
  expect(page.shown()).toEqual(['user: Hi', 'datePicker success', 'assistant: Never mind']);
});

test('erasure in mid-turn hangs up on the endpoint, and nothing comes back', async () => {
  const { app, id, page, endpoint } = await connect(begins);
  await page.send('Hi');
  await page.send('Queued');
  await expect.poll(page.shown).toContain('notice pending');
  await app.request('DELETE', `/v1/conversations/${id}`);
  await hungUp(endpoint.requests[0]);
  await expectNothingLeft(app, []);
  expect(await app.store.get(id, [])).toBeUndefined();
  expect(endpoint.requests).toHaveLength(1);
  expect(app.logs.join()).not.toContain('A turn');
});

describe('replicas', () => {
  async function pair(options = {}) {
    const store = join(temporaryFolder(), 'cuecard.db');
    const rig = await connect(begins, { store, ...options });
    await rig.page.send('Hi');
    await rig.page.shows(UNDER_WAY);
    const next = async () => visit((await startApp({ store, config: rig.config })).url, rig.token);
    return { ...rig, next };
  }

  test('one that is stopping finishes its turn, and leaves what is queued to the next', async () => {
    const { app, page, endpoint, next } = await pair();
    await page.send('Queued');
    const stopped = app.stop();
    endpoint.respond = replies;
    endpoint.requests[0].response.end(sse(returned('b'), { type: 'finish' }));
    await stopped;
    expect(endpoint.requests).toHaveLength(1);
    await (await next()).shows([...ARRIVED, 'searchResults success', 'user: Queued', 'assistant: Hello']);
  });

  test('one that cannot wait fails its turn before it goes', async () => {
    const { app, next } = await pair({ shutdownMs: 1000 });
    await app.stop();
    const page = await next();
    expect(page.shown()).toEqual([...ARRIVED, 'notice failed']);
    expect(page.retryPath()).toBeDefined();
  });

  test('one stops the turn of another, and fails it, never to run again, if that one is killed', async () => {
    const redis = await new RedisServer().start();
    onTestFinished(() => redis.close());
    const endpoint = await startEndpoint(begins);
    const config = { agents: { shop: { endpoint: { protocol: 'ai-sdk', url: endpoint.url } } } };
    const file = join(temporaryFolder(), 'config.json');
    writeFileSync(file, JSON.stringify(config));
    const doomed = new ServerProcess({ CUECARD_STORE: redis.url, CUECARD_CONFIG: file, CUECARD_TURN_LEASE_MS: '1500' });
    onTestFinished(() => doomed.close());
    await doomed.start();
    // It looks for jobs only when woken, so the turns are the other's.
    const survivor = await startApp({ store: redis.url, config, jobPollMs: 600_000 });
    async function underWay() {
      const { token } = await doomed.conversation({ agent: 'shop' });
      await (await visit(doomed.url, token)).send('Hi');
      const page = await visit(survivor.url, token);
      await page.shows(UNDER_WAY);
      return page;
    }

    const stopping = await underWay();
    await stopping.act(`turns/${stopping.begun()[0]}/stop`);
    await hungUp(endpoint.requests[0]);
    await stopping.shows([...ARRIVED, 'notice stopped']);

    const page = await underWay();
    await doomed.kill('SIGKILL');
    await expect.poll(() => survivor.jobs.wake() ?? page.shown()).toEqual([...ARRIVED, 'notice failed']);
    await page.ended(1);
    expect(page.reports()).toHaveLength(1);
    expect(endpoint.requests).toHaveLength(2);
    endpoint.respond = replies;
    await page.turn(() => page.act(page.retryPath()));
    expect(linesOf(endpoint.requests[2])).toEqual(['Hi']);
    await expectNothingLeft(survivor, ['expire', 'expire']);
  });
});
