import { card, expect, test } from '../support/browser.ts';

test.describe('with no heartbeat to flush a buffer', () => {
  test.use({ serverEnv: { CUECARD_HEARTBEAT_MS: '600000' } });

  test('a default nginx does not hold back the first card', async ({ embed, server, conversation, nginx }) => {
    const widget = await embed({ via: nginx.url });

    await server.post(conversation.id, card('Through nginx'));

    await expect(widget.cards).toHaveText([/Through nginx/]);
  });
});

test('a value with CR, CRLF and blank lines arrives whole', async ({ embed, server, conversation }) => {
  const widget = await embed();
  const text = 'one\rtwo\r\nthree\n\nid: 999\r\revent: four\r\n\r\ndata: five';
  const uiData = { headers: ['Text'], rows: [[text], ['last row']] };

  await server.post(conversation.id, { client_side_data: { toolType: 'dataTable', uiData } });
  await server.post(conversation.id, card('Next'));

  await expect(widget.cards).toHaveText([/one\s+two\s+three\s+id: 999\s+event: four\s+data: five.*last row/s, /Next/]);
});

test('with ten tabs over HTTP/1.1 the one in use works', async ({ embed, server, conversation, context }) => {
  const first = await embed();
  let last = first;
  for (let tab = 2; tab <= 10; tab++) last = await embed({ page: await context.newPage() });

  await server.post(conversation.id, card('Ten tabs'));
  await expect(last.cards).toHaveText([/Ten tabs/]);

  // Headless tabs never lose focus, so returning to one raises no event by itself.
  await first.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(first.cards).toHaveText([/Ten tabs/]);
});

test('cards on both sides of a spell of 503s are shown and spoken once', async ({
  embed,
  server,
  conversation,
  network,
  speech,
}) => {
  const widget = await embed({ via: network.url });
  await server.post(conversation.id, card('Before', 'One.'));
  await expect(widget.cards).toHaveCount(1);

  network.refuse();
  await widget.connectionIs('retrying');
  await expect(widget.part('connection')).not.toHaveText('Connected');
  await server.post(conversation.id, card('During', 'Two.'));
  await expect.poll(() => network.refused).toBeGreaterThanOrEqual(2);
  network.recover();
  await widget.connectionIs('open');
  await server.post(conversation.id, card('After', 'Three.'));

  await expect(widget.cards).toHaveText([/Before/, /During/, /After/]);
  await expect.poll(speech.said).toEqual(['One.', 'Two.', 'Three.']);
  await expect(widget.part('connection')).toHaveText('Connected');
  await expect(widget.host.getByText('Service Unavailable')).toHaveCount(0);
});

test('a first connection that fails is retried, and history stays silent', async ({
  embed,
  server,
  conversation,
  page,
  speech,
}) => {
  await server.post(conversation.id, card('Old', 'Old news.'));
  await page.route('**/v1/widget/stream*', (route) => route.fulfill({ status: 503, body: 'Service Unavailable' }));
  const widget = await embed({ until: 'retrying' });

  await page.unrouteAll({ behavior: 'wait' });
  await widget.connectionIs('open');
  await server.post(conversation.id, card('New', 'One.'));

  await expect(widget.cards).toHaveText([/Old/, /New/]);
  await expect.poll(speech.said).toEqual(['One.']);
  await expect(widget.host.getByText('Service Unavailable')).toHaveCount(0);
});

test('a card posted while an empty conversation is cut off is spoken', async ({
  embed,
  server,
  conversation,
  network,
  speech,
}) => {
  const widget = await embed({ via: network.url });
  network.refuse();
  await widget.connectionIs('retrying');

  await server.post(conversation.id, card('Missed', 'One.'));
  network.recover();

  await expect.poll(speech.said).toEqual(['One.']);
});

test('a redraw that is cut before its first card starts again', async ({
  embed,
  server,
  conversation,
  network,
  page,
}) => {
  await server.post(conversation.id, card('Before'));
  const widget = await embed({ via: network.url });
  const abort = new AbortController();
  const { body } = await fetch(`${server.url}/v1/widget/stream`, {
    headers: { Authorization: `Bearer ${conversation.token}` },
    signal: abort.signal,
  });
  const { value } = await body.pipeThrough(new TextDecoderStream()).getReader().read();
  abort.abort();
  const [hello] = value.match(/event: hello\n.*"redraw":true.*\n\n/);
  const headers = { 'Content-Type': 'text/event-stream', 'Access-Control-Allow-Origin': '*' };
  await page.route('**/v1/widget/stream*', (route) => route.fulfill({ headers, body: hello }), { times: 1 });

  // The real server's answer, which follows the cut one.
  const resumed = page.waitForResponse(
    (response) => response.url().includes('/stream') && 'cache-control' in response.headers(),
  );
  network.cut();
  await resumed;
  await widget.connectionIs('open');
  await server.post(conversation.id, card('After'));
  await expect(widget.cards).toHaveText([/Before/, /After/]);
});

test.describe('with a quick heartbeat', () => {
  test.use({ serverEnv: { CUECARD_HEARTBEAT_MS: '300' } });

  test('a connection that dies silently is noticed', async ({ embed, server, conversation, network, speech }) => {
    const widget = await embed({ via: network.url });
    await server.post(conversation.id, card('Before', 'One.'));
    await expect(widget.cards).toHaveCount(1);

    network.blackHole();
    await server.post(conversation.id, card('Unheard', 'Two.'));

    await expect(widget.cards).toHaveText([/Before/, /Unheard/]);
    await expect.poll(speech.said).toEqual(['One.', 'Two.']);
  });
});

test('a stream that the server cannot read says so, and opens once it can', async ({ page, embed }) => {
  const headers = { 'Access-Control-Allow-Origin': '*' };
  await page.route('**/v1/widget/stream?*', (route) => route.fulfill({ status: 500, headers, json: {} }));
  const widget = await embed({ until: 'retrying' });
  await expect(widget.part('connection')).toHaveText('This conversation could not be loaded');
  await page.unrouteAll();
  await expect(widget.part('connection')).toHaveText('Connected');
});
