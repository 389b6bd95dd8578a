import AxeBuilder from '@axe-core/playwright';
import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, expect } from '../support/browser.ts';
import { addButton, startCartApi } from '../support/cart-api.ts';
import { hostPage } from '../support/host-page.ts';
import { toolResponse } from '../support/responses.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  api: async ({}, use) => {
    const api = await startCartApi();
    await use(api);
    await api.close();
  },
  serverEnv: async ({ api }, use) => {
    await useAgentsFile({ shop: { tools: api.tools } }, use);
  },
  conversation: async ({ server }, use) =>
    use(await server.conversation({ agent: 'shop', headers: { Authorization: 'Bearer visitor' } })),
});

const grid = (actions) => toolResponse('productList', { products: [{ name: 'Wool cap', price: 25, actions }] });
const coat = toolResponse(
  'productDetail',
  { name: 'Rain coat', variants: ['S', 'M'] },
  { actions: [addButton('coat')] },
);
const button = (within, name) => within.getByRole('button', { name, exact: true });
const announced = (page, hasText) => page.locator('[aria-live] p', { hasText });
const layout = (page, name) => page.locator(`article[data-layout=${name}]`);

test('a visitor fills a cart, changes it and checks out, with one cart on the screen', async ({
  page,
  api,
  server,
  conversation,
  embed,
}) => {
  await server.post(conversation.id, coat);
  await server.post(conversation.id, grid([addButton('cap')]));
  await embed();
  await page.evaluate(() => {
    const root = document.querySelector('agent-standard').shadowRoot;
    window.mostCarts = 0;
    new MutationObserver(() => {
      window.mostCarts = Math.max(window.mostCarts, root.querySelectorAll('[data-layout=order]').length);
    }).observe(root, { subtree: true, childList: true });
  });
  const [detail, cart] = [layout(page, 'productDetail'), layout(page, 'order')];
  const lines = cart.locator('[part~=item]');

  await button(detail, 'Add to cart').click();
  await expect(detail.getByRole('alert')).toHaveText('Choose an option first');
  await detail.getByRole('radio', { name: 'M' }).check();
  await expect(detail.getByRole('alert')).toHaveCount(0);
  await button(detail, 'Add to cart').click();
  await expect(lines).toContainText(['Size M']);
  await button(layout(page, 'productList'), 'Add to cart').dblclick();
  await expect(lines).toContainText(['Rain coat', 'Wool cap']);

  await button(lines.first(), '+').focus();
  await page.keyboard.press('Enter');
  await expect(cart).toContainText('$265');
  await expect(button(lines.first(), '+')).toBeFocused();
  await button(lines.last(), 'Remove').click();
  await expect(lines).toHaveCount(1);
  expect(await cart.evaluate((card) => card.matches(':focus-within'))).toBe(true);
  expect(await page.evaluate('mostCarts')).toBe(1);

  await page.reload();
  await expect(cart).toContainText('$240');
  await button(cart, 'Check out').click();
  await expect(page.getByRole('alertdialog')).toContainText('Pay $240?');
  expect(
    (await new AxeBuilder({ page }).disableRules('heading-order').include('agent-standard').analyze()).violations,
  ).toEqual([]);
  await button(cart, 'Cancel').click();
  await button(cart, 'Check out').click();
  await button(cart, 'Confirm').dblclick();
  await expect(cart).toContainText('Thank you');
  expect(api.calls).toEqual([
    { tool: 'add', sku: 'coat', variant: 'M' },
    { tool: 'add', sku: 'cap' },
    { tool: 'set_quantity', sku: 'coat', quantity: 2 },
    { tool: 'set_quantity', sku: 'cap', quantity: 0 },
    { tool: 'checkout' },
  ]);
});

test('a button shows its state in each tab, and a press whose reply is lost counts once', async ({
  page,
  context,
  api,
  server,
  conversation,
  embed,
}) => {
  await server.post(conversation.id, grid([{ ...addButton('cap'), once: true }]));
  await embed();
  const other = await context.newPage();
  await embed({ page: other });
  const [here, there] = [page, other].map((tab) => button(tab, 'Add to cart'));
  const slow = Promise.withResolvers();
  api.before = () => slow.promise;
  await here.click();
  await expect(there).toHaveAttribute('aria-busy', 'true');
  slow.resolve(500);
  for (const tab of [page, other]) await expect(tab.getByRole('alert')).toHaveText('That did not work. Try again.');

  api.before = undefined;
  await page.route('**/press?*', (route) => route.fetch().then(() => route.abort()));
  await here.click();
  await expect(layout(page, 'order')).toContainText('Wool cap');
  await other.reload();
  for (const each of [here, there]) {
    await expect(each).toHaveAttribute('data-status', 'done');
    await expect(each).toBeDisabled();
  }
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(announced(page, '(done)')).toHaveText(['Add to cart: Wool cap (done)']);
  await expect(announced(other, '(done)')).toHaveCount(0);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  expect(api.calls).toHaveLength(2);
});

test("a button's failure does not hide its neighbour's unknown outcome", async ({
  page,
  api,
  server,
  conversation,
  embed,
}) => {
  await server.post(conversation.id, grid([{ ...addButton('cap'), label: 'Buy' }, addButton('cap')]));
  await embed();
  const unknown = 'It is not known whether this went through. Check before you try again.';
  api.before = () => 504;
  await button(page, 'Buy').click();
  await expect(page.getByRole('alert')).toHaveText([unknown]);
  api.before = () => 500;
  await button(page, 'Add to cart').click();
  await expect(page.getByRole('alert')).toHaveText([`Buy: ${unknown}`, 'Add to cart: That did not work. Try again.']);
  api.before = undefined;
  await button(page, 'Add to cart').click();
  await expect(page.getByRole('alert')).toHaveText([unknown]);
});

test('presses reach onAction and onAnswer, and a confirmation closes before its bubble', async ({
  page,
  context,
  site,
  server,
  conversation,
  embed,
}) => {
  const actions = [
    { label: 'Save', page: 'save', value: { sku: 'cap' }, confirm: 'Save it?' },
    { label: 'Ask', name: 'ask' },
  ];
  await server.post(conversation.id, grid(actions));
  const script = `window.heard = [];
    Agent.initBubble({
      token: '${conversation.token}',
      onAnswer: ({ text }) => heard.push(text),
      onAction: (action) => heard.push(action) && (window.work = Promise.withResolvers()).promise,
    });
    Agent.open();`;
  await page.goto(hostPage(site, server.url, { script }));
  const save = button(page, 'Save');
  await save.click();
  await page.keyboard.press('Escape');
  await expect(save).toBeFocused();
  for (const [settle, status] of [
    ['reject(new Error("Full"))', 'failed'],
    ['resolve({ saved: 1 })', 'done'],
  ]) {
    await page.evaluate('window.work = undefined');
    await save.click();
    await button(page, 'Confirm').click();
    await page.waitForFunction('window.work');
    await expect(save).toHaveAttribute('aria-busy', 'true');
    await page.evaluate(`work.${settle}`);
    await expect(save).toHaveAttribute('data-status', status);
  }
  await button(page, 'Ask').click();
  await expect(page.locator('[data-role=user]')).toContainText('Ask: Wool cap');
  const saved = { name: 'save', value: { sku: 'cap' } };
  await expect.poll(() => page.evaluate('heard')).toEqual([saved, saved, 'Ask: Wool cap']);

  const plain = await embed({ page: await context.newPage() });
  await expect(plain.button('Ask')).toBeVisible();
  await expect(plain.button('Save')).toBeHidden();
});

test('a confirmation closes when the variant changes under it', async ({ page, api, server, conversation, embed }) => {
  const actions = [{ ...addButton('coat'), confirm: 'Sure?' }];
  await server.post(
    conversation.id,
    toolResponse('productDetail', { name: 'Coat', variants: ['S', 'M'] }, { actions }),
  );
  await embed();
  const pickByVoice = async (label) => {
    await server.request('POST', `/v1/conversations/${conversation.id}/calls/latest/answer`, { label });
    await expect(page.locator('[data-marked]')).toContainText(label);
  };
  await page.getByRole('radio', { name: 'S' }).check();
  await button(page, 'Add to cart').click();
  await pickByVoice('S');
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await pickByVoice('M');
  await expect(page.getByRole('alertdialog')).toBeHidden();
  await expect(button(page, 'Add to cart')).toBeFocused();
  expect(api.calls).toEqual([]);
});

test("a renderer's node gives way to the card that takes its place", async ({ page, site, server }) => {
  const { id, token } = await server.conversation({ agent: 'shop', shareOutput: true });
  await server.post(id, toolResponse('order', {}, { metadata: { key: 'cart' }, actions: [addButton('cap')] }), {
    tool: 'cart',
    call: 'first',
  });
  const script = `Agent.initStandard({ token: '${token}', uiRenderers: { cart: () => 'My own cart' } })`;
  await page.goto(hostPage(site, server.url, { script, body: '<agent-standard></agent-standard>' }));
  await expect(page.getByText('My own cart')).toBeVisible();
  await fetch(`${server.url}/v1/widget/cards/first/press`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify({ id: 'p', button: '0.0.0' }),
  });
  await expect(page.getByText('Wool cap')).toBeVisible();
  await expect(page.getByText('My own cart')).toHaveCount(0);
});
