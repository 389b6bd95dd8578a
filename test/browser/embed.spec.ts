import { card, expect, test } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';

test('a posted result replaces the empty state on another site', async ({ embed, server, conversation, page }) => {
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  const widget = await embed();
  await expect(widget.part('empty')).toBeVisible();
  await expect(widget.part('connection')).toHaveText('Connected');

  await server.post(conversation.id, card('Desk lamps'));

  await expect(widget.cards).toHaveText([/Desk lamps.*Arc lamp.*\$49\.50/s]);
  await expect(widget.cards).toBeVisible();
  await expect(widget.cards).toHaveAttribute('data-layout', 'productList');
  await expect(widget.part('empty')).toBeHidden();
  expect(requested.join(' ') + server.output).not.toContain(conversation.token);
});

test("history is drawn by the time it is open, without another conversation's cards", async ({
  embed,
  server,
  conversation,
}) => {
  await server.post(conversation.id, card('First'));
  await server.post((await server.conversation()).id, card('Private'));
  await server.post(conversation.id, card('Second'));

  const widget = await embed();

  expect(await widget.cards.allTextContents()).toEqual([
    expect.stringContaining('First'),
    expect.stringContaining('Second'),
  ]);
});

test('erasing the conversation ends the widget, now and on the next visit', async ({ embed, server, conversation }) => {
  const widget = await embed();

  await server.request('DELETE', `/v1/conversations/${conversation.id}`);

  await widget.connectionIs('ended');
  await expect(widget.part('connection')).not.toHaveText('Connected');
  await embed({ until: 'ended' });
});

test('a conversation erased during an outage ends the retries', async ({ embed, server, conversation, network }) => {
  const widget = await embed({ via: network.url });
  network.refuse();
  await widget.connectionIs('retrying');

  await server.request('DELETE', `/v1/conversations/${conversation.id}`);
  network.recover();

  await widget.connectionIs('ended');
});

test('a misspelt option is named in the console once, even by a bubble that stays closed', async ({
  page,
  site,
  server,
}) => {
  const lines = [];
  page.on('console', (line) => line.type() === 'warning' && lines.push(line.text()));
  const script = `const options = { agentName: 'support', autoopen: true, onToolresult() {}, rate: 1, voice: undefined };
    Agent.initBubble(options); Agent.initBubble(options); console.warn('done')`;
  await page.goto(hostPage(site, server.url, { script }));
  await expect
    .poll(() => lines)
    .toEqual([
      'Cuecard: autoopen is not an option, so it is ignored.',
      'Cuecard: onToolresult is not an option, so it is ignored.',
      'done',
    ]);
});

test('a token that is neither text nor a function ends the widget, and the console says why', async ({
  embed,
  page,
}) => {
  const line = page.waitForEvent('console', (each) => each.text().startsWith('Cuecard'));
  const widget = await embed({ options: { token: { token: 'abc' } }, until: 'ended' });
  expect((await line).text()).toBe('Cuecard: The token must be a string, or a function that returns one.');
  await expect(widget.cards).toHaveCount(0);
});
