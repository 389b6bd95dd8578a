import { expect, test } from '../support/browser.ts';

const picker = (uiData) => ({ client_side_data: { toolType: 'datePicker', uiData } });
const day = (page, date) => page.locator(`[data-date="${date}"]`);
const days = picker({ availableDates: ['2027-03-01', '2027-03-31', '2027-07-06'], selectedDate: '2027-03-31' });

test('keys cross months and pick, and another tab stays put', async ({
  embed,
  server,
  conversation,
  page,
  context,
}) => {
  const other = await embed({ page: await context.newPage() });
  const widget = await embed();
  const loaded = page.waitForResponse(/widget-calendar/);
  await server.post(conversation.id, days);
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  await widget.button('Next month').press('Tab');
  await expect(day(page, '2027-03-31')).toBeFocused();

  const steps = 'PageUp 02-28,ArrowRight 03-01,End 03-06,Home 02-28,ArrowDown 03-07,PageDown 04-07,ArrowUp 03-31';
  for (const [key, date] of steps.split(',').map((step) => step.split(' '))) {
    await page.keyboard.press(key);
    await expect(day(page, `2027-${date}`)).toBeFocused();
    await expect(page.locator('[data-date][tabindex="0"]')).toHaveCount(1);
  }
  for (const key of ['PageUp', 'ArrowRight']) await page.keyboard.press(key);
  await expect(day(page, '2027-03-01')).toBeFocused();
  await page.keyboard.press('Space');

  for (const [name, month] of [
    ['Next month', 'April 2027'],
    ['Previous month', 'March 2027'],
  ]) {
    await widget.button(name).press('Enter');
    await expect(page.getByRole('grid', { name: month })).toBeVisible();
    await expect(widget.button(name)).toBeFocused();
  }
  await expect(page.locator('input:checked')).toHaveValue('2027-03-01');
  await expect(page.locator('[aria-selected=true]')).toHaveAttribute('data-date', '2027-03-01');

  await widget.button('Next available: July 2027').press('Enter');
  await expect(day(page, '2027-07-06')).toBeFocused();
  await expect(day(other.page, '2027-03-31')).toHaveAttribute('aria-selected', 'true');
});

test("a day shows its own slots, and leaves another card's pick alone", async ({
  embed,
  server,
  conversation,
  page,
}) => {
  await embed();
  const loaded = page.waitForResponse(/widget-calendar/);
  await server.post(conversation.id, days);
  await server.post(conversation.id, picker({ availableDates: ['2027-05-04T09:00', '2027-05-06T14:00'] }));
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  await expect(page.getByRole('radio')).toHaveAccessibleName(/9:00/);

  await day(page, '2027-05-06').click();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');

  await expect(page.getByRole('radio', { checked: true })).toHaveAccessibleName(/2:00/);
  await expect(page.locator('input:checked')).toHaveCount(2);
});

for (const [timezoneId, locale, weekday, forward] of [
  ['America/Los_Angeles', 'en-US', 'Sunday', 'ArrowRight'],
  ['Pacific/Auckland', 'es-ES', 'lunes', 'ArrowRight'],
  ['Africa/Cairo', 'ar-EG', 'السبت', 'ArrowLeft'],
]) {
  test.describe(`${locale} in ${timezoneId}`, () => {
    test.use({ timezoneId, locale });

    test('1 March stays 1 March, in the local week', async ({ embed, server, conversation, page }) => {
      await embed();
      const loaded = page.waitForResponse(/widget-calendar/);
      await server.post(conversation.id, picker({ availableDates: ['2027-03-01'] }));
      await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());

      await expect(page.locator('[data-date]:not([aria-disabled])')).toHaveAttribute('data-date', '2027-03-01');
      await expect(page.locator('th').first()).toHaveAttribute('abbr', weekday);
      await day(page, '2027-03-01').press(forward);
      await expect(day(page, '2027-03-02')).toBeFocused();
    });
  });
}

test('a pick outlives paging and a refusal, and is confirmed from another month', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  const widget = await embed();
  const loaded = page.waitForResponse(/widget-calendar/);
  await server.post(
    conversation.id,
    picker({ availableDates: ['2027-05-04T09:00', '2027-05-04T14:00', '2027-06-08T11:00'] }),
  );
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  const kept = page.locator('.cc-kept');
  await page.getByRole('radio', { name: /2:00/ }).check();
  await widget.button('Next month').click();
  await expect(kept).toHaveText(/Tuesday, May 4, 2027 2:00/, { useInnerText: false });
  await expect(kept).toBeVisible();
  await widget.button('Previous month').click();
  await expect(page.getByRole('radio', { checked: true })).toHaveAccessibleName(/2:00/);
  await expect(kept).toBeHidden();
  await widget.button('Next month').click();
  await expect(kept).toBeVisible();

  await page.route(/\/answer/, (route) => route.continue({ postData: 'answer=submit&value=2027-05-05' }), { times: 1 });
  await widget.button('Confirm').click();
  await expect(page.getByRole('alert').filter({ hasText: 'not available' })).toBeVisible();
  await expect(kept).toBeVisible();
  await widget.button('Confirm').click();
  await expect(page.getByText(/May 4, 2027 at 2:00/).first()).toBeVisible();
});

test('a crowded month fetches the slots of a day', async ({ embed, server, conversation, page }) => {
  const widget = await embed();
  const loaded = page.waitForResponse(/widget-calendar/);
  const availableDates = Array.from({ length: 1200 }, (_, n) => new Date(Date.UTC(2027, 2, 1) + n * 1_800_000));
  await server.post(conversation.id, picker({ availableDates }));
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  await day(page, '2027-03-20').press('Enter');
  await expect(page.locator('[data-times="2027-03-20"]')).toBeVisible();
  await expect(day(page, '2027-03-20')).toBeFocused();
  await day(page, '2027-03-03').click();
  await page.locator('[data-times="2027-03-03"] label').nth(2).click();
  await widget.button('Confirm').click();
  await expect(page.locator('.cc-receipt')).toContainText('March 3, 2027');
});
