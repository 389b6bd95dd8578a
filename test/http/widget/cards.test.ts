import { expect, test } from 'vitest';
import { note, startApp } from '../../support/app.ts';
import { toolResponse } from '../../support/cards.ts';

const table = toolResponse('dataTable', { headers: ['N'], rows: [[2], [1]], sortable: true, searchable: true });

test("a token gets its own conversation's cards only", async () => {
  const server = await startApp();
  const [own, other] = [await server.conversation(), await server.conversation()];
  await server.post(own.id, note('mine'), { call: 'a/b?é' });
  const get = (key) =>
    server.request('GET', `/v1/widget/cards/${encodeURIComponent('a/b?é')}?page=x`, undefined, { key });
  expect((await get(own.token)).text).toContain('mine');
  expect((await get(other.token)).status).toBe(404);
});

test("controls lead to the site's URL and keep its query; a script URL is refused", async () => {
  const server = await startApp();
  const render = (controls) => server.request('POST', `/v1/render?${new URLSearchParams({ controls })}`, table);
  const { text } = await render('/orders?tab=a"b&page=9');
  expect(text).toMatch(/action="\/orders".*name="tab" value="a&quot;b"/s);
  expect(text).not.toMatch(/hx-get|value="9"/);
  expect((await render(' javascript:alert(1)')).status).toBe(422);
  expect((await render('')).text).not.toContain('<form');
});
