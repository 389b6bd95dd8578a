import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, card, expect } from '../support/browser.ts';
import { temporaryFolder } from '../support/process.ts';
import { API_KEY, ServerProcess } from '../support/server.ts';

const MAPPING = {
  $if: 'hits',
  toolType: 'productList',
  uiData: { products: { $each: 'hits', name: '{{ title }}', price: '{{ price }}' } },
};

/** A server whose agent's webhook goes to a port that was just closed. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  server: async ({}, use) => {
    const listener = createServer().listen(0, '127.0.0.1');
    await once(listener, 'listening');
    const url = `http://127.0.0.1:${listener.address().port}/hook`;
    const endpoint = { protocol: 'webhook', url, secret: `whsec_${btoa('a secret that only tests know')}` };
    const folder = temporaryFolder();
    const config = join(folder.path, 'agents.json');
    writeFileSync(
      config,
      JSON.stringify({ agents: { shop: { currency: 'EUR', endpoint, cards: { find_lamps: MAPPING } } } }),
    );
    const server = await new ServerProcess({ CUECARD_INSPECTOR: '1', CUECARD_CONFIG: config }).start();
    listener.close();
    await use(server);
    await server.close();
    folder.remove();
  },
});

test('the inspector alone shows a mistyped key, a mapping that misses and a dead webhook', async ({
  server,
  page,
  context,
}) => {
  const violations: string[] = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && violations.push(message.text()));
  const { id, token } = await server.conversation({ agent: 'shop' });
  const entry = (text: string) => page.locator('.entry', { hasText: text });
  const status = page.locator('#dock [role=status] span:visible');
  const signIn = async () => {
    await page.getByLabel('API key').fill(API_KEY);
    await page.getByRole('button', { name: 'Sign in' }).click();
  };

  await page.goto(`${server.url}/inspector`);
  await signIn();
  await page.getByRole('link', { name: id }).click();
  await expect(page.getByText('Nothing has happened yet')).toBeVisible();

  await test.step('each fault arrives live, with its cause', async () => {
    await server.post(id, undefined, { tool: 'find_lamps', call: 'find', status: 'pending' });
    await expect(entry('find_lamps')).toContainText('still running');
    await server.post(id, { items: [{ title: 'Arc', price: 49.5 }] }, { call: 'find' });
    await server.post(id, { client_side_dta: card('Offers').client_side_data }, { tool: 'offers' });
    const message = { headers: { Authorization: `Bearer ${token}` }, data: { text: 'Anyone there?' } };
    await page.request.post(`${server.url}/v1/widget/messages`, message);
    await expect(entry('find_lamps')).toContainText(/No card: no \$if held.*"hits"/);
    await expect(entry('offers').locator('.warnings')).toContainText(/client_side_dta.*spelled "client_side_data"/);
    await expect(entry('Anyone there?')).toContainText(/not delivered yet.*Nothing is listening/);
    await expect(page.locator('.entry')).toHaveCount(3);
    await expect(entry('Anyone there?')).toBeInViewport();
  });

  await test.step('a reader keeps their place, focus and selection', async () => {
    const output = entry('find_lamps').getByRole('group', { name: 'Output' });
    await output.focus();
    await output.selectText();
    await page.evaluate(() => scrollTo(0, 0));
    await server.post(id, card('Bestsellers'), { tool: 'best' });
    await expect(entry('Bestsellers').locator('.cc-card')).toContainText('Arc lamp');
    await expect(output).toBeFocused();
    expect(await page.evaluate(() => [scrollY, String(getSelection()).includes('"items"')])).toEqual([0, true]);
    await page.getByRole('button', { name: 'New entries' }).click();
    await expect(entry('Bestsellers')).toBeInViewport();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });

  await test.step('the mapping is mended in the editor before its script has come, and nothing is kept', async () => {
    const typed = Promise.withResolvers<void>();
    await page.route('**/editor.js', (route) => typed.promise.then(() => route.continue()));
    await entry('find_lamps').getByRole('link', { name: 'Open in the mapping editor' }).click();
    const mapping = page.getByRole('textbox', { name: 'Mapping' });
    await mapping.fill((await mapping.inputValue()).replaceAll('hits', 'items'));
    typed.resolve();
    await expect(page.locator('#card')).toContainText('€49.50');
    expect(await page.evaluate(() => sessionStorage.length + localStorage.length)).toBe(0);
    await page.getByRole('link', { name: 'Back to the conversation' }).click();
    await expect(status).toHaveText('Live');
  });

  await test.step('a page whose script did not come does not claim to be live', async () => {
    for (const script of ['**/htmx.min.js', '**/inspector.js']) {
      await page.route(script, (route) => route.abort(), { times: 1 });
      await page.reload();
      await expect(status).toContainText('Not live');
    }
    await page.getByRole('link', { name: 'Reload' }).click();
    await expect(status).toHaveText('Live');
  });

  await test.step('a poll that fails says why, and leaves the page', async () => {
    await server.kill();
    await expect(status).toContainText('Cuecard is not answering');
    await server.start();
    await expect(status).toHaveText('Live');
    await context.clearCookies();
    await expect(status).toContainText('Your sign-in has ended');
    await expect(page.locator('.entry')).toHaveCount(4);
    await page.getByRole('link', { name: 'Sign in again' }).click();
    await signIn();
    await expect(page.locator('.entry')).toHaveCount(4);
    await server.request('DELETE', `/v1/conversations/${id}`);
    await expect(status).toContainText('expired or been erased');
  });
  expect(violations).toEqual([]);
});
