import { expect, test } from 'vitest';
import { KEY, note, startApp } from '../support/app.ts';
import { layouts } from '../support/cards.ts';

function post(server, path, fields = {}, headers = { 'HX-Request': 'true' }) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return fetch(server.url + path, { method: 'POST', body, headers });
}

test.each([{}, { 'HX-Request': 'true', 'Sec-Fetch-Site': 'cross-site' }])('refuses a post with %j', async (headers) => {
  const server = await startApp({ demo: true });
  for (const path of ['/demo/results', '/demo/clear']) {
    expect((await post(server, path, { example: 'productList-1' }, headers)).status).toBe(403);
  }
});

test("the curl line's route takes no post from a page", async () => {
  const { url } = await startApp({ demo: true });
  const send = (headers) => fetch(`${url}/demo/curl`, { method: 'POST', body: JSON.stringify(note('Hi')), headers });
  expect((await send({})).status).toBe(200);
  expect((await send({ Origin: 'https://other.example' })).status).toBe(403);
});

test('posting and clearing leave other conversations alone, and never show the key', async () => {
  const server = await startApp({ demo: true });
  const { id, token } = await server.conversation();
  await server.post(id, note('mine'));
  const posted = await (await post(server, '/demo/results', { token, example: 'productList-1' })).text();
  expect(posted).toContain('Accepted');
  expect(posted).not.toContain(KEY);
  expect((await post(server, '/demo/clear', { token })).status).toBe(200);
  expect((await server.read(token)).cards).toEqual([expect.stringContaining('mine')]);
});

test('the gallery draws every example, and links under its prefix', async () => {
  const server = await startApp({ demo: true, basePath: '/cards', prefix: '/cards' });
  const { text } = await server.request('GET', '/gallery?locale=nonsense');
  const examples = [...layouts.byName.values()].flatMap((layout) => layout.examples);
  expect(text.match(/<article class="cc-card" id="\w+-\d+"/g)).toHaveLength(examples.length);
  expect(text).toContain(`hx-get="${server.url}/gallery/dataTable-1`);
});
