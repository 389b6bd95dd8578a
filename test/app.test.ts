import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createApp } from '../src/app.ts';
import { readAddress } from '../src/config/environment.ts';
import { KEY, note, startApp, temporaryFolder } from './support/app.ts';

test('it works mounted under a host that has middleware and routes of its own', async () => {
  const errors = vi.spyOn(console, 'error');
  onTestFinished(() => errors.mockRestore());
  const mount = (app) =>
    new Hono()
      .use(cors({ origin: 'https://shop.example' }))
      .route('/cards', app)
      .get('/cards/own', (c) => c.text('own'));
  const server = await startApp({ mount, prefix: '/cards' });
  const { id, token } = await server.conversation();
  const stream = await server.read(token);
  await server.post(id, note('mounted'));
  await stream.until(1);
  stream.close();
  await expect.poll(() => server.streams.size).toBe(0);
  expect((await server.request('GET', '/own')).text).toBe('own');
  expect((await server.request('GET', '/static/cards.css')).text).toContain('.cc-card');
  expect((await server.request('GET', '/v1/render')).json.detail).toContain('takes POST');
  expect(errors).not.toHaveBeenCalled();
});

test('each of several keys works, and no other', async () => {
  const server = await startApp({ apiKey: 'old, new' });
  const start = async (key) => (await server.request('POST', '/v1/conversations', undefined, { key })).status;
  expect(await Promise.all(['old', 'new', 'ol', 'old,new', ''].map(start))).toEqual([201, 201, 401, 401, 401]);
});

test("only the widget's routes answer other origins", async () => {
  const server = await startApp();
  const headers = { Origin: 'https://shop.example', 'Access-Control-Request-Method': 'GET' };
  const allowed = async (method, path) =>
    (await server.request(method, path, undefined, { headers })).headers.get('Access-Control-Allow-Origin');
  expect(await allowed('OPTIONS', '/v1/widget/stream')).toBe('*');
  expect(await allowed('GET', '/v1/widget/stream')).toBe('*');
  expect(await allowed('OPTIONS', '/v1/conversations')).toBeNull();
  expect(await allowed('POST', '/v1/conversations')).toBeNull();
});

test('/openapi.json describes every route', async () => {
  const server = await startApp();
  const { paths } = (await server.request('GET', '/openapi.json', undefined, { key: '' })).json;
  const served = server.app.routes.filter(({ method, path }) => method !== 'OPTIONS' && path !== '/v1/*');
  const described = Object.values(paths).flatMap((methods) => Object.keys(methods));
  expect(described).toHaveLength(served.length);
  const { parameters, requestBody } = paths['/v1/conversations/{id}/results'].post;
  expect(parameters).toContainEqual({ name: 'call', in: 'query', schema: expect.objectContaining({ type: 'string' }) });
  expect(JSON.stringify(requestBody)).toContain('toolType');
});

test('readiness follows the store, and a write that cannot be stored is 503', async () => {
  const server = await startApp();
  const { id } = await server.conversation();
  const status = async (path) => (await server.request('GET', path, undefined, { key: '' })).status;
  expect(await status('/readyz')).toBe(200);
  await server.store.close();
  expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503]);
  expect((await server.post(id, note('a'))).headers.get('Retry-After')).toBe('1');
});

test('the demo is off by default, and its page never holds the key', async () => {
  expect((await (await startApp()).request('GET', '/')).status).toBe(404);
  const { text } = await (await startApp({ demo: true })).request('GET', '/');
  expect(text).toContain('/demo/curl');
  expect(text).not.toContain(KEY);
});

test('a key is made once and kept, private, beside the data', async () => {
  const folder = temporaryFolder();
  const options = { apiKey: undefined, store: join(folder, 'cuecard.db') };
  const first = await startApp(options);
  await first.stop();
  const key = readFileSync(join(folder, 'api-key'), 'utf8').trim();
  expect(statSync(join(folder, 'api-key')).mode & 0o077).toBe(0);
  expect((await (await startApp(options)).request('POST', '/v1/conversations', {}, { key })).status).toBe(201);
});

test('a mistake in a variable is one line that names it', () => {
  expect(() => createApp({ env: { CUECARD_MAX_ROWS: 'lots' } })).toThrow(/^CUECARD_MAX_ROWS must be a whole.*$/);
  expect(() => createApp({ env: { CUECARD_DEMO: 'maybe' } })).toThrow('CUECARD_DEMO must be true or false.');
  expect(() => readAddress({ PORT: 'http' })).toThrow('PORT must be a number from 0 to 65535.');
  expect(readAddress({ PORT: '', HOST: ' ' })).toEqual({ port: 3000, host: '127.0.0.1' });
});
