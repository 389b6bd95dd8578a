import { card, expect, test } from '../support/browser.ts';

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
