import { expect, test } from 'vitest';
import { note, startApp } from '../support/app.ts';
import { startRedis } from './redis-rig.ts';

// No heartbeat comes during a test unless it asks for one, so a card that arrives was hinted.
async function startReplicas(options = {}) {
  const redis = await startRedis();
  const start = () => startApp({ store: redis.url, heartbeatMs: 60_000, ...options });
  const [one, two] = [await start(), await start()];
  for (const replica of [one, two]) await expect.poll(() => readiness(replica)).toBe(200);
  return { redis, one, two, ...(await one.conversation()) };
}

const readiness = async (replica) => (await replica.request('GET', '/readyz')).status;
const logged = (replica, text) => replica.logs.filter((line) => line.includes(text));

test('a replica holds two connections, however many streams it serves', async () => {
  const { redis, one, two } = await startReplicas();
  for (let count = 0; count < 20; count++) await two.read((await one.conversation()).token);
  expect((await redis.send('CLIENT', 'LIST')).match(/name=cuecard /g)).toHaveLength(4);
});

test('of two final results that race through two replicas, one wins', async () => {
  const { one, two, id, token } = await startReplicas();
  const stream = await two.read(token);
  for (let round = 0; round < 20; round++) {
    const posts = [one, two].map((replica, n) => replica.post(id, note(`Racer ${n}`), { call: `c${round}` }));
    const statuses = (await Promise.all(posts)).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([200, 409]);
    await stream.until(round + 1);
    expect(stream.cards[round]).toContain(`Racer ${statuses.indexOf(200)}`);
  }
  expect(stream.cards).toHaveLength(20);
});

test.each([
  ['crashed', 'stop', 'start'],
  ['hung', 'pause', 'resume'],
])('while Redis is %s writes get 503, and streams catch up afterwards', async (_, fail, recover) => {
  const { redis, one, two, id, token } = await startReplicas({ storeTimeoutMs: 700 });
  const stream = await two.read(token);
  await one.post(id, note('Before'));
  await stream.until(1);

  await redis[fail]();
  const refused = await one.post(id, note('During'), { call: 'retried' });
  expect(refused.status).toBe(503);
  expect(refused.headers.get('Retry-After')).toMatch(/^\d+$/);
  expect(await readiness(two)).toBe(503);
  await expect.poll(() => logged(two, 'Redis is unavailable')).toHaveLength(1);

  await redis[recover]();
  await expect.poll(async () => (await one.post(id, note('During'), { call: 'retried' })).status).toBe(200);
  await stream.until(2);
  expect(stream.cards).toEqual([expect.stringContaining('Before'), expect.stringContaining('During')]);
  expect(stream.ended).toBe(false);
  expect(logged(two, 'Redis is unavailable')).toHaveLength(1);
  expect(logged(two, 'Redis is back')).toHaveLength(1);
});

test('a lost notification loses nothing', async () => {
  const { redis, one, two, id, token } = await startReplicas({ heartbeatMs: 100 });
  const stream = await two.read(token);
  await redis.send('ACL', 'SETUSER', 'default', '-publish');
  expect((await one.post(id, note('Unannounced'))).status).toBe(200);
  await stream.until(1);
  expect(stream.cards).toEqual([expect.stringContaining('Unannounced')]);
});

test('a newer format is refused untouched, by running replicas and by new ones', async () => {
  const { redis, one, id } = await startReplicas();
  await redis.send('SET', 'cuecard:format', '2');
  const changes = async () => (await redis.send('INFO', 'persistence')).match(/rdb_changes_since_last_save:\d+/)[0];
  const before = await changes();
  const late = await startApp({ store: redis.url });
  for (const replica of [one, late]) {
    expect((await replica.post(id, note('Old'))).status).toBe(503);
    expect(await readiness(replica)).toBe(503);
  }
  expect(logged(late, 'Redis is unavailable')).toEqual([expect.stringContaining('a newer Cuecard wrote')]);
  expect(await changes()).toBe(before);
});
