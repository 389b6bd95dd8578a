import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { KEY, startApp, temporaryFolder } from '../support/app.ts';
import { startRedis } from './redis-rig.ts';

const config = { agents: { a: {}, a1: {}, brief: { ttl: 1 } } };
const idsOf = ({ conversations }) => conversations.map(({ id }) => id);
const earlierState = (agent) => JSON.stringify({ epoch: 'e', settings: { agent }, writtenAt: Date.now() });

async function start(store) {
  const app = await startApp({ store, config, jobPollMs: 20 });
  return { ...app, client: createClient({ url: app.url, apiKey: KEY }) };
}

async function allIds(client, agent) {
  const ids = [];
  let after: string | null = null;
  do {
    const page = await client.list({ agent, after, limit: 200 });
    ids.push(...idsOf(page));
    after = page.next;
  } while (after);
  return ids;
}

describe.each(['sqlite', 'redis'])('on %s', (engine) => {
  const open = async () => start(engine === 'redis' ? (await startRedis()).url : ':memory:');

  test('pages stay in step while conversations come, change and go', async () => {
    const { client, request } = await open();
    for (const [id, agent] of [
      ['z', 'a'],
      ['é 灯', 'a1'],
      ['x', undefined],
      ['w', 'a'],
      ['v', 'a'],
    ])
      await client.start({ id, agent });
    const first = await client.list({ limit: 2 });
    expect(idsOf(first)).toEqual(['v', 'w']);
    await client.start({ id: 'late' });
    await client.conversation('z').message({ role: 'user', text: 'Hello' });
    await client.conversation('w').erase();
    const second = await client.list({ after: first.next, limit: 3 });
    expect(second).toMatchObject({
      conversations: [{ id: 'x', agent: null }, { id: 'é 灯' }, { id: 'z' }],
      next: null,
    });
    expect(await allIds(client, 'a')).toEqual(['v', 'z']);
    expect(await allIds(client, 'a1')).toEqual(['é 灯']);
    await client.start({ id: 'w', agent: 'a1' });
    expect(await allIds(client, 'a1')).toEqual(['w', 'é 灯']);
    for (const query of ['limit=0', 'limit=201', 'limit=many', 'after=nonsense'])
      expect((await request('GET', `/v1/conversations?${query}`)).json.errors).toMatchObject([
        { path: query.split('=')[0] },
      ]);
    expect((await request('GET', '/v1/conversations?agent=&after=&limit=')).json.conversations).toHaveLength(6);
  });

  test("a conversation's ttl, or else its agent's, takes it off the list", async () => {
    const { client, request } = await open();
    await client.start({ id: 'kept', agent: 'brief', ttl: 600 });
    await client.start({ id: 'default' });
    await client.start({ id: 'own', ttl: 1 });
    await client.start({ id: 'inherited', agent: 'brief' });
    await expect.poll(() => allIds(client), { timeout: 10_000 }).toEqual(['default', 'kept']);
    expect((await request('POST', '/v1/conversations', { ttl: 0 })).json.errors).toMatchObject([{ path: 'ttl' }]);
    expect((await request('POST', '/v1/conversations', { id: 'kept', ttl: 5 })).status).toBe(409);
  });
});

test('SQLite lists many conversations from before the list, and those that an earlier version adds later', async () => {
  const path = join(temporaryFolder(), 'cuecard.db');
  const add = (file, id, seq) =>
    file.prepare('INSERT INTO conversations VALUES (?, ?, ?)').run(id, seq, earlierState('a'));
  await (await start(path)).stop();
  const ids = Array.from({ length: 450 }, () => randomUUID());
  {
    using file = new DatabaseSync(path);
    file.exec('DROP TRIGGER list_add; DROP TRIGGER list_remove; DROP TABLE list; DROP TABLE list_backfill; BEGIN');
    for (const [index, id] of ids.entries()) add(file, id, 1000 - index);
    file.exec('COMMIT');
  }
  const upgraded = await start(path);
  await expect.poll(() => allIds(upgraded.client, 'a')).toEqual(ids);
  await upgraded.stop();
  {
    using file = new DatabaseSync(path);
    add(file, 'later', 2000);
    file.prepare('DELETE FROM conversations WHERE id = ?').run(ids[0]);
    expect(file.prepare('SELECT count(*) AS n FROM list').get().n).toBe(450);
  }
  expect(await allIds((await start(path)).client)).toEqual(['later', ...ids.slice(1)]);
});

test('Redis follows a replica of an earlier version, and catches up on what it did unheard', async () => {
  const redis = await startRedis();
  const first = await start(redis.url);
  await first.client.start({ id: 'reused', agent: 'a1' });
  await first.client.start({ id: 'erased', agent: 'a' });
  await first.client.list();
  const create = (id, seq) => redis.send('HSET', `cuecard:head:${id}`, 'seq', String(seq), 'state', earlierState('a'));
  await create('heard', 1000);
  await redis.send('PUBLISH', 'cuecard:changes:0', `${randomUUID()}heard`);
  await expect.poll(() => allIds(first.client, 'a')).toEqual(['erased', 'heard']);
  await first.stop();

  await redis.send('DEL', 'cuecard:head:erased', 'cuecard:head:reused');
  await create('reused', 2000);
  const { client } = await start(redis.url);
  await expect.poll(() => redis.send('HEXISTS', 'cuecard:listed', 'erased')).toBe(0);
  expect(await allIds(client, 'a')).toEqual(['reused', 'heard']);
  expect(await redis.send('ZCARD', 'cuecard:list')).toBe(4);
  for (const id of ['reused', 'heard']) await client.conversation(id).erase();
  expect(await redis.send('EXISTS', 'cuecard:list', 'cuecard:listed')).toBe(0);
});
