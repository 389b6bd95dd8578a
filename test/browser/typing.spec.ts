import { fileURLToPath } from 'node:url';
import { expect, test } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';

const form = (...fields) => toolResponse('form', { fields });

/** Posts a card, and waits for the script that comes with the first card that takes an answer. */
async function show(page, server, { id }, response) {
  await server.post(id, response);
  await page.locator('form').waitFor();
  await page.evaluate((url) => import(url).then(() => {}), `${server.url}/static/widget-answer.js`);
}

/** Holds answers back until the returned function is called. */
async function holdAnswers(page) {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(/\/answer\?/, (route) => promise.then(() => route.continue()));
  return resolve;
}

test('a date that cannot be read is an error at its field, and stays', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  const widget = await embed();
  const typed = { Impossible: '04312031', Half: '0704', Short: '070431' };
  const dates = Object.keys(typed).map((label) => ({ label, type: 'date' }));
  await show(page, server, conversation, form(...dates, { label: 'Empty', type: 'date' }));
  for (const [label, keys] of Object.entries(typed)) await page.getByLabel(label).pressSequentially(keys);
  await widget.button('Send').click();
  for (const { label } of dates) await expect(page.getByLabel(label)).toHaveAccessibleDescription(/Enter a date/);
  await expect(page.getByLabel('Empty')).not.toHaveAttribute('aria-invalid');

  for (const label of ['Impossible', 'Short']) await page.getByLabel(label).fill('2031-01-02');
  await page.getByLabel('Half').focus();
  for (const key of ['ArrowRight', 'ArrowRight', ...'2031', 'Enter']) await page.keyboard.press(key);
  await expect(widget.part('receipt')).toContainText('Half: Jul 4, 2031');
});

test('an international email address is kept as typed', async ({ embed, server, conversation, page }) => {
  const widget = await embed();
  await show(page, server, conversation, form({ label: 'Email', type: 'email' }));
  await page.getByLabel('Email').pressSequentially('jo@bücher.example\n');
  await expect(widget.part('receipt')).toHaveText('Email: jo@bücher.example');
});

test('edits and focus outlast a slow refusal, while the button is busy', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  const widget = await embed();
  const fields = [
    { label: 'Email', type: 'email' },
    { label: 'Notes', type: 'textarea' },
    { label: 'Size', options: ['S', 'M', 'L'] },
    { label: 'Wrap', type: 'checkbox' },
    { label: 'Name' },
  ];
  await show(page, server, conversation, form(...fields));
  const [email, notes, size, wrap, name] = fields.map(({ label }) => page.getByLabel(label));
  const fill = async (address, text, option, checked) => {
    await email.fill(address);
    await notes.fill(text);
    await size.selectOption(option);
    await wrap.setChecked(checked);
  };
  const release = await holdAnswers(page);
  await fill('jo@', 'First', 'S', true);
  await widget.button('Send').click();
  await expect.soft(widget.button('Send')).toHaveAttribute('aria-busy', 'true');
  await fill('jo@example.com', 'Second', 'L', false);
  await name.pressSequentially('J');
  release();
  await expect(email).toHaveAttribute('aria-invalid', 'true');
  await expect(widget.button('Send')).not.toHaveAttribute('aria-busy');
  await page.keyboard.type('o\n');
  await expect(widget.part('receipt')).toHaveText('Email: jo@example.com Notes: Second Size: L Wrap: No Name: Jo');
});

test('a pick confirmed during a slow refusal is sent after it', async ({ embed, server, conversation, page }) => {
  const widget = await embed();
  await show(page, server, conversation, toolResponse('choiceList', { options: ['Tea', 'Coffee'] }));
  const release = await holdAnswers(page);
  await widget.button('Confirm').click();
  await page.getByLabel('Coffee').check();
  await widget.button('Confirm').click();
  release();
  await expect(widget.part('receipt')).toHaveText('Coffee');
});

test('a slow refusal does not turn a calendar back', async ({ embed, server, conversation, page }) => {
  const widget = await embed();
  await show(page, server, conversation, toolResponse('datePicker', { availableDates: ['2031-03-10', '2031-04-15'] }));
  const release = await holdAnswers(page);
  await widget.button('Confirm').click();
  await widget.button('Next month').click();
  await page.locator('[data-date="2031-04-15"]').click();
  const refused = page.waitForEvent('requestfinished', (request) => request.method() === 'POST');
  release();
  await refused;
  await expect(page.locator('form.htmx-request, [aria-busy]')).toHaveCount(0);
  await expect(page.locator('[data-date="2031-04-15"]')).toHaveAttribute('aria-selected', 'true');
  await widget.button('Confirm').click();
  await expect(widget.part('receipt')).toContainText('April 15, 2031');
});

test.describe('a custom layout', () => {
  test.use({ serverEnv: { CUECARD_LAYOUTS: fileURLToPath(new URL('../support/layouts', import.meta.url)) } });

  test('refuses a file and a half-typed time', async ({ embed, server, conversation, page }) => {
    const widget = await embed();
    await show(page, server, conversation, toolResponse('claim', {}));
    await page.getByLabel('Note').fill('Dented');
    await page.getByLabel('Time').pressSequentially('09');
    await page.getByLabel('Photo').setInputFiles({ name: 'a.jpg', mimeType: 'image/jpeg', buffer: Buffer.alloc(1e6) });
    await widget.button('Confirm').click();
    await expect(widget.cards.getByRole('alert')).toHaveText([/incomplete/, /Files cannot be sent/]);
    await page.getByLabel('Time').fill('09:30');
    await widget.button('Confirm').click();
    await expect(widget.part('receipt')).toHaveText('note: Dented time: 09:30');
  });
});
