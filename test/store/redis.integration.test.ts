import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseRedisUrl } from '../../src/store/redis-url.ts';
import { temporaryFolder } from '../support/app.ts';
import { freePort } from '../support/ports.ts';
import { startProxy } from '../support/proxy.ts';
import { ServerProcess } from '../support/server.ts';
import { open, startRedis, UNAVAILABLE, untilReady } from './redis-rig.ts';
import { commit, entry, storeSuite } from './suite.ts';

storeSuite(async () => open((await startRedis()).url));

test('a commit reaches its own replica whole and once, others as a hint, and no other database', async () => {
  const redis = await startRedis();
  const stores = ['/1', '/1', '/2', '/2'].map((database) => open(redis.url + database));
  await Promise.all(stores.map(untilReady));
  const [own, other, apart] = stores.map((store) => {
    const listener = vi.fn();
    store.subscribe('a', listener);
    return listener;
  });
  const first = commit(0, 1);
  await stores[0].commit('a', first);
  // Hints arrive in order, so once these have come, no earlier one is on its way.
  const last = vi.fn();
  for (const store of [stores[0], stores[2]]) store.subscribe('last', last);
  for (const store of [stores[1], stores[3]]) await store.commit('last', commit(0, 1));
  await expect.poll(() => [last.mock.calls.length, other.mock.calls]).toEqual([2, [[undefined]]]);
  expect(own.mock.calls).toEqual([[first]]);
  expect(apart).not.toHaveBeenCalled();
  expect(await stores[2].get('a', [])).toBeUndefined();
});

test.each([
  ['a password', ['--requirepass', 'p@ss/w%rd'], ''],
  ['an ACL user', '--user cards on >p@ss/w%rd ~cuecard:* &cuecard:* +@all -@dangerous'.split(' '), 'cards'],
])('%s works, and a wrong one is named in the log but not shown', async (_, args, user) => {
  const { port } = await startRedis({ args });
  const store = open(`redis://${user}:${encodeURIComponent('p@ss/w%rd')}@127.0.0.1:${port}/3`);
  expect(await store.commit('a', commit(0, 1, [entry('k', 1)], [{ name: 'j', dueAt: 1 }]))).toBe(true);
  expect(await store.erase('a')).toBe(true);
  const wrong = open(`redis://${user}:mistyped@127.0.0.1:${port}`);
  await expect(wrong.ping()).rejects.toMatchObject(UNAVAILABLE);
  await expect.poll(() => wrong.logs).toEqual([expect.stringContaining('Check the user and password')]);
  expect([...store.logs, ...wrong.logs].join()).not.toMatch(/mistyped|p@ss|p%40ss/);
});

test.each([
  'redis://:secret/x@127.0.0.1',
  'redis://:secret%@127.0.0.1',
  'redis://127.0.0.1:1#secret@127.0.0.1',
  'redis://:secret@127.0.0.1/cards',
  'redis:secret',
  'reddis://:secret@127.0.0.1',
])('%s is refused without being quoted', (url) => {
  expect(() => open(url)).toThrow(/^CUECARD_STORE (?!.*secret).*redis:\/\//);
});

test('URLs are read in their usual forms', () => {
  expect(parseRedisUrl(' valkeys://u:p@cache.example/2/\n')).toEqual({
    socket: { host: 'cache.example', port: 6379, tls: true, servername: 'cache.example' },
    username: 'u',
    password: 'p',
    database: 2,
  });
  expect(parseRedisUrl('REDIS://[::1]:7000')).toEqual({ socket: { host: '::1', port: 7000, tls: false }, database: 0 });
});

test('TLS works with a private authority, and only when it is trusted', async () => {
  const folder = temporaryFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis';
  const names = ['-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...request.split(' '), ...names, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  const port = String(await freePort());
  await startRedis({
    args: [
      '--port',
      '0',
      '--tls-port',
      port,
      '--tls-cert-file',
      cert,
      '--tls-key-file',
      key,
      '--tls-auth-clients',
      'no',
    ],
  });
  const url = `rediss://127.0.0.1:${port}`;
  const server = new ServerProcess({ CUECARD_STORE: url, NODE_EXTRA_CA_CERTS: cert });
  onTestFinished(() => server.close());
  await server.start();
  expect(await server.conversation()).toHaveProperty('token');
  const distrustful = open(url);
  await expect(distrustful.ping()).rejects.toMatchObject(UNAVAILABLE);
  await expect.poll(() => distrustful.logs.join()).toContain('certificate');
});

test('a full Redis refuses a commit whole, and still reads, claims and erases', async () => {
  const redis = await startRedis();
  const store = open(redis.url);
  await store.commit('a', commit(0, 1, [entry('k', 1)], [{ name: 'j', dueAt: 1 }]));
  await redis.send('CONFIG', 'SET', 'maxmemory', '1');
  const refused = commit(1, 2, [entry('k', 0), entry('new', 2)], [{ name: 'j', dueAt: null }]);
  await expect(store.commit('a', refused)).rejects.toMatchObject({ name: 'StoreFull' });
  await expect(store.ping()).rejects.toThrow('maxmemory');
  expect(store.logs.join()).toContain('maxmemory');
  expect(await store.read('a', 0)).toMatchObject({ head: { seq: 1 }, entries: [entry('k', 1)] });
  expect(await store.claimDue(1, 1, 1)).toHaveLength(1);
  expect(await store.erase('a')).toBe(true);
  expect(await redis.send('KEYS', '*')).toEqual(['cuecard:format']);
});

test('a Redis that refuses large commits is not ready until an erasure makes room', async () => {
  const redis = await startRedis();
  const store = open(redis.url);
  await redis.send('CONFIG', 'SET', 'maxmemory', '8mb');
  const write = (id) => store.commit(`c${id}`, commit(0, 1, [entry('k', 1, 'x'.repeat(400_000))])).catch(() => false);
  let count = 0;
  while (count < 40 && (await write(count))) count++;
  await expect(store.ping()).rejects.toThrow('maxmemory');
  for (let id = 0; id < count; id++) expect(await store.erase(`c${id}`)).toBe(true);
  await untilReady(store);
  expect(await write(0)).toBe(true);
});

test('it starts before Redis does', async () => {
  const redis = await startRedis();
  await redis.stop();
  const store = open(redis.url);
  await expect(store.ping()).rejects.toMatchObject(UNAVAILABLE);
  await redis.start();
  await untilReady(store);
  expect(store.logs).toEqual([expect.stringContaining('unavailable'), expect.stringContaining('is back')]);
});

test('connections that go silent are replaced, and subscribers are told to read', async () => {
  const redis = await startRedis();
  const network = await startProxy(redis.url);
  onTestFinished(() => network.close());
  const store = open(network.url.replace('http', 'redis'), 300);
  await untilReady(store);
  const listener = vi.fn();
  store.subscribe('a', listener);
  network.blackHole();
  await expect(store.get('a', [])).rejects.toMatchObject(UNAVAILABLE);
  await expect.poll(() => listener).toHaveBeenCalled();
  await untilReady(store);
});
