import orders from '../../examples/server-rendered/orders.json' with { type: 'json' };
import { test as base, card, expect } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';
import { swipe } from '../support/scrolling.ts';

const form = { client_side_data: { toolType: 'form', uiData: { fields: [{ name: 'city', label: 'City' }] } } };

const test = base.extend({
  /** Opens a tall page with a Help button that opens a bubble or popup. */
  shell: async ({ page, site, server, conversation }, use) =>
    use(async (shape) => {
      const script = `Agent.init${shape}({ token: '${conversation.token}' }); help.onclick = Agent.open`;
      const body = '<button id="help">Help</button><input id="own"><div style="height: 4000px"></div>';
      const head = '<meta name="viewport" content="width=device-width">';
      await page.goto(hostPage(site, server.url, { script, body, head }));
      await page.evaluate('Agent.start()');
      return { dialog: page.locator('[part=dialog]'), part: (name) => page.locator(`[part~=${name}]`) };
    }),
});

test.describe('while it speaks', () => {
  test.use({ speechOptions: { mode: 'hang' } });

  for (const shape of ['Bubble', 'Popup']) {
    test(`closing a ${shape} stops it, and a closed one shows Stop`, async ({
      page,
      shell,
      server,
      conversation,
      speech,
    }) => {
      const { dialog } = await shell(shape);
      const stop = page.getByRole('button', { name: 'Stop' });
      await page.locator('#help').click();
      await server.post(conversation.id, card('A', 'One.'));
      await expect(stop).toBeVisible();
      await page.keyboard.press('Escape');
      await expect.poll(speech.cancelled).toEqual(['One.']);
      await expect(stop).toBeHidden();

      await server.post(conversation.id, card('B', 'Two.'));
      await stop.press('Enter');
      await expect.poll(speech.cancelled).toEqual(['One.', 'Two.']);
      await expect(stop).toBeHidden();
      await expect(dialog).toBeHidden();
      await expect(page.locator('#help')).toBeFocused();
    });
  }
});

test('a bubble shows that it is opening, and a second click meanwhile does not close it', async ({
  page,
  site,
  server,
  conversation,
}) => {
  const held = Promise.withResolvers<void>();
  await page.route('**/widget-core.js*', (route) => held.promise.then(() => route.continue()));
  await page.goto(hostPage(site, server.url, { script: `Agent.initBubble({ token: '${conversation.token}' })` }));
  const launcher = page.locator('[part=launcher]');
  await launcher.click();
  await launcher.click();
  await expect.soft(launcher).toHaveCSS('cursor', 'progress');
  held.resolve();
  await expect(page.locator('[part=dialog]')).toBeVisible();
  await expect(launcher).toHaveCSS('cursor', 'pointer');
});

test('a shell that fails to load is tried again, and open() waits for it', async ({ page, shell }) => {
  let fails = true;
  await page.clock.install();
  await page.route('**/widget-shell.js*', (route) => (fails ? route.abort() : route.continue()));
  const lines = [];
  page.on('console', (line) => line.text().startsWith('Cuecard') && lines.push(line.text()));
  const { dialog } = await shell('Bubble');
  await page.locator('#help').click();
  fails = false;
  await expect(dialog).toBeVisible();

  await test.step('after the last retry, the console says so and the next open() tries again', async () => {
    await page.keyboard.press('Escape');
    fails = true;
    await page.reload();
    await expect.poll(() => page.clock.runFor(5000).then(() => lines.length)).toBe(1);
    fails = false;
    await page.locator('#help').click();
    await expect(dialog).toBeVisible();
  });
});

test('a double click opens a popup or a bubble once', async ({ page, shell }) => {
  const { dialog, part } = await shell('Popup');
  await page.locator('#help').dblclick();
  await expect(dialog).toBeVisible();
  await shell('Bubble');
  await part('launcher').dblclick();
  await expect(dialog).toBeVisible();
});

test('a drag that begins or ends on the backdrop leaves a popup open', async ({
  page,
  shell,
  server,
  conversation,
}) => {
  await server.post(conversation.id, form);
  const { dialog } = await shell('Popup');
  await page.locator('#help').click();
  const [field, backdrop] = [await page.getByLabel('City').boundingBox(), { x: 5, y: 300 }];
  for (const [from, to] of [
    [field, backdrop],
    [backdrop, field],
  ]) {
    await page.mouse.move(from.x + 9, from.y + 9);
    await page.mouse.down();
    await page.mouse.move(to.x + 9, to.y + 9);
    await page.mouse.up();
    await expect(dialog).toBeVisible();
  }
});

test('Escape empties a search box before it closes anything', async ({ page, shell, server, conversation }) => {
  await server.post(conversation.id, orders);
  for (const shape of ['Popup', 'Bubble']) {
    const { dialog } = await shell(shape);
    await page.locator('#help').click();
    await dialog.getByRole('searchbox').fill('nothing like it');
    await expect(dialog).toContainText('No results');
    await page.keyboard.press('Escape');
    await expect(dialog.getByRole('searchbox')).toHaveValue('');
    await expect(dialog).not.toContainText('No results');
    await page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  }
});

test("Escape closes a bubble after a navigation, but not from the page's own field", async ({ page, shell }) => {
  const { dialog, part } = await shell('Bubble');
  await part('launcher').click();
  await page.reload();
  await expect(dialog).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await expect(part('launcher')).toBeFocused();
  await part('launcher').click();
  await page.locator('#own').press('Escape');
  await expect(dialog).toBeVisible();
});

test('the focus stays in a card that the API closes, and in a widget that is reset', async ({
  page,
  shell,
  server,
  conversation: { id },
}) => {
  await server.post(id, form, { call: 'a' });
  const { dialog, part } = await shell('Bubble');
  await part('launcher').click();
  await page.getByLabel('City').fill('Ly');
  await server.request('POST', `/v1/conversations/${id}/calls/a/answer`, { action: 'cancel' });
  await expect(page.locator('.cc-entry:has([part=receipt])')).toBeFocused();
  await page.evaluate('Agent.reset()');
  await expect(part('conversation')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('the page behind does not scroll, from a short or a long conversation or from its bars', async ({
    page,
    shell,
    server,
    conversation,
  }) => {
    const { dialog, part } = await shell('Bubble');
    await part('launcher').tap();
    await swipe(page, part('conversation'));
    for (const title of 'ABC') await server.post(conversation.id, card(title));
    await expect(dialog.locator('article')).toHaveCount(3);
    await part('conversation').evaluate((node) => node.scrollTo(0, node.scrollHeight));
    for (const name of ['conversation', 'bar']) await swipe(page, part(name));
    expect(await page.evaluate('scrollY')).toBe(0);

    await part('close').tap();
    await swipe(page, page.locator('html'));
    expect(await page.evaluate('scrollY')).toBeGreaterThan(0);
  });
});
