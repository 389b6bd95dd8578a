import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test, widgetOn } from '../support/browser.ts';
import { cleanEnvironment } from '../support/process.ts';

test.use({ serverEnv: { CUECARD_DEMO: '1' }, permissions: ['clipboard-read', 'clipboard-write'] });

test('the playground shows, refuses, switches, copies and clears', async ({ server, page, speech }) => {
  await page.goto(server.url);
  const widget = widgetOn(page);
  await widget.connectionIs('open');
  await page.getByLabel('Example').selectOption('dataTable-1');
  await expect(widget.cards).toHaveAttribute('data-layout', 'dataTable');
  await expect(page.getByLabel('Tool response')).toHaveValue(/dataTable/);
  await expect.poll(() => speech.said().length).toBeGreaterThan(0);

  await page.getByLabel('Tool response').fill('{"client_side_data": {"toolType": ""}}');
  await page.getByRole('button', { name: 'Show card' }).click();
  await expect(page.locator('#report code')).toHaveText('client_side_data.toolType');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole('button', { name: 'Copy curl line' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^curl .*"toolType": ""/);
  await page.getByLabel('Locale').selectOption('ar');
  await expect(widget.cards).toHaveAttribute('dir', 'rtl');

  await page.getByRole('button', { name: 'Clear conversation' }).click();
  await expect(widget.cards).toHaveCount(0);
  await page.getByLabel('Example').selectOption('productList-2');
  await expect(widget.cards).toHaveAttribute('data-layout', 'productList');
});

test('on a phone the playground posts once, keeps pasted text and shows what failed', async ({ server, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto(server.url);
  const widget = widgetOn(page);
  await widget.connectionIs('open');
  const [text, report] = [page.getByLabel('Tool response'), page.locator('#report')];
  const show = page.getByRole('button', { name: 'Show card' });
  const { stdout } = await promisify(exec)(await page.locator('#curl').textContent(), { env: cleanEnvironment() });
  expect.soft(JSON.parse(stdout)).toMatchObject({ warnings: [] });

  let posts = 0;
  page.on('request', (request) => request.url().endsWith('/demo/results') && posts++);
  await show.click();
  await expect(report).toContainText('Accepted');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await text.fill('{"mine');
  await show.click();
  await expect(report).toContainText('Refused');
  expect.soft(posts).toBe(2);
  await expect.soft(report).toBeInViewport();

  await page.reload();
  await expect.soft(text).toHaveValue('{"mine');
  await page.getByLabel('Example').selectOption('dataTable-1');
  await expect(text).toHaveValue(/dataTable/);
  await server.kill('SIGKILL');
  await show.click();
  await expect.soft(report).toContainText('could not be reached');
  await page.getByRole('button', { name: 'Restore my text' }).click();
  await expect(text).toHaveValue('{"mine');
});

test("the gallery's cards answer, press, speak and download", async ({ server, page, speech }) => {
  await page.goto(`${server.url}/gallery`);
  const having = async (selector) => {
    const id = await page.locator(`.examples > figure > article:has(${selector})`).first().getAttribute('id');
    return page.locator(`figure:has(> #${id})`);
  };
  const button = (figure, name) => figure.getByRole('button', { name, exact: true }).first();

  const calendar = await having('.cc-one-day');
  await expect.soft(calendar.locator('.cc-replay')).toHaveCSS('width', '44px');
  await calendar.locator('.cc-replay').click();
  await expect.soft.poll(() => speech.said().length).toBe(1);
  const day = calendar.locator('[data-date]:not([aria-disabled])').last();
  await day.click();
  await expect(day).toHaveAttribute('aria-selected', 'true');
  const date = await day.getAttribute('data-date');
  await calendar.locator('[data-times]:visible label').first().click();
  await button(calendar, 'Confirm').click();
  await expect(calendar.locator('.cc-receipt')).toBeVisible();
  await expect(calendar.locator('.sent')).toContainText(date);
  await button(calendar, 'Ask again').click();
  await expect(calendar.locator('.sent')).toBeEmpty();
  await button(calendar, 'Cancel').click();
  await expect(calendar.locator('.cc-receipt')).toHaveText('Cancelled');

  const choice = await having('.cc-option [type=radio]');
  await button(choice, 'Confirm').click();
  await expect(choice.getByRole('alert')).toBeVisible();

  for (const [selector, content] of [
    ['[data-vcard]', /^BEGIN:VCARD/],
    ['.cc-table-download', /,.*\r\n/],
  ]) {
    const [file] = await Promise.all([page.waitForEvent('download'), page.locator(selector).first().click()]);
    expect(readFileSync(await file.path(), 'utf8')).toMatch(content);
  }

  const product = await having('[data-pick-variant]');
  await product.locator('[data-button]').first().click();
  await expect(product.locator('.sent')).toHaveText(
    await product.locator('.cc-buttons').getAttribute('data-pick-variant'),
  );
  await product.locator('label:has([name=variant]:enabled)').first().click();
  await product.locator('[data-button]').first().click();
  await expect(product.locator('.sent')).toContainText('"variant"');

  const guarded = await having('[data-confirms]');
  await guarded.locator('[data-button][popovertarget]').first().click();
  await expect(guarded.locator('.sent')).toBeEmpty();
  await button(guarded, 'Confirm').click();
  await expect(guarded.locator('.sent')).toContainText('"press"');
  await expect(page.locator(':popover-open')).toHaveCount(0);

  await server.kill('SIGKILL');
  const table = await having('.cc-sort');
  await table.locator('.cc-sort').first().click();
  await expect(table.locator('.sent')).toContainText('could not be reached');
});

test("the gallery's switches and controls work", async ({ server, page }) => {
  await page.goto(`${server.url}/gallery`);
  const table = page.locator('#dataTable-1');
  await page.getByLabel('Locale').selectOption('de');
  await expect(table).toHaveAttribute('lang', 'de');
  await table.getByRole('searchbox').fill('no such order');
  await expect(table.locator('tbody tr:nth-child(2)')).toHaveCount(0);
  await expect(table).toHaveAttribute('lang', 'de');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
