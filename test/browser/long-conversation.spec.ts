import orders from '../../examples/server-rendered/orders.json' with { type: 'json' };
import { useAgentsFile } from '../support/agents-file.ts';
import { card, expect, test, widgetOn } from '../support/browser.ts';
import { startAgents } from '../support/browser-agents.ts';
import { addButton, startCartApi } from '../support/cart-api.ts';
import { toolResponse } from '../support/responses.ts';

const shopTest = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  serverEnv: async ({}, use) => {
    const [api, agents] = [await startCartApi(), await startAgents()];
    const shop = { tools: api.tools, endpoint: agents.endpoint('ag-ui'), widget: { starters: ['Any lamps?'] } };
    await useAgentsFile({ shop }, use);
    await Promise.all([api.close(), agents.close()]);
  },
});

test('a long conversation opens at its newest cards, and older ones come without a jump', async ({
  embed,
  server,
  conversation,
  page,
  speech,
}) => {
  await server.post(conversation.id, card('Card 1'), { call: 'slow', status: 'partial' });
  for (let number = 2; number <= 100; number++) await server.post(conversation.id, card(`Card ${number}`, 'Old.'));
  const { cards, part, host } = await embed();
  const shown = cards.filter({ visible: true });
  const titled = (number: number) => cards.filter({ has: page.getByText(`Card ${number}`, { exact: true }) });
  const topOf = (number: number) => titled(number).evaluate((node) => node.getBoundingClientRect().top);
  const numbers = () =>
    host
      .locator('.cc-entry:not([hidden], [data-older]) article')
      .evaluateAll((nodes) => nodes.map((node) => Number(/Card (\d+)/.exec(node.textContent)[1])));
  const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

  await expect(cards).toHaveCount(30);
  await expect(part('earlier')).toBeAttached();
  await expect(cards.last()).toBeInViewport();
  expect(await cards.nth(1).evaluate((node) => node.checkVisibility({ contentVisibilityAuto: true }))).toBe(false);

  // A change to an entry that is not loaded is spoken, and waits out of sight. The feed still follows.
  await server.post(conversation.id, card('Card 1', 'Done.'), { call: 'slow' });
  await server.post(conversation.id, card('Card 101'));
  await expect(titled(101)).toBeInViewport();
  expect(await numbers()).toEqual(range(71, 101));

  await page.route('**/v1/widget/history?*', (route) => route.abort());
  await part('conversation').press('Home');
  await expect(part('failure')).toHaveText('The earlier messages could not be loaded.');
  await expect.poll(() => part('conversation').evaluate((node) => node.scrollTop)).toBeLessThan(60);

  const held = Promise.withResolvers<void>();
  await page.route('**/v1/widget/history?*', (route) => held.promise.then(() => route.continue()));
  await part('earlier').press('Enter');
  await expect(part('earlier')).toHaveText('Loading…');
  const top = await topOf(71);
  held.resolve();
  await expect.poll(numbers).toEqual(range(41, 101));
  await expect(host.locator('.cc-entry:focus')).toContainText('Card 70');
  await server.post(conversation.id, card('Card 102'));
  await expect(titled(102)).toBeAttached();
  expect(Math.abs((await topOf(71)) - top)).toBeLessThan(2);

  // A redraw keeps what was loaded.
  await page.evaluate((token) => window.Agent.initStandard({ token, locale: 'de' }), conversation.token);
  await expect(part('earlier')).toHaveText('Frühere anzeigen');
  await expect(host.locator('.cc-entry[data-seq=""]')).toHaveCount(0);
  expect(await numbers()).toEqual(range(41, 102));

  await expect(async () => {
    await part('conversation').evaluate((node) => node.scrollTo(0, 0));
    expect(await numbers()).toEqual(range(1, 102));
  }).toPass({ intervals: [100] });
  await expect(part('earlier')).toHaveCount(0);
  await expect(shown.first()).toContainText('Card 1');
  expect(await speech.said()).toEqual(['Done.']);
});

test('Show earlier tries again for its own script, and brings nothing once the conversation has ended', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  for (let number = 1; number <= 100; number++) await server.post(conversation.id, card(`Card ${number}`));
  await page.clock.install();
  await page.route('**/widget-history.js*', (route) => route.abort());
  const { cards, part, connectionIs } = await embed();
  await expect.poll(() => page.clock.runFor(1000).then(() => part('failure').count())).toBe(1);

  await page.unroute('**/widget-history.js*');
  await part('earlier').press('Enter');
  await expect(cards).toHaveCount(60);

  const fetched = Promise.withResolvers<void>();
  await page.route('**/v1/widget/history?*', () => fetched.resolve());
  await part('earlier').press('Enter');
  await fetched.promise;
  const dropped = page.waitForEvent('requestfailed', (request) => request.url().includes('/history?'));
  await server.request('DELETE', `/v1/conversations/${conversation.id}`);
  await connectionIs('ended');
  await expect(part('earlier')).toHaveText('Show earlier');
  await expect(part('earlier')).toBeDisabled();
  await dropped;
});

test('a new tab counts all that is unread, although it opens with less', async ({
  embed,
  server,
  conversation,
  site,
  page,
}) => {
  await server.post(conversation.id, card('Seen'));
  await embed();
  await page.goto('about:blank');
  for (let number = 1; number <= 40; number++) await server.post(conversation.id, card(`Card ${number}`));
  const tab = await page.context().newPage();
  const script = `import Agent from '${server.url}/static/widget.js';
    const onEvent = (event) => event.type === 'unread' && (window.unread = event.count);
    Agent.initStandard({ token: '${conversation.token}', autoOpen: true, onEvent });`;
  await tab.goto(
    site.serve('/hidden', `<agent-standard hidden></agent-standard><script type="module">${script}</script>`),
  );
  await expect.poll(() => tab.evaluate(() => window.unread)).toBe(40);
});

shopTest('older cards work as they would have, and repeat nothing', async ({ server, site, page, speech }) => {
  const { id, token } = await server.conversation({ agent: 'shop', shareOutput: true });
  const backend = (path, body) => server.request('POST', `/v1/conversations/${id}/${path}`, body);
  const visitor = (path, body) =>
    page.request.post(`${server.url}/v1/widget/${path}`, {
      headers: { Authorization: `Bearer ${token}` },
      data: body,
      failOnStatusCode: true,
    });
  const answers = async () => (await (await server.request('GET', `/v1/conversations/${id}/answers`)).json()).answers;
  async function press(call, button) {
    const count = (await answers()).length;
    await visitor(`cards/${call}/press`, { id: crypto.randomUUID(), button });
    await expect.poll(answers).toHaveLength(count + 1);
  }
  const pick = async (call, position) => expect((await backend(`calls/${call}/answer`, { position })).ok).toBe(true);
  const show = (call, layout, uiData, rest = {}) =>
    server.post(id, toolResponse(layout, uiData, { audioResponse: { text: 'Old.' }, ...rest }), { call, tool: call });
  const named = (word) => Array.from({ length: 20 }, (_, index) => ({ name: `${word} ${index + 1}`, price: 9 }));

  await backend('messages', { role: 'user', text: 'First words' });
  await show('lamps', 'productList', { products: named('Lamp') });
  await pick('lamps', 19);
  await show('chairs', 'productList', { products: named('Chair') });
  await show('own', 'choiceList', { options: ['Oak', 'Ash'] });
  await show('colour', 'choiceList', { options: ['Red', 'Blue'] });
  await show('caps', 'productList', { products: [{ name: 'Cap', actions: [{ ...addButton('cap'), once: true }] }] });
  await press('caps', '0.1.0');
  await server.post(id, orders);
  await show('day', 'datePicker', { availableDates: ['2027-03-01', '2027-03-02'], selectedDate: '2027-03-01' });
  for (let number = 1; number <= 30; number++) await server.post(id, card(`Card ${number}`, 'Old.'));
  const newestCart = async () =>
    (await (await server.request('GET', `/v1/conversations/${id}/transcript`)).json()).entries.findLast(({ tool }) =>
      ['add', 'set_quantity'].includes(tool),
    ).call;
  await press(await newestCart(), '0.1.1');
  await pick('own', 2);
  await pick('colour', 2);

  const script = `import Agent from '${server.url}/static/widget.js';
    const [told, drawn] = (window.seen = [[], []]);
    const own = (_, { answer }) => (drawn.push(answer?.value), 'Own ' + answer?.value);
    Agent.initStandard({ token: '${token}', uiRenderers: { own }, onToolResult: ({ toolName }) => told.push(toolName),
      onEvent: ({ type }) => ['card', 'message', 'answer'].includes(type) && told.push(type) });`;
  await page.goto(
    site.serve(
      '/shop',
      `<agent-standard style="height: 640px"></agent-standard><script type="module">${script}</script>`,
    ),
  );
  const { host, part, button } = widgetOn(page);
  const [cart, marked] = [host.locator('[data-layout=order]'), host.locator('[data-marked]')];
  const newest = host.getByText('Card 30');
  await expect(part('earlier')).toBeAttached();
  await expect(part('input')).toBeVisible();
  await expect(part('starter')).toBeHidden();
  await expect(cart).toBeHidden();

  // Neither a pick on a card that is missing, nor one on a card that waits out of sight, moves the feed.
  const topOfNewest = () => newest.evaluate((node) => node.getBoundingClientRect().top);
  await expect(newest).toBeInViewport();
  const top = await topOfNewest();
  await pick('chairs', 2);
  await pick(await newestCart(), 1);
  await expect(marked).toHaveCount(1);
  expect(await topOfNewest()).toBeCloseTo(top, -1);

  await part('conversation').press('Home');
  await expect(part('earlier')).toHaveCount(0);
  await expect(marked).toContainText(['Lamp 19', 'Chair 2', 'Wool cap']);
  await expect(host.getByText('Card 1', { exact: true })).toBeInViewport();
  await expect(host.getByText('Own Ash')).toBeVisible();
  await expect(host.locator('[data-layout=choiceList]').last()).toHaveAttribute('data-state', 'answered');
  await expect(button('Add to cart')).toHaveAttribute('aria-disabled', 'true');
  await expect(part('starter')).toBeHidden();
  await expect(cart).toContainText(['$50']);
  expect(await page.evaluate('seen')).toEqual([[], ['Ash']]);

  await button('Total').click();
  await expect(host.locator('tbody tr').first()).toContainText('$32.00');
  await host.locator('[data-date="2027-03-01"]').press('ArrowRight');
  await expect(host.locator('[data-date="2027-03-02"]')).toBeFocused();
  await cart.getByRole('button', { name: '+' }).click();
  await expect(cart).toContainText(['$75']);
  await expect.poll(() => page.evaluate('seen[0].sort()')).toEqual(['answer', 'card', 'set_quantity']);
  expect(await speech.said()).toEqual([]);
});
