import { join } from 'node:path';
import { expect, test } from '../support/browser.ts';
import { cleanEnvironment, Program } from '../support/process.ts';
import { API_KEY } from '../support/server.ts';

test('the order panel example follows results and errors, and draws a delivery itself', async ({ page, server }) => {
  const env = { ...cleanEnvironment(), PORT: '0', CUECARD_URL: server.url, CUECARD_API_KEY: API_KEY };
  const shop = new Program(process.execPath, [join(import.meta.dirname, '../../examples/order-panel/server.mjs')], {
    env,
  });
  try {
    const [url] = await shop.printed(/http:\/\/localhost:\d+\//);
    await page.goto(url);
    const ask = (name: string) => page.getByRole('button', { name }).click();
    const rows = page.locator('aside tr');
    const order = [/1 × Arc lamp\$49.50/, /2 × Warm bulb\$12.00/, /Total\$61.50/];

    await ask('Add a lamp and bulbs');
    await expect(rows).toHaveText(order);
    await ask('Add a linen shade');
    await expect(page.locator('#problem')).toHaveText('The linen shade is out of stock.');
    await expect(rows).toHaveText(order);
    await page.reload();
    await expect(rows).toHaveText(order);
    await expect(page.locator('agent-standard')).toContainText('The lamp and both bulbs');
    await ask('Track my parcel');
    await expect(page.locator('agent-standard .delivery')).toContainText('Out for delivery');
    await expect(page.locator('agent-standard .delivery')).toBeVisible();
    await ask('Add a lamp and bulbs');
    await expect(page.locator('#problem')).toBeHidden();
  } finally {
    await shop.kill();
  }
});
