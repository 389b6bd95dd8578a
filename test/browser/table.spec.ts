import orders from '../../examples/server-rendered/orders.json' with { type: 'json' };
import stacks from '../../src/layouts/stack/examples.json' with { type: 'json' };
import { expect, test } from '../support/browser.ts';

test.beforeEach(({ server, conversation }) => server.post(conversation.id, orders));

test('works by keyboard, keeps the focus, and moves no other tab', async ({ embed, page, context }) => {
  const other = await embed({ page: await context.newPage() });
  const { cards, button } = await embed();
  await cards.getByRole('searchbox').focus();
  for (let stop = 0; stop < 6; stop++) await page.keyboard.press('Tab');
  for (const [direction, total] of [
    ['ascending', '$32.00'],
    ['descending', '$2,480.00'],
  ]) {
    await page.keyboard.press('Enter');
    await expect(cards.locator('[aria-sort]')).toHaveAttribute('aria-sort', direction);
    await expect(cards.locator('tbody tr').first()).toContainText(total);
    await expect(button('Total')).toBeFocused();
  }
  for (let stop = 0; stop < 2; stop++) await page.keyboard.press('Tab');
  const status = await cards.getByRole('status').elementHandle();
  for (const range of ['6–10 of 14', '11–14 of 14']) {
    await page.keyboard.press('Space');
    await expect.poll(() => status.innerText()).toBe(range);
    await expect(button('Next page')).toBeFocused();
  }
  await expect(button('Next page')).toBeDisabled();
  await expect(other.cards.getByRole('status')).toHaveText('1–5 of 14');
  await expect(other.cards.locator('[aria-sort]')).toHaveCount(0);
});

test('a late response does not disturb typing', async ({ embed, page }) => {
  const { cards } = await embed();
  const held = [];
  await page.route('**/v1/widget/cards/**', (route) => held.push(route));
  const search = cards.getByRole('searchbox');
  await search.fill('os');
  await expect.poll(() => held.length).toBe(1);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.keyboard.type('l');
  await held[0].continue();
  await expect(cards.getByRole('status')).not.toHaveText('1–5 of 14');
  await page.keyboard.type('o');
  await page.clock.resume();
  await expect.poll(() => held.at(-1).request().url()).toContain('q=oslo');
  await held.at(-1).continue();
  await expect(cards.getByRole('status')).toHaveText('2 rows');
  await expect(search).toHaveValue('oslo');
  await expect(search).toBeFocused();
});

test('a sort straight after typing keeps the query, and clearing it keeps the sort', async ({ embed, page }) => {
  const { cards, button } = await embed();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await cards.getByRole('searchbox').fill('bogota');
  await button('Total').press('Enter');
  await expect(cards.locator('[aria-sort]')).toHaveText('Total');
  await expect(cards.getByRole('status')).toHaveText('3 rows');
  await page.clock.resume();
  await cards.getByRole('searchbox').fill('');
  await expect(cards.getByRole('status')).toHaveText('1–5 of 14');
  await expect(cards.locator('[aria-sort]')).toHaveText('Total');
});

test('paging or sorting a scrolled table shows its first row, and keeps its column', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  const rows = Array.from({ length: 120 }, (_, index) => [
    `Order ${index + 1}`,
    'Ana Maria de Souza Lima',
    'Rio de Janeiro',
    '$49.50',
  ]);
  const uiData = { headers: ['Order', 'Customer', 'City', 'Total'], rows, sortable: true, pagination: 40 };
  await server.post(conversation.id, { client_side_data: { toolType: 'dataTable', uiData } });
  await page.setViewportSize({ width: 320, height: 700 });
  const { cards, host } = await embed();
  await host.evaluate((element) => element.style.setProperty('height', '400px'));
  const card = cards.last();
  const scroller = card.getByRole('group', { name: 'Table' });
  const signOfMore = (side) =>
    scroller.evaluate((box, side) => getComputedStyle(box.parentElement, side).visibility, side);
  await expect.poll(() => signOfMore('::after')).toBe('visible');
  expect(await signOfMore('::before')).toBe('hidden');

  for (const [name, first] of [
    ['Next page', 'Order 41'],
    ['Total', 'Order 1$'],
  ]) {
    await scroller.evaluate((box) => box.scrollTo(box.scrollWidth, box.scrollHeight));
    await card.getByRole('button', { name }).click();
    await expect(card.locator('td').first()).toHaveText(new RegExp(first));
    await expect(card.locator('tbody tr').first().locator('td').last()).toBeInViewport({ ratio: 0.9 });
  }
  await expect.poll(() => signOfMore('::after')).toBe('hidden');
  expect(await signOfMore('::before')).toBe('visible');
});

test('the two tables of a stack sort and page apart', async ({ embed, server }) => {
  const { id, token } = await server.conversation();
  await server.post(id, stacks[0].response);
  const { cards } = await embed({ options: { token } });
  const [products, cities] = [cards.nth(2), cards.nth(3)];
  await products.getByRole('button', { name: 'Sold' }).click();
  await cities.getByRole('button', { name: 'Next page' }).click();
  await expect(cities.locator('tbody tr')).toHaveText([/Bogotá/]);
  await expect(products.locator('tbody tr')).toHaveText([/Jute/, /Stone/, /Wool/]);
  await expect(cities.getByRole('button', { name: 'Next page' })).toBeFocused();
});
