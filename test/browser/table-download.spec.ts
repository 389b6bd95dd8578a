import { readFileSync } from 'node:fs';
import { expect, test } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';

const rows = Array.from({ length: 10_000 }, (_, n) => [n, `${'é'.repeat(40)} ${n % 2 ? 'odd' : 'even'}`]);
const table = toolResponse('dataTable', { headers: ['N', 'Kind'], rows, searchable: true, download: true });

test('the widget saves the searched table under a strict CSP, and tells of a failure', async ({
  page,
  server,
  conversation,
  embed,
}) => {
  const policy = `default-src 'none'; script-src 'self' 'unsafe-inline' ${server.url}; connect-src ${server.url}`;
  const { cards, button } = await embed({ headers: { 'Content-Security-Policy': policy } });
  const loaded = page.waitForResponse(/widget-table/);
  await server.post(conversation.id, table);
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  await cards.getByRole('searchbox').fill('odd');

  await page.route('**/download?*', (route) => route.abort(), { times: 1 });
  await button('Download CSV').press('Enter');
  await expect(cards.getByRole('alert')).toHaveText('That did not go through. Try again.');
  const request = page.waitForRequest('**/download?*');
  expect(await savedLines(page, button('Download CSV'))).toHaveLength(5001);
  expect((await request).url()).not.toContain(conversation.token);
  await expect(cards.getByRole('alert')).toHaveCount(0);
});

test.describe('with scripts off', () => {
  test.use({ javaScriptEnabled: false });

  test("a site's own page saves the whole table", async ({ page, server, site }) => {
    const html = await (await server.request('POST', '/v1/render?controls=/orders', table)).text();
    await page.goto(site.serve('/orders', `<!doctype html><meta charset="utf-8">${html}`));
    expect(await savedLines(page, page.getByRole('link', { name: 'Download CSV' }))).toHaveLength(10_001);
  });
});

async function savedLines(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.press('Enter')]);
  expect(download.suggestedFilename()).toBe('Table.csv');
  const text = readFileSync(await download.path(), 'utf8');
  expect(text.slice(0, 7)).toBe('\ufeffN,Kind');
  return text.trimEnd().split('\r\n');
}
