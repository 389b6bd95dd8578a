import { expect, test } from '../support/browser.ts';

test('the pointer and keys show a point, and the table stays open as it pages', async ({
  server,
  conversation,
  embed,
  page,
}) => {
  const values = Array.from({ length: 14 }, (_, index) => 100 + index);
  await server.post(conversation.id, {
    client_side_data: { toolType: 'chart', uiData: { series: [{ name: 'Orders', values }] } },
  });
  const { cards, button } = await embed();
  const plot = cards.locator('.cc-chart-plot');
  const tip = cards.locator('.cc-chart-tip');
  // The script loads after the card.
  await expect(async () => {
    await plot.hover({ position: { x: 1, y: 40 } });
    expect(await tip.textContent()).toContain('Orders 100');
  }).toPass();
  await plot.press('End');
  await page.keyboard.press('ArrowLeft');
  await expect(tip).toContainText('Orders 112');
  await page.keyboard.press('Escape');
  await expect(tip).toBeEmpty();
  await cards.locator('summary').click();
  await button('Next page').click();
  await expect(cards.getByText('13–14 of 14')).toBeVisible();
});
