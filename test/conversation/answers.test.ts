import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../store/redis-rig.ts';
import { KEY, note, startApp, temporaryFolder } from '../support/app.ts';
import { cleanEnvironment, Program } from '../support/process.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';

const DAYS = Array.from({ length: 20 }, (_, index) => `2027-03-${index + 10}`);
const [DAY, OTHER_DAY] = DAYS;
const calendar = toolResponse('datePicker', { availableDates: [...DAYS, '2027-03-01'], blockedDates: ['2027-03-01'] });
const choices = toolResponse('choiceList', { options: ['tea', 'coffee'].map((value) => ({ value, label: value })) });
const form = toolResponse('form', { fields: [{ name: 'name', label: 'Name', type: 'text', required: true }] });

function actionsOn(app, { id, token }) {
  const path = `/v1/conversations/${id}`;
  const feed = (query) => app.request('GET', `${path}/answers?${new URLSearchParams(query)}`);
  return {
    show: (call, response = calendar, query = {}) => app.post(id, response, { call, ...query }),
    click: (call, body, query = '') =>
      app.request('POST', `/v1/widget/cards/${call}/answer?${query}`, body, { key: token }),
    say: (call, body) => app.request('POST', `${path}/calls/${call}/answer`, body),
    feed,
    answers: async (query) => (await feed(query)).json.answers,
  };
}

/** How many listeners the app has on its store. */
function countSubscribers({ store }) {
  const live = new Set();
  const subscribe = store.subscribe.bind(store);
  store.subscribe = (id, listener) => {
    const unsubscribe = subscribe(id, listener);
    live.add(listener);
    return () => {
      live.delete(listener);
      unsubscribe();
    };
  };
  return (count) => expect.poll(() => live.size).toBe(count);
}

// No heartbeat comes during a test, so a held request that returns was woken.
async function start(options = {}) {
  const app = await startApp({ heartbeatMs: 60_000, ...options });
  const conversation = await app.conversation();
  return { app, ...conversation, ...actionsOn(app, conversation), subscribers: countSubscribers(app) };
}

describe('rules', () => {
  test.each([
    ['a blocked day', calendar, '2027-03-01', DAY, 'value'],
    ['a day that was not offered', calendar, '2027-03-02', DAY, 'value'],
    ['no day', calendar, undefined, DAY, 'value'],
    ['an option that was not there', choices, 'milk', 'tea', 'value'],
    ['a missing field', form, {}, { name: 'Ada' }, 'value.name'],
  ])('%s is refused with its cause, and the card stays open', async (_, card, wrong, right, path) => {
    const { show, click, say, answers } = await start();
    await show('c', card);
    const refused = await click('c', { value: wrong });
    expect(refused).toMatchObject({ status: 422, json: { errors: [{ path, message: expect.stringMatching(/\w/) }] } });
    expect(refused.json.html).toContain('<form');
    expect((await say('c', { value: wrong })).status).toBe(422);
    expect(await answers()).toEqual([]);
    expect((await click('c', { value: right })).json.answer).toMatchObject({ action: 'submit', value: right });
  });

  test.each([calendar, choices, form])('a $client_side_data.toolType can be cancelled', async (card) => {
    const { show, click } = await start();
    await show('c', card);
    expect((await click('c', 'answer=cancel')).json.answer).toMatchObject({ action: 'cancel', value: null });
  });

  test("an answer has the tool's own value, and text in the visitor's language", async () => {
    const { show, click } = await start();
    const slot = { start_time: '2027-03-10T09:30:00Z', room: 4 };
    await show('c', toolResponse('datePicker', { availableDates: [slot] }), { tool: 'book' });
    const { json } = await click('c', 'answer=submit&value=2027-03-10T09:30:00.000Z', 'browserLocale=de');
    const text = expect.stringContaining('März');
    expect(json.answer).toEqual({
      id: expect.any(String),
      call: 'c',
      source: 'widget',
      tool: 'book',
      action: 'submit',
      value: slot,
      text,
    });
  });

  test('the first answer wins, and every widget shows its receipt, after a reload too', async () => {
    const { app, token, show, click, answers } = await start();
    await show('c');
    const [own, other] = [await app.read(token, { query: { sender: 'a' } }), await app.read(token)];
    const { answer } = (await click('c', { value: DAY }, 'sender=a')).json;
    const late = await click('c', { value: OTHER_DAY });
    expect(late.status).toBe(409);
    expect(late.json.html).toContain(answer.text);
    for (const stream of [own, other, await app.read(token)]) {
      await expect.poll(() => stream.cards.at(-1)).toContain('cc-receipt');
      expect(stream.cards.at(-1)).toContain(answer.text);
      expect(stream.cards.at(-1)).not.toContain('<form');
    }
    await expect.poll(() => own.named('answered')).toEqual([answer]);
    expect(other.named('answered')).toEqual([]);
    expect(await answers()).toEqual([answer]);
  });

  test('only a final card that asks, in its own conversation, can be answered', async () => {
    const { app, show, click, say } = await start();
    await show('note', note('Hello'));
    await show('partial', calendar, { status: 'partial' });
    await show('c');
    for (const answer of [click, say]) {
      expect((await answer('note', { value: DAY })).status).toBe(409);
      expect((await answer('partial', { value: DAY })).status).toBe(409);
      expect((await answer('absent', { value: DAY })).status).toBe(404);
    }
    expect((await actionsOn(app, await app.conversation()).click('c', { value: DAY })).status).toBe(404);
  });

  test('the pipeline closes the latest card that asks, and may repeat itself', async () => {
    const { app, token, show, click, say } = await start();
    expect((await say('latest', { value: DAY })).status).toBe(404);
    await show('first');
    await show('second');
    await show('note', note('Hello'));
    const { answer } = (await say('latest', { action: 'submit', value: DAY })).json;
    expect(answer).toMatchObject({ call: 'second', value: DAY });
    expect((await say('latest', { value: DAY })).json).toEqual({ answer });
    expect((await say('latest', { value: OTHER_DAY })).status).toBe(409);
    expect((await click('second', { value: DAY })).status).toBe(409);
    expect((await app.read(token)).cards.filter((card) => card.includes('cc-receipt'))).toHaveLength(1);
  });

  test('a full conversation takes an answer', async () => {
    const { show, click, answers } = await start({ maxConversationEntries: 5 });
    await show('c');
    let last = { status: 200 };
    for (let count = 0; count < 6; count++) last = await show(`filler${count}`, note('Filler'));
    expect(last.status).toBe(413);
    expect((await click('c', { value: DAY })).status).toBe(200);
    expect(await answers()).toMatchObject([{ value: DAY }]);
  });

  test.each([
    ['a form post', (stars) => `answer=submit&value.stars=${stars}`],
    ['JSON', (stars) => ({ value: { stars } })],
  ])('a custom layout takes an answer by %s', async (_, bodyOf) => {
    const layouts = temporaryFolder();
    mkdirSync(join(layouts, 'stars'));
    const template = `<%~ it.partials.answer({ card: it, content: '<input name="value.stars">' }) %>`;
    const schema = `(data) => z.object({ stars: z.coerce.number().max(data.most, 'Too many stars') })`;
    writeFileSync(join(layouts, 'stars/template.eta'), template);
    writeFileSync(join(layouts, 'stars/layout.mjs'), `export default ({ z }) => ({ answer: { schema: ${schema} } });`);
    const { show, click } = await start({ layouts });
    await show('c', toolResponse('stars', { most: 5 }));
    const refused = await click('c', bodyOf(6));
    expect(refused.json.errors).toEqual([{ path: 'value.stars', message: 'Too many stars' }]);
    expect(refused.json.html).toContain('Too many stars');
    expect((await click('c', bodyOf(4))).json.answer).toMatchObject({ value: { stars: 4 }, text: 'stars: 4' });
  });
});

describe('the feed', () => {
  test('lists answers as they were given, goes on from next, and long-polls', async () => {
    const { show, click, feed, answers, subscribers } = await start();
    for (const call of ['a', 'b', 'c']) await show(call);
    for (const call of ['b', 'a']) await click(call, { value: DAY });
    const { answers: first, next } = (await feed()).json;
    expect(first).toMatchObject([{ call: 'b' }, { call: 'a' }]);
    expect((await feed({ after: next, wait: 0.02 })).json).toEqual({ answers: [], next });
    const held = answers({ after: next, wait: 60 });
    await subscribers(1);
    await click('c', { value: DAY });
    expect(await held).toMatchObject([{ call: 'c' }]);
  });

  test('a stale next replays from the start', async () => {
    const { app, id, show, say, feed, answers } = await start();
    await show('old');
    await say('old', { value: DAY });
    const { next } = (await feed()).json;
    await app.request('DELETE', `/v1/conversations/${id}`);
    await app.conversation({ id });
    for (const call of ['a', 'b']) {
      await show(call);
      await say(call, { value: DAY });
    }
    for (const after of [next, 'nonsense'])
      expect(await answers({ after })).toMatchObject([{ call: 'a' }, { call: 'b' }]);
  });

  test('a held request ends with 404 when its conversation is erased', async () => {
    const { app, id, feed, subscribers } = await start();
    const held = feed({ wait: 60 });
    await subscribers(1);
    await app.request('DELETE', `/v1/conversations/${id}`);
    expect((await held).status).toBe(404);
  });
});

describe('wait', () => {
  test('gives null when no answer comes, or none can', async () => {
    const { show } = await start();
    expect((await show('c', calendar, { wait: 0.02 })).json).toEqual({ call: 'c', warnings: [], answer: null });
    expect((await show('note', note('Hello'), { wait: 60 })).json.answer).toBeNull();
  });

  test.each([
    ['soon', 422],
    ['-1', 422],
    ['601', 413],
  ])('of %s is refused, and stores nothing', async (wait, status) => {
    const { app, token, show } = await start();
    expect((await show('c', calendar, { wait })).status).toBe(status);
    expect((await app.read(token)).cards).toEqual([]);
  });

  test('whose caller went away leaves no subscriber, and the same call again returns the answer', async () => {
    const { app, id, show, click, subscribers } = await start();
    const caller = new AbortController();
    const held = fetch(`${app.url}/v1/conversations/${id}/results?call=c&wait=60`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${KEY}` },
      body: JSON.stringify(calendar),
      signal: caller.signal,
    });
    await subscribers(1);
    caller.abort();
    await expect(held).rejects.toThrow();
    await subscribers(0);
    const { answer } = (await click('c', { value: DAY })).json;
    expect(answer.value).toBe(DAY);
    for (const query of [{ wait: 60 }, {}]) expect((await show('c', calendar, query)).json.answer).toEqual(answer);
    await subscribers(0);
  });
});

test('twenty racing submissions through two replicas store one answer, which all three ways report', async () => {
  const [redis, receiver] = [await startRedis(), await startReceiver()];
  const config = { agents: { desk: { endpoint: receiver.endpoint } } };
  const options = { store: redis.url, config, heartbeatMs: 60_000, jobPollMs: 20 };
  const apps = [await startApp(options), await startApp(options)];
  for (const app of apps) await expect.poll(async () => (await app.request('GET', '/readyz')).status).toBe(200);
  const conversation = await apps[0].conversation({ agent: 'desk' });
  const replicas = apps.map((app) => actionsOn(app, conversation));
  const subscribers = apps.map(countSubscribers);
  const held = [replicas[0].show('c', calendar, { wait: 60 }), replicas[1].answers({ wait: 60 })];
  for (const reach of subscribers) await reach(1);

  const replies = await Promise.all(DAYS.map((value, index) => replicas[index % 2].click('c', { value })));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, ...Array(19).fill(409)]);
  const { answer } = replies.find(({ status }) => status === 200).json;
  for (const { json } of replies) expect(json.html).toContain(answer.text);
  expect((await held[0]).json.answer).toEqual(answer);
  expect(await held[1]).toEqual([answer]);
  expect(await replicas[0].answers()).toEqual([answer]);

  // Webhooks keep their order, so a second one for the race would come before this.
  await replicas[0].show('last');
  await replicas[1].click('last', { action: 'cancel' });
  await receiver.until(2);
  expect(receiver.events()).toMatchObject([{ id: answer.id, answer }, { answer: { call: 'last' } }]);
});

test('the booking example books an appointment', async () => {
  const app = await startApp();
  const env = { ...cleanEnvironment(), CUECARD_URL: app.url, CUECARD_API_KEY: KEY, PORT: '0' };
  const script = new Program(process.execPath, [join(import.meta.dirname, '../../examples/booking/book.mjs')], { env });
  onTestFinished(() => script.kill());
  const [address] = await script.printed(/http:\S+\//);
  const [, token] = (await (await fetch(address)).text()).match(/token="([^"]+)"/);
  const stream = await app.read(token);
  const { click } = actionsOn(app, { token });
  const drawn = async (layout) => {
    const find = () => stream.cards.find((card) => card.includes(`data-layout="${layout}"`));
    await expect.poll(find).toBeDefined();
    return find();
  };
  const [, slot] = (await drawn('datePicker')).match(/value="(\d{4}-[^"]+Z)"/);
  const { text } = (await click('slot', { value: slot })).json.answer;
  await drawn('form');
  await click('details', { value: { name: 'Ada Byron', email: 'ada@example.com' } });
  const summary = await drawn('summary');
  for (const part of [text, 'Ada Byron']) expect(summary).toContain(part);
  expect(await script.exited).toBe(0);
  expect(script.output).toContain(`Booked ${slot} for Ada Byron`);
});
