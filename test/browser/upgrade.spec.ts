// During a rolling upgrade, each of a page's requests may reach a replica of either version.
import { card, expect, test, widgetOn } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';
import { logRequests } from '../support/request-log.ts';

test('a card that comes while widget-core.js is not found is shown, spoken and reported once', async ({
  page,
  site,
  server,
  conversation,
  speech,
}) => {
  let isOld = true;
  using log = await logRequests(server.url, (line) => isOld && line.includes('-core'));
  const script = `window.reported = [];
    Agent.initStandard({ token: '${conversation.token}', onToolResult: ({ status }) => reported.push(status) })`;
  const streamOpened = page.waitForResponse(/widget\/stream/);
  await page.goto(hostPage(site, log.url, { script, body: '<agent-standard></agent-standard>' }));
  await streamOpened;
  await server.post(conversation.id, card('Lamps', 'One lamp.'));
  isOld = false;

  await expect(widgetOn(page).cards).toHaveCount(1);
  await expect.poll(speech.said).toEqual(['One lamp.']);
  expect(await page.evaluate('reported')).toEqual(['success']);
  expect(log.starting('GET /static/widget-core.js').length).toBeGreaterThan(1);
});

test("an older version's script is not run, and is asked for again", async ({ page, site, server, conversation }) => {
  // The released dialog calls `panel.words`, which a panel no longer has.
  const body = 'export default ({ panel }) => panel.words.on()';
  const headers = { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'text/javascript' };
  await page.route('**/widget-shell.js', (route) => route.fulfill({ body, headers }));
  await server.post(conversation.id, card('Lamps'));
  const script = `Agent.initBubble({ token: '${conversation.token}' }); Agent.open()`;
  await page.goto(hostPage(site, server.url, { script }));
  await expect(page.locator('[part=dialog] [part=title]')).toBeVisible();
});
