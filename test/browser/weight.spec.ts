import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { widget as en } from '../../src/locales/en.ts';
import { widget as fr } from '../../src/locales/fr.ts';
import { test as base, card, expect, widgetOn } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';
import { temporaryFolder } from '../support/process.ts';
import { logRequests } from '../support/request-log.ts';

const test = base.extend({
  serverEnv: async ({ site }, use) => {
    const folder = temporaryFolder();
    const file = join(folder.path, 'agents.json');
    writeFileSync(file, JSON.stringify({ agents: { support: { origins: [site.url], widget: { title: 'Help' } } } }));
    await use({ CUECARD_CONFIG: file });
    folder.remove();
  },
});

const PUBLIC = new URL('../../public/', import.meta.url);
const STREAM = 'POST /v1/widget/stream';
const weigh = (bodies) => bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);

test('showing and speaking a product grid takes at most 29,000 bytes', async ({
  embed,
  server,
  conversation,
  speech,
  page,
}) => {
  const files = [];
  let streamUrl = '';
  page.on('response', (response) => {
    const url = response.url();
    if (url.includes('/v1/widget/stream')) streamUrl = url;
    else if (url.startsWith(server.url) && /javascript|css/.test(response.headers()['content-type'] ?? ''))
      files.push(response.body());
  });
  const widget = await embed();
  const grid = card('Lamps', 'One lamp.');
  grid.client_side_data.uiData.products = Array.from({ length: 12 }, (_, index) => `Lamp ${index}`);
  await server.post(conversation.id, grid);
  await expect(widget.cards).toBeVisible();
  await expect.poll(speech.said).toEqual(['One lamp.']);

  const styles = await stylesOn(streamUrl, conversation.token);
  const weight = weigh([...(await Promise.all(files)), ...styles]);
  const all = readdirSync(PUBLIC).filter((name) => /^widget.*\.js$/.test(name));
  const total = weigh([...all.map((name) => readFileSync(new URL(name, PUBLIC))), ...styles]);
  console.log(`A product grid: ${weight} bytes gzipped. With every on-demand script: ${total}.`);

  expect(files.length).toBeGreaterThan(0);
  expect(styles.length).toBeGreaterThan(0);
  expect(weight).toBeLessThanOrEqual(29_000);

  // With no pointer over it first, the click comes before htmx does.
  await widget.button('more').evaluate((button) => button.click());
  await expect(widget.part('item')).toHaveCount(12);
});

test('a closed bubble takes at most 8,000 bytes, and its button stays the same when the rest comes', async ({
  page,
  site,
  server,
}) => {
  using log = await logRequests(server.url);
  for (const [locale, name] of [
    ['en', en.show],
    ['fr', fr.show],
  ]) {
    log.lines.length = 0;
    const script = `Agent.initBubble({ agentName: 'support', locale: '${locale}' })`;
    await page.goto(hostPage(site, log.url, { script }), { waitUntil: 'networkidle' });
    const launcher = page.getByRole('button', { name, exact: true });
    const look = () =>
      launcher.evaluate((node) => {
        const { color, backgroundColor } = getComputedStyle(node);
        return [color, backgroundColor, JSON.stringify(node.firstChild.getBoundingClientRect())];
      });
    const before = await look();
    const bodies = log.lines.map(async (line) => (await fetch(server.url + line.split(' ')[1])).bytes());
    const weight = weigh(await Promise.all(bodies));
    console.log(`A closed bubble in ${locale}: ${weight} bytes gzipped.`);
    expect(log.lines).toContain('GET /static/widget.js');
    expect(weight).toBeLessThanOrEqual(8000);

    await launcher.focus();
    await expect(page.locator('[part=name]')).toHaveText('Help');
    await expect(launcher).toBeFocused();
    expect(await look()).toEqual(before);
    expect(log.starting('POST')).toEqual([]);
  }
});

test('the stream opens while the rest downloads, once, with no preflight and no token in a URL', async ({
  page,
  site,
  server,
  conversation,
}) => {
  for (const source of [`token: '${conversation.token}'`, "agentName: 'support'"]) {
    // The rest is refused until the stream has been asked for. Playwright's own routing would answer preflights.
    using log = await logRequests(server.url, (line) => line.includes('-core') && !log.starting(STREAM).length);
    const script = `Agent.initStandard({ ${source}, locale: 'fr', greeting: 'Salut', onToolResult() {} })`;
    await page.goto(hostPage(site, log.url, { script, body: '<agent-standard></agent-standard>' }));
    const { id } = await page.evaluate('Agent.start()');
    await server.post(id, {
      client_side_data: { toolType: 'choiceList', uiData: { prompt: 'Size?', options: ['S'] } },
    });
    await expect(widgetOn(page).cards).toBeVisible();
    expect(log.starting(STREAM)).toHaveLength(1);
    expect(log.starting('OPTIONS')).toEqual([]);
    expect(log.lines.join()).not.toContain(conversation.token.split('.')[1]);
  }
});

test('a server that lacks the POST is asked by GET', async ({ embed, server, conversation }) => {
  using log = await logRequests(server.url, (line) => line.startsWith(STREAM));
  const widget = await embed({ via: log.url });
  await server.post(conversation.id, card('Lamps'));
  await expect(widget.cards).toBeVisible();
  expect(log.starting('OPTIONS')).toHaveLength(1);
});

test('calls made before the rest has come keep their order, and a failure is told and tried again', async ({
  page,
  site,
  server,
}) => {
  let fails = true;
  using log = await logRequests(server.url, (line) => fails && line.includes('-core'));
  const script = `window.told = [];
    Agent.initBubble({ agentName: 'support', onEvent: ({ type }) => told.push(type) });
    Agent.open(); Agent.toggle(); Agent.toggle(); Agent.start().catch((error) => (window.refusal = error.message))`;
  await page.clock.install();
  await page.goto(hostPage(site, log.url, { script }));
  await expect.poll(() => page.clock.runFor(2000).then(() => page.evaluate('told'))).toEqual(['error']);
  expect(await page.evaluate('refusal')).toContain('widget-core.js could not be loaded');
  fails = false;
  await page.clock.runFor(10_000);
  await expect(page.locator('[part=dialog]')).toBeVisible();
  expect(await page.evaluate('told')).toEqual(['error', 'open', 'close', 'open']);
  expect(log.starting('POST /v1/widget/conversations')).toHaveLength(1);
});

async function stylesOn(url, token) {
  const { body } = await fetch(url, { headers: { Authorization: `Bearer ${token}` } });
  let text = '';
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (/^event: ?ready/m.test(text)) break;
  }
  return text.split('\n\n').filter((frame) => /^event: ?style$/m.test(frame));
}
