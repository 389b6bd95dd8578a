import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, card, expect } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  serverEnv: async ({}, use) => {
    const tools = { pick: { builtin: 'answer', protocol: 'vapi' } };
    await useAgentsFile({ shop: { gatewayKey: 'gate', tools } }, use);
  },
  conversation: async ({ server }, use) => use(await server.conversation({ agent: 'shop' })),
  /** Calls the answer tool as Vapi does, and returns what its model would read. */
  say: async ({ server, conversation }, use) => {
    await use(async (input) => {
      const toolCallList = [
        { id: crypto.randomUUID(), type: 'function', function: { name: 'pick', arguments: JSON.stringify(input) } },
      ];
      const call = { id: 'web', assistantOverrides: { variableValues: { cuecard_conversation: conversation.id } } };
      const response = await fetch(`${server.url}/v1/agents/shop/tools/pick`, {
        method: 'POST',
        headers: { 'X-Vapi-Secret': 'gate' },
        body: JSON.stringify({ message: { type: 'tool-calls', toolCallList, call } }),
      });
      return JSON.parse((await response.json()).results[0].result);
    });
  },
});

const named = (word, count) =>
  Array.from({ length: count }, (_, index) => ({ name: `${word} ${index + 1}`, price: 9 }));
const lamps = toolResponse('productList', { products: named('Lamp', 20) }, { metadata: { numbered: true } });

test('"the second one" of a numbered grid is marked in every tab and after a reload', async ({
  page,
  context,
  server,
  conversation,
  embed,
  say,
}) => {
  await server.post(conversation.id, lamps);
  const other = await embed({ page: await context.newPage() });
  await embed({ head: '<input aria-label="Search">' });
  const marked = page.locator('[data-marked]');
  await page.getByLabel('Search').focus();

  expect(await say({ position: '2', label: null })).toMatchObject({ answer: null, item: { name: 'Lamp 2' } });
  await expect(marked).toContainText('Lamp 2');
  await expect(marked).toHaveCSS('outline-style', 'solid');
  await expect(other.host.locator('[data-marked]')).toContainText('Lamp 2');

  for (const position of [8, 19]) {
    await say({ label: `lamp ${position}` });
    await expect(marked).toContainText(`Lamp ${position}`);
    await expect(marked).toBeInViewport({ ratio: 1 });
  }
  await expect(page.getByLabel('Search')).toBeFocused();

  // The widget scrolled by itself, so it goes on following the conversation.
  await say({ position: 7 });
  await expect(marked).toContainText('Lamp 7');
  await server.post(conversation.id, card('Next'));
  await expect(page.getByText('Next')).toBeInViewport();

  await say({ position: 1 });
  await page.reload();
  await expect(marked).toContainText(['Lamp 7', 'Arc lamp']);
  await expect(marked.last()).toBeInViewport({ ratio: 1 });
});

test('a variant is checked, a table turns its page, and a mark does not pass to a later card', async ({
  page,
  server,
  conversation,
  embed,
  say,
}) => {
  await embed();
  const marked = page.locator('[data-marked]');
  const show = (response) => server.post(conversation.id, response);
  const coat = toolResponse('productDetail', { name: 'Coat', variants: ['S', 'M'] });
  const rows = named('Order', 40).map(({ name }) => [name, [{ label: 'Track', name: 'track' }]]);
  const table = toolResponse('dataTable', { columns: [{ label: 'Order' }, { label: 'Do', type: 'actions' }], rows });
  const cards = [coat, table].map((each) => each.client_side_data);
  await show(toolResponse('stack', { cards }, { metadata: { key: 'k' } }));

  await say({ label: 'm' });
  await expect(marked.getByRole('radio', { name: 'M' })).toBeChecked();
  await page.getByRole('radio', { name: 'S' }).check();
  await expect(marked).toHaveCount(0);

  await say({ label: 'order 25' });
  await expect(marked).toContainText('Order 25');
  await expect(marked).toBeInViewport();
  await expect(page.getByRole('radio', { name: 'S' })).toBeChecked();
  await page.getByRole('button', { name: /next/i }).click();
  await expect(page.getByText('Order 31')).toBeVisible();
  await expect(marked).toHaveCount(0);
  await page.getByRole('button', { name: /previous/i }).click();
  await expect(marked).toContainText('Order 25');

  await show(toolResponse('stack', { cards }, { metadata: { key: 'k', title: 'Later' } }));
  await expect(page.getByText('Later')).toBeVisible();
  await expect(marked).toHaveCount(0);
});

test('a mark keeps clear of an item that has no box of its own', async ({ page, server, conversation, embed, say }) => {
  await embed();
  for (const [toolType, uiData] of Object.entries({
    order: { items: named('Line', 2) },
    comparison: { items: named('Plan', 2), rows: [{ label: 'Seats', values: [1, 5] }] },
    productList: { products: named('Lamp', 1) },
  })) {
    await server.post(conversation.id, toolResponse(toolType, uiData));
    await say({ position: 1 });
    const gap = await page.locator(`[data-layout=${toolType}] [data-marked]`).evaluate((item) => {
      const { paddingLeft, outlineOffset } = getComputedStyle(item);
      return Number.parseFloat(paddingLeft) + Number.parseFloat(outlineOffset);
    });
    expect.soft(gap, toolType).toBeGreaterThanOrEqual(6);
  }
});
