import { card, expect } from '../support/browser.ts';
import { blockStorage, goBackTo, isConnected, shows, test, testWithAgent } from '../support/many-pages.ts';
import { toolResponse } from '../support/responses.ts';

// Speech and callbacks are in order, so a later card's proves that an earlier one's did not come again.

const poster = (server, id) => (name) => server.post(id, card(name, name), { tool: name });
const pressMute = (page) =>
  page.evaluate(() => document.querySelector('agent-bubble').shadowRoot.querySelector('[part=mute]').click());

test('a card counts until it is seen, across links, between pages and in other tabs', async ({
  page,
  context,
  shop,
  server,
  conversation,
  speech,
}) => {
  const post = poster(server, conversation.id);
  shop.serve(`token: '${conversation.token}'`);
  await post('History');
  await shop.open(page);
  await isConnected(page, { unread: 0 });
  await post('One');
  await post('Two');
  await shows(page, { unread: 2 });
  await shop.open(page, '/plain');
  await post('Between');
  await shop.open(page, '/b');
  await shows(page, { unread: 3 });
  await expect.poll(() => shop.results(page)).toEqual(['One', 'Two', 'Between']);
  await expect.poll(speech.said).toEqual(['One', 'Two', 'Between']);

  const other = await context.newPage();
  await shop.open(other);
  await shows(other, { unread: 3 });
  await other.evaluate('Agent.open(); Agent.close()');
  await shows(page, { unread: 0 });
  await expect.poll(async () => (await shop.events(page, 'unread')).map(({ count }) => count)).toEqual([1, 2, 3, 0]);
  for (const type of ['open', 'close']) expect(await shop.events(other, type)).toEqual([{ type }]);
  expect(await shop.results(other)).toEqual([]);
});

for (const storage of ['allowed', 'blocked']) {
  test(`storage ${storage}: after Back, nothing comes again`, async ({
    page,
    context,
    shop,
    server,
    conversation,
    speech,
  }) => {
    if (storage === 'blocked') await context.addInitScript(blockStorage);
    const post = poster(server, conversation.id);
    shop.serve(`token: '${conversation.token}', autoOpen: true`);
    for (const path of ['/a', '/b']) {
      await shop.open(page, path);
      await isConnected(page);
    }
    await post('One');
    await post('Two');
    await shows(page, { isOpen: true, cards: ['One', 'Two'] });
    await page.evaluate('Agent.close()');

    await goBackTo(page, '/a');
    await isConnected(page, { cards: ['One', 'Two'], unread: 0, isOpen: false });
    await post('Three');
    await expect.poll(() => shop.results(page)).toEqual(['One', 'Two', 'Three']);
    await expect.poll(speech.said).toEqual(['One', 'Two', 'Three']);
    expect(await shop.cardEvents(page)).toEqual(['One', 'Two', 'Three']);
  });

  test(`storage ${storage}: Mute, the count and reset() reach another tab`, async ({
    page,
    context,
    shop,
    server,
    speech,
  }) => {
    if (storage === 'blocked') await context.addInitScript(blockStorage);
    let signedIn = await server.conversation();
    await context.exposeFunction('getToken', () => signedIn.token);
    shop.serve('token: getToken');
    const other = await context.newPage();
    for (const tab of [other, page]) {
      await shop.open(tab);
      await tab.evaluate('Agent.start()');
    }
    await pressMute(other);
    await shows(page, { isMuted: true });
    await poster(server, signedIn.id)('Muted');
    await shows(page, { unread: 1 });
    await other.evaluate('Agent.open()');
    await shows(page, { unread: 0 });

    signedIn = await server.conversation();
    await other.evaluate('Agent.reset()');
    await expect.poll(() => shop.lastConversation(page)).toBe(signedIn.id);
    await shows(page, { cards: [], restarted: undefined });
    await pressMute(page);
    await poster(server, signedIn.id)('Heard');
    await expect.poll(speech.said).toEqual(['Heard']);
  });

  test(`storage ${storage}: after a sign-out, Back asks the token function again`, async ({
    page,
    context,
    shop,
    server,
  }) => {
    if (storage === 'blocked') await context.addInitScript(blockStorage);
    let signedIn = await server.conversation();
    await context.exposeFunction('getToken', () => signedIn.token);
    shop.serve('token: getToken');
    await shop.open(page);
    await page.evaluate('Agent.start()');
    await poster(server, signedIn.id)('Private');
    await shows(page, { unread: 1 });
    await shop.open(page, '/b');
    signedIn = await server.conversation();
    await page.evaluate('Agent.reset()');

    await goBackTo(page, '/a');
    await isConnected(page, { cards: [], unread: 0 });
    await expect.poll(() => shop.lastConversation(page)).toBe(signedIn.id);
  });
}

test('a restored page is muted and closed as the visitor left the last one', async ({
  page,
  shop,
  server,
  conversation,
  speech,
}) => {
  shop.serve(`token: '${conversation.token}'`);
  await shop.open(page);
  await page.evaluate('Agent.open()');
  await isConnected(page, { isOpen: true });
  await shop.open(page, '/b');
  await isConnected(page, { isOpen: true });
  await pressMute(page);
  await page.evaluate('Agent.close()');
  await goBackTo(page, '/a');
  await isConnected(page, { isMuted: true, isOpen: false });
  await poster(server, conversation.id)('Muted');
  await shows(page, { unread: 1 });
  await pressMute(page);
  await poster(server, conversation.id)('Heard');
  await expect.poll(speech.said).toEqual(['Heard']);
});

testWithAgent(
  "an agent's tabs share the conversation that follows a reset or an erasure",
  async ({ page, context, shop, server }) => {
    shop.serve("agentName: 'support'");
    const other = await context.newPage();
    const created = [];
    context.on('request', (request) => request.url().includes('widget/conversations') && created.push(request));
    const shared = async (count) => {
      await expect.poll(async () => new Set(await shop.conversations(other)).size).toBe(count);
      const id = await shop.lastConversation(other);
      await expect.poll(() => shop.lastConversation(page)).toBe(id);
      expect(created).toHaveLength(count);
      return id;
    };
    await Promise.all([shop.open(page), shop.open(other)]);
    await Promise.all([page, other].map((tab) => tab.evaluate('Agent.start()')));
    await poster(server, await shared(1))('Private');
    await shows(page, { unread: 1 });

    await shop.open(page, '/b');
    await isConnected(page);
    await page.evaluate('Agent.reset()');
    const second = await shared(2);
    await goBackTo(page, '/a');
    for (const tab of [page, other]) await isConnected(tab, { cards: [], unread: 0, restarted: undefined });

    await poster(server, second)('Erased');
    for (const tab of [page, other]) await shows(tab, { unread: 1 });
    await server.request('DELETE', `/v1/conversations/${second}`);
    await shared(3);
    const restarted = 'The last conversation has ended. This is a new one.';
    for (const tab of [page, other]) await shows(tab, { cards: [], unread: 0, restarted });
  },
);

test('a token function is called once the bubble has been used, and its failure is told', async ({
  page,
  context,
  shop,
  server,
  conversation,
  speech,
}) => {
  const lines = [];
  page.on('console', (line) => line.type() === 'error' && line.text().startsWith('Cuecard') && lines.push(line.text()));
  let calls = 0;
  await context.exposeFunction('getToken', () =>
    ++calls > 2 ? conversation.token : Promise.reject(new Error('Offline')),
  );
  shop.serve('token: getToken');
  await shop.open(page);
  await page.locator('[part=launcher]').hover();
  await shows(page, { unread: 0 });
  expect(calls).toBe(0);
  await page.evaluate('Agent.open(); Agent.close()');
  await isConnected(page);
  expect(lines).toEqual([expect.stringContaining('The token function threw: Offline')]);
  expect(await shop.events(page, 'error')).toEqual([{ type: 'error', message: 'The token function threw: Offline' }]);

  await shop.open(page, '/b');
  await poster(server, conversation.id)('One');
  await shows(page, { unread: 1 });
  await expect.poll(async () => [await shop.results(page), speech.said()]).toEqual([['One'], ['One']]);
});

test('an older tab speaks when the newest has speech off, is refused, or has crashed', async ({
  embed,
  context,
  server,
  conversation,
  speech,
}) => {
  const post = poster(server, conversation.id);
  const { page: oldest } = await embed();
  await embed({ page: await context.newPage(), options: { speech: false } });
  await post('Off');
  await expect.poll(() => speech.said(oldest)).toEqual(['Off']);

  const refused = await embed({ page: await context.newPage() });
  await refused.page.evaluate(() => {
    speechSynthesis.speak = (utterance) => setTimeout(() => utterance.onerror({ error: 'not-allowed' }));
  });
  await post('Refused');
  await expect.poll(() => speech.said(oldest)).toEqual(['Off', 'Refused']);
  await expect(refused.button('Play')).toBeHidden();

  const { page: doomed } = await embed({ page: await context.newPage() });
  const crashed = doomed.waitForEvent('crash');
  (await context.newCDPSession(doomed)).send('Page.crash').catch(() => {});
  await crashed;
  await post('Crashed');
  await expect.poll(() => speech.said(oldest)).toEqual(['Off', 'Refused', 'Crashed']);
  expect(speech.said()).toHaveLength(3);
});

test('an answer by the API is told once, and an ended conversation has disabled controls', async ({
  page,
  shop,
  server,
  conversation: { id, token },
}) => {
  shop.serve(`token: '${token}'`);
  await shop.open(page);
  await page.evaluate('Agent.open()');
  await isConnected(page);
  for (const call of ['a', 'b'])
    await server.post(id, toolResponse('choiceList', { options: ['Tea', 'Milk'] }), { call });
  await server.request('POST', `/v1/conversations/${id}/calls/a/answer`, { action: 'cancel' });
  await expect.poll(() => shop.events(page, 'answer')).toMatchObject([{ answer: { call: 'a', source: 'api' } }]);
  await page.reload();
  const controls = page.locator('article :is(button, input)');
  await controls.first().focus();

  await server.request('DELETE', `/v1/conversations/${id}`);
  await expect(page.locator('[part=connection]')).toHaveText('This conversation has ended');
  for (const control of await controls.all()) await expect(control).toBeDisabled();
  await expect(page.locator('[part=conversation]')).toBeFocused();
  expect(await shop.events(page, 'error')).toEqual([{ type: 'error', message: 'The conversation has ended.' }]);
  expect(await shop.events(page, 'answer')).toHaveLength(1);
});

test('a browser remembers the newest twenty conversations, and ignores marks that it cannot read', async ({
  page,
  shop,
  server,
  conversation,
}) => {
  shop.serve(`token: '${conversation.token}'`);
  const key = (name) => `cuecard ${name} ${server.url}/`;
  const old = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`old${index}`, index + 1]));
  await shop.open(page, '/plain');
  const stored = { [key('seen')]: JSON.stringify(old), [key('joined')]: '{broken', [key('muted')]: 'true' };
  await page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await shop.open(page);
  await isConnected(page, { isMuted: true });
  await poster(server, conversation.id)('One');
  await shows(page, { unread: 1 });
  await page.evaluate('Agent.open()');
  const seen = Object.keys(JSON.parse(await page.evaluate((name) => localStorage[name], key('seen'))));
  expect(seen).toHaveLength(20);
  expect(seen).not.toContain('old0');
});

test('a result that the last page reports while the next is connecting is not reported again', async ({
  page,
  shop,
  server,
  conversation,
}) => {
  shop.serve(`token: '${conversation.token}'`);
  await shop.open(page);
  await isConnected(page);
  const held = Promise.withResolvers();
  await page.route('**/v1/widget/stream?*', (route) => held.resolve(route), { times: 1 });
  await shop.open(page, '/b');
  const stream = await held.promise;
  await poster(server, conversation.id)('One');
  // A real page overlaps with the next for some milliseconds only, so this writes what it would.
  const marks = JSON.stringify({ [conversation.token.split('.')[0]]: Date.now() + 1 });
  await page.evaluate(([key, value]) => sessionStorage.setItem(key, value), [`cuecard reported ${server.url}/`, marks]);
  await stream.continue();
  await isConnected(page);
  await poster(server, conversation.id)('Two');
  await expect.poll(() => shop.results(page)).toEqual(['Two']);
});

test('a card that the last page spoke as it was left is not spoken again', async ({
  page,
  shop,
  server,
  conversation,
  speech,
}) => {
  const post = poster(server, conversation.id);
  shop.serve(`token: '${conversation.token}'`);
  await shop.open(page);
  await isConnected(page);
  await shop.open(page, '/plain');
  await post('One');
  // What another page stores arrives a moment late. This writes it just after the new page has caught up.
  const writeHeard = `() => setTimeout(() => {
    const [epoch] = Object.keys(JSON.parse(localStorage['cuecard joined ${server.url}/']));
    const { seq } = document.querySelector('agent-bubble').shadowRoot.querySelector('[data-speech]').dataset;
    localStorage['cuecard heard ${server.url}/'] = JSON.stringify({ [epoch]: Number(seq) });
  })`;
  shop.serve(`token: '${conversation.token}', onConversation: ${writeHeard}`);
  await shop.open(page, '/b');
  await isConnected(page);
  await post('Two');
  await expect.poll(speech.said).toEqual(['Two']);
});
