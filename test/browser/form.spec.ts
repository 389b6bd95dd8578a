import examples from '../../src/layouts/form/examples.json' with { type: 'json' };
import { expect, test } from '../support/browser.ts';

test('keys alone fill in, correct, send and cancel a form at 320 px', async ({ embed, server, conversation, page }) => {
  await page.setViewportSize({ width: 320, height: 700 });
  const widget = await embed();
  await server.post(conversation.id, examples[1].response);
  const [email, day] = [page.getByLabel('Email'), page.getByLabel('Day', { exact: true })];
  await page.getByLabel('Name').press('Tab');
  await page.keyboard.type('mara@');
  await page.getByLabel('Seating').press('End');
  await page.getByLabel('Allergies').pressSequentially('No nuts\nWindow');
  for (const key of ['Tab', 'Space', 'Tab', 'Enter']) await page.keyboard.press(key);

  await expect(email).toHaveAccessibleDescription(/Enter an email address/);
  await expect(email).toBeFocused();
  await expect(email).toHaveValue('mara@');
  await expect(email).toHaveCSS('font-size', '16px');
  await expect(day).toHaveAttribute('aria-invalid', 'true');
  expect(await widget.cards.evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);

  await page.keyboard.press('End');
  await page.keyboard.type('example.com\n');
  await expect(day).toBeFocused();
  await expect(email).not.toHaveAttribute('aria-invalid');
  await page.keyboard.type('03012027\n');
  await expect(widget.part('receipt')).toHaveText(
    `Name: Mara Lindqvist Email: mara@example.com Day: Mar 1, 2027 Guests: 2 Seating: Terrace
     Allergies or wishes: No nuts Window Remind me the day before: No`,
  );

  await server.post(conversation.id, examples[0].response);
  await widget.button('Cancel').press('Enter');
  await expect(widget.part('receipt').last()).toHaveText('Cancelled');
});
