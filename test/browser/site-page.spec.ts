import { expect, test } from '../support/browser.ts';
import { Program } from '../support/process.ts';
import { API_KEY } from '../support/server.ts';

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with scripts ${javaScriptEnabled ? 'on' : 'off'}`, () => {
    test.use({ javaScriptEnabled });

    test("a site's own page sorts, pages and searches", async ({ page, network }) => {
      const env = { CUECARD_URL: network.url, CUECARD_API_KEY: API_KEY, PORT: '0' };
      const site = new Program(process.execPath, ['examples/server-rendered/server.mjs'], { env });
      try {
        await page.goto((await site.printed(/http:\S+\//))[0]);
        const loads = [];
        page.on('request', (request) => request.isNavigationRequest() && loads.push(request.url()));
        const total = page.getByRole('link', { name: 'Total' });
        await total.press('Enter');
        await expect(page.locator('tbody tr').first()).toContainText('$32.00');
        if (javaScriptEnabled) await expect(total).toBeFocused();
        await page.getByRole('link', { name: 'Next page' }).press('Enter');
        await expect(page.getByRole('status')).toHaveText('6–10 of 14');
        await page.getByRole('searchbox').fill('bogota');
        await page.keyboard.press('Enter');
        await expect(page.locator('td:last-child')).toHaveText(['$49.50', '$310.00', '$2,480.00']);
        expect(loads).toHaveLength(javaScriptEnabled ? 0 : 3);

        if (javaScriptEnabled) await page.getByRole('searchbox').fill('oslo');
        await total.click();
        await expect(page.locator('[aria-sort]')).toHaveAttribute('aria-sort', 'descending');
        await expect.soft(page.getByRole('searchbox')).toHaveValue(javaScriptEnabled ? 'oslo' : 'bogota');
        await expect.soft(page.locator('tbody tr')).toHaveCount(javaScriptEnabled ? 2 : 3);

        await network.close();
        await total.click();
        await expect(page.getByRole('alert')).toContainText('could not be loaded');
        await expect(page.getByRole('link', { name: 'Try again' })).toHaveAttribute('href', /q=(oslo|bogota)/);
      } finally {
        await site.kill();
      }
    });
  });
}
