import { expect, test } from 'vitest';
import { demoEditor } from '../../src/demo/editor-mount.ts';
import { startApp } from '../support/app.ts';

function post(server, fields, headers: object = { 'HX-Request': 'true' }) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return fetch(`${server.url}/mapping`, { method: 'POST', body, headers });
}

test('each example is drawn by its proposal with no warning, under a prefix', async () => {
  const server = await startApp({ demo: true, basePath: '/cards', prefix: '/cards' });
  expect((await server.request('GET', '/mapping')).text).toContain(`src="${server.url}/static/editor.js"`);
  const { examples } = await demoEditor.open(undefined, `${server.url}/`);
  expect(examples.length).toBeGreaterThan(2);
  for (const { name, response } of examples) {
    expect(await (await post(server, { response, propose: 'asked' })).text(), name).toContain('with no warnings');
  }
});

test('texts stay text, and other sites and oversized work are refused', async () => {
  const server = await startApp({ demo: true, maxResultBytes: 2000 });
  const tag = '</pre></textarea><img src=x>';
  const mapping = JSON.stringify({ toolType: 'x', uiData: { [tag]: `{{ length(\`1\`) || '${tag}' }}` } });
  const drawn = await (await post(server, { response: JSON.stringify({ tag }), mapping, tool: tag })).text();
  expect(drawn).toContain('&lt;img src=x&gt;');
  expect(drawn).not.toContain('<img src=x>');

  expect((await post(server, { mapping }, {})).status).toBe(403);
  const oversized = await post(server, { response: ' '.repeat(3000) });
  expect(oversized.status).toBe(413);
  expect(await oversized.text()).toMatch(/id="outcome".*CUECARD_MAX_RESULT_BYTES/s);
});
