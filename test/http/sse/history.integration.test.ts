import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../support/agents.ts';
import { note, startApp } from '../../support/app.ts';
import { readOlder } from '../../support/history.ts';
import { cart, openShop, replyWith } from '../../support/presses.ts';
import { RedisServer } from '../../support/redis.ts';
import { toolResponse } from '../../support/responses.ts';

const numbersIn = (text) => [...new Set(text.match(/Card \d+/g))].map((title) => Number(title.slice(5)));
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

async function redisUrl() {
  const redis = await new RedisServer().start();
  onTestFinished(() => redis.close());
  return redis.url;
}

async function longConversation(store = ':memory:') {
  const app = await startApp({ store });
  const { id, token } = await app.conversation();
  await app.request('POST', `/v1/conversations/${id}/messages`, { role: 'user', text: 'First words' });
  await app.post(id, note('Card 1'), { call: 'slow', status: 'partial' });
  for (const number of range(2, 70)) await app.post(id, note(`Card ${number}`), { tool: 'find' });
  async function older({ before }, query = '') {
    const path = `/v1/widget/history?before=${before}${query}`;
    const { text } = await app.request('GET', path, undefined, { key: token });
    return { text, next: JSON.parse(/event: older\ndata: (.*)/.exec(text)[1]) };
  }
  return { app, id, token, older, open: (query, cursor) => app.read(token, { query, cursor }) };
}

test.each(['SQLite', 'Redis'])(
  'on %s, the opening, the batches and live changes give each card once',
  async (engine) => {
    const { app, id, open, older } = await longConversation(engine === 'Redis' ? await redisUrl() : undefined);
    const stream = await open({ newest: 5 });
    expect(numbersIn(stream.raw)).toEqual(range(66, 70));

    await app.post(id, note('Card 1'), { call: 'slow' });
    await expect.poll(() => numbersIn(stream.raw).at(-1)).toBe(1);
    const first = await older(stream.named('older')[0], '&renderers=find&styles=1');
    expect(numbersIn(first.text)).toEqual(range(36, 65));
    expect(first.text.match(/^event: output/gm)).toHaveLength(30);
    expect(first.text).toContain('event: style');
    const last = await older(first.next, '&newest=100');
    expect(numbersIn(last.text)).toEqual(range(2, 35));
    expect(last.text).toContain('First words');
    expect(last.next.before).toBe(0);
  },
);

test('all that is newer than a mark still arrives, and a reader that does not ask gets everything', async () => {
  const { app, token, open } = await longConversation();
  const whole = await open({});
  expect(numbersIn(whole.raw)).toEqual(range(1, 70));
  expect(whole.named('older')).toEqual([]);
  const mark = /data-seq="(\d+)"/.exec(whole.cards[50])[1];

  for (const name of ['since', 'reports', 'news'])
    expect(numbersIn((await open({ newest: 5, [name]: mark })).cards.join()), name).toEqual(range(51, 70));
  expect((await open({ newest: 5, reports: mark })).named('report')).toHaveLength(20);
  expect(numbersIn((await open({ newest: 5, from: mark })).raw)).toEqual(range(50, 70));
  expect((await open({ newest: 5, from: 0 })).named('older')).toEqual([]);

  const resumed = await open({ newest: 5 }, whole.cursor);
  expect([resumed.cards, resumed.named('older')]).toEqual([[], []]);
  expect((await app.request('GET', '/v1/widget/history?before=x', undefined, { key: token })).status).toBe(422);
});

test('the opening reaches back to a turn while it is running', async () => {
  const { app, id, token, page, endpoint } = await connect(() => {});
  await app.post(id, note('Card 1'));
  await page.send('Hello');
  await endpoint.request(1);
  for (const number of range(2, 5)) await app.post(id, note(`Card ${number}`));
  const stream = await app.read(token, { query: { newest: 2 } });
  expect(numbersIn(stream.raw)).toEqual(range(2, 5));
  expect(stream.named('turn')).toMatchObject([{ running: true }]);

  await page.act(`turns/${page.begun()[0]}/stop`, {});
  expect(numbersIn((await app.read(token, { query: { newest: 2 } })).raw)).toEqual([5]);
});

test('the opening reaches back to a question for which a tool waits, until it is answered', async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  const opening = async () => (await app.read(token, { query: { newest: 2 } })).raw;
  const held = app.post(id, toolResponse('choiceList', { options: ['Card 1'] }), { call: 'pick', wait: '30' });
  await expect.poll(opening).toContain('Card 1');
  for (const number of range(2, 5)) await app.post(id, note(`Card ${number}`));
  expect(numbersIn(await opening())).toEqual(range(1, 5));

  await app.request('POST', `/v1/conversations/${id}/calls/pick/answer`, { position: 1 });
  await held;
  expect(numbersIn(await opening())).not.toContain(2);
});

test('a cart that took an old place comes with its press, and does not count among the newest', async () => {
  const shop = await openShop(replyWith(cart('Card 9')));
  await shop.show('cart', cart('Card 1'));
  for (const number of range(2, 4)) await shop.app.post(shop.id, note(`Card ${number}`));
  await shop.press('cart', '0.0.0');
  await shop.answers(1);
  const stream = await shop.app.read(shop.token, { query: { newest: 2 } });
  expect(numbersIn(stream.raw)).toEqual([3, 4, 9]);
  expect(stream.raw).toContain('data-press');
  expect(stream.raw).toMatch(
    new RegExp(`${/data-place="\d+"/.exec(shop.page.stream.cards[0])[0]}[^>]*data-took-place`),
  );
  expect(numbersIn(JSON.stringify(await readOlder(shop.app, shop.token, stream)))).toEqual([2]);
});

test('a batch of large cards ends at a mebibyte', async () => {
  const app = await startApp();
  const { id, token } = await app.conversation();
  for (const number of range(1, 6)) await app.post(id, { ...note(`Card ${number}`), padding: 'x'.repeat(600_000) });
  const stream = await app.read(token, { query: { newest: 5 } });
  const batches = await readOlder(app, token, stream);
  expect([...batches, stream.events].map((events) => numbersIn(JSON.stringify(events)).join())).toEqual([
    '1,2',
    '3,4',
    '5,6',
  ]);
});

test.each(['SQLite', 'Redis'])('on %s, a page reads in proportion to what it is sent', async (engine) => {
  const app = await startApp({ store: engine === 'Redis' ? await redisUrl() : ':memory:' });
  const { id, token } = await app.conversation();
  await app.post(id, note('Card 1'), { call: 'slow', status: 'partial' });
  for (const number of range(2, 400)) await app.post(id, note(`Card ${number}`));
  await app.post(id, note('Card 1'), { call: 'slow' });
  const reads = ['get', 'read', 'readBack'].map((name) => vi.spyOn(app.store, name));
  const cardsRead = () =>
    reads
      .flatMap(({ mock }) => mock.settledResults.flatMap(({ value }) => value?.entries ?? []))
      .filter(({ key }) => key.startsWith('call:')).length;

  const stream = await app.read(token, { query: { newest: 30 } });
  expect.soft(cardsRead()).toBeLessThan(100);
  const batches = await readOlder(app, token, stream);
  expect(
    numbersIn(
      batches
        .flat()
        .map(({ data }) => data)
        .join() + stream.raw,
    ),
  ).toHaveLength(400);
  expect(cardsRead()).toBeLessThan(3 * 400);
});
