import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createApp } from '../../../src/app.ts';
import { clientOf, KEY, note, startApp } from '../../support/app.ts';
import { toolResponse } from '../../support/cards.ts';
import { ServerProcess } from '../../support/server.ts';

test('each request is one JSON line with its id, and no secret or output', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation({ id: 'a"b' });
  const stream = await server.read(token);
  const posted = await server.post(id, note('private words'));
  await server.post(id, '{"private words');
  await server.post(id, toolResponse('datePicker', { selectedDate: 'private words' }));
  stream.close();
  await expect.poll(() => server.logs.length).toBe(5);
  const requestId = posted.headers.get('X-Request-Id');
  expect(server.logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ requestId, conversation: id, status: 200, route: '/v1/conversations/:id/results' }),
  );
  for (const secret of [KEY, token, 'private']) expect(server.logs.join()).not.toContain(secret);
});

test('metrics count results by layout and outcome, warnings, streams and deliveries', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const stream = await server.read(token);
  await server.post(id, note('a'), { call: 'a' });
  await server.post(id, note('a'), { call: 'a' });
  await server.post(id, toolResponse('productList', { products: 1 }));
  await server.post(id, toolResponse('mine', {}));
  await stream.until(2);
  expect((await server.request('GET', '/metrics', undefined, { key: '' })).status).toBe(401);
  expect((await server.request('GET', '/metrics')).text.split('\n')).toEqual(
    expect.arrayContaining([
      'cuecard_results_total{layout="searchResults",outcome="stored"} 1',
      'cuecard_results_total{layout="searchResults",outcome="repeated"} 1',
      'cuecard_results_total{layout="productList",outcome="refused"} 1',
      'cuecard_warnings_total{layout="generic"} 1',
      'cuecard_open_streams 1',
      'cuecard_delivery_seconds_count 2',
    ]),
  );
});

test('static files are compressed and revalidated', async () => {
  const server = await startApp();
  const get = (headers) => server.request('GET', '/static/cards.css', undefined, { headers });
  const plain = await get({ 'Accept-Encoding': 'identity' });
  for (const [accepted, encoding] of [
    ['gzip, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
  ]) {
    const compressed = await get({ 'Accept-Encoding': accepted });
    expect([compressed.headers.get('Content-Encoding'), compressed.text]).toEqual([encoding, plain.text]);
  }
  expect((await get({ 'If-None-Match': plain.headers.get('ETag') })).status).toBe(304);
  expect((await get({ 'If-None-Match': '"other"' })).status).toBe(200);
});

test('under a base path, routes move and health also stays at the root', async () => {
  const server = await startApp({ basePath: 'cards/', prefix: '/cards', demo: true });
  const { id } = await server.conversation();
  expect((await server.post(id, note('a'))).status).toBe(200);
  expect((await server.request('GET', '/')).text).toContain(`${server.url}/static/`);
  expect((await fetch(new URL('/readyz', server.url))).status).toBe(200);
});

test.each([
  ['loopback', true],
  ['10.0.0.0/8', false],
  [undefined, false],
])('forwarded headers are believed only from a trusted proxy: %s', async (trustProxy, believed) => {
  const server = await startApp({ trustProxy, demo: true });
  const headers = {
    'X-Forwarded-For': '198.51.100.1, 203.0.113.9',
    'X-Forwarded-Proto': 'https',
    'X-Forwarded-Host': 'shop.example',
    'X-Forwarded-Prefix': '/cards',
    'X-Request-Id': 'given',
  };
  const { text } = await server.request('GET', '/', undefined, { headers });
  const { client, requestId } = JSON.parse(server.logs[0]);
  expect(text).toContain(`${believed ? 'https://shop.example/cards' : server.url}/static/`);
  expect([client, requestId === 'given']).toEqual([believed ? '203.0.113.9' : '127.0.0.1', believed]);
});

test('Redis needs a key, and a proxy must be an address', () => {
  expect(() => createApp({ env: { CUECARD_STORE: 'redis://127.0.0.1:1' } })).toThrow('CUECARD_API_KEY is required');
  expect(() => createApp({ env: { CUECARD_TRUST_PROXY: '1' } })).toThrow('CUECARD_TRUST_PROXY must list');
});

test('SIGTERM ends streams, commits a request that was half sent, and exits with 0', async () => {
  const server = await new ServerProcess({ CUECARD_API_KEY: KEY }).start();
  onTestFinished(() => server.close());
  const client = clientOf(server.url);
  const { id, token } = await client.conversation();
  const stream = await client.read(token);
  const headers = { Authorization: `Bearer ${KEY}`, Expect: '100-continue' };
  const post = request(`${server.url}/v1/conversations/${id}/results`, { method: 'POST', headers });
  await once(post, 'continue');

  const exited = server.kill('SIGTERM');
  await expect.poll(() => stream.ended).toBe(true);
  await expect(client.conversation()).rejects.toThrow();
  const [response] = await once(post.end(JSON.stringify(note('accepted'))), 'response');
  expect([response.statusCode, await exited]).toEqual([200, 0]);
  await server.start();
  expect((await client.read(token)).cards).toEqual([expect.stringContaining('accepted')]);
});
