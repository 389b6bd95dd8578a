import { expect, test } from 'vitest';
import { note, startApp } from '../../support/app.ts';

const streamStatus = async (server, key) =>
  (await server.request('HEAD', '/v1/widget/stream', undefined, { key })).status;

test('a known id gets another token, and its newest 100 work', async () => {
  const server = await startApp();
  const tokens = [];
  for (let n = 0; n < 101; n++) tokens.push((await server.conversation({ id: 'auth0|a.b/é' })).token);
  expect(await streamStatus(server, tokens[0])).toBe(401);
  expect(await streamStatus(server, tokens[1])).toBe(200);
  expect(await streamStatus(server, tokens[100])).toBe(200);
  expect((await server.post('auth0|a.b/é', note('a'))).status).toBe(200);
  expect(server.streams.size).toBe(0);
});

test('a token is stored hashed, and cannot publish', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const stored = JSON.stringify(await server.store.get(id, ['tokens:']));
  expect(stored).toContain('tokens:');
  expect(stored).not.toContain(token.split('.')[1]);
  expect((await server.request('POST', `/v1/conversations/${id}/results`, note('a'), { key: token })).status).toBe(401);
});

test('a setting that differs is 409, and another spelling of it is not', async () => {
  const server = await startApp();
  await server.conversation({ id: 7, locale: 'en-US', currency: 'USD', timeZone: 'Europe/Paris' });
  const again = (body) => server.request('POST', '/v1/conversations', { id: '7', ...body });
  expect((await again({ locale: 'en_us', currency: 'usd', timeZone: 'europe/paris', baseUrl: null })).status).toBe(200);
  expect((await again({ locale: 'fr' })).json).toMatchObject({ status: 409, errors: [{ path: 'locale' }] });
});

test('bad settings are refused by path', async () => {
  const server = await startApp();
  const body = { id: 'a\nb', locale: 'not a tag', timeZone: 'Mars', currency: 'dollars', baseUrl: 'javascript:1' };
  const { json } = await server.request('POST', '/v1/conversations', body);
  expect(json.errors.map(({ path }) => path)).toEqual(Object.keys(body));
  expect((await server.request('POST', '/v1/conversations', { timezone: 'UTC' })).json.detail).toContain('timezone');
});

test('erasing ends streams and voids tokens, even if the id is used again', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  await server.post(id, note('a'));
  const stream = await server.read(token);
  expect((await server.request('DELETE', `/v1/conversations/${id}`)).status).toBe(204);
  await expect.poll(() => stream.ended).toBe(true);
  expect((await server.post(id, note('b'))).status).toBe(404);
  expect((await server.request('DELETE', `/v1/conversations/${id}`)).status).toBe(404);
  const again = await server.conversation({ id });
  expect(await streamStatus(server, token)).toBe(401);
  expect((await server.read(again.token)).cards).toEqual([]);
});
