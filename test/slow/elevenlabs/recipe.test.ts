import { join } from 'node:path';
import { chromium, expect as expectOf } from '@playwright/test';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { installPackages } from '../../../scripts/setup/project.mjs';
import { root } from '../../../scripts/setup/shell.mjs';
import { findChromium } from '../../../scripts/setup/system.mjs';
import { recordSpeech } from '../../support/speech.ts';
import { startShop } from './shop.ts';

const see = expectOf.configure({ timeout: 15_000 });
const button = (page, name) => page.getByRole('button', { name, exact: true }).last();

/** What the service would send as the widget's settings. */
const WIDGET_SETTINGS = {
  variant: 'full',
  avatar: { type: 'url', custom_url: 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>' },
  language: 'en',
  text_contents: {},
  language_presets: {},
};

beforeAll(() => installPackages(process.execPath, 'test/slow/elevenlabs'));

async function visit(script: string) {
  const shop = await startShop(script);
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: [
      '--use-fake-device-for-media-stream',
      '--use-fake-ui-for-media-stream',
      // The vendor's widget asks for a font and more. No name but these resolves, so nothing leaves the machine.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ],
  });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ locale: 'en-US', permissions: ['microphone'] });
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error()));
  const speech = await recordSpeech(context, {});
  await context.route('**/v1/convai/agents/*/widget', (route) =>
    route.fulfill({ json: { widget_config: WIDGET_SETTINGS }, headers: { 'Access-Control-Allow-Origin': '*' } }),
  );
  await context.addInitScript((origin) => {
    addEventListener('elevenlabs-convai:call', ({ detail }) => Object.assign(detail.config, { origin }));
  }, shop.service.url);
  const openTab = async () => {
    const page = await context.newPage();
    await page.goto(shop.url);
    await see(page.locator('agent-bubble')).toHaveAttribute('data-connection', 'open');
    return page;
  };
  return { ...shop, openTab, speech, errors };
}

test.for([
  ['with-widget.js', 'Start a call', 'End'],
  ['with-client.js', 'Talk', 'Hang up'],
])('%s tells the voice agent once of all that it does not know', async ([script, start, end]) => {
  const { openTab, service, server, api, speech, errors, signOut } = await visit(script);
  const page = await openTab();
  const agent = (method) =>
    page.evaluate(`import('${server.url}/static/widget.js').then((m) => m.default.${method}())`);
  const startCall = async () => {
    await button(page, start).click();
    await see(button(page, end)).toBeVisible();
    await expect.poll(() => service.calls.at(-1)?.ended).toBe(false);
    return service.calls.at(-1);
  };

  const call = await startCall();
  expect(call.variables).toEqual({ cuecard_conversation: (await agent('start')).id });
  await call.useTool('find_products', { show: 'products' });
  await button(page, 'Ask').click();
  await expect.poll(() => call.told).toEqual(['user_message: Ask: Rain coat {"name":"ask","value":{"sku":"coat"}}']);

  // The agent's own press and pick are not told back to it. If they were, they would come before the visitor's next.
  expect(await call.useTool('pick', { position: 2, press: 'Add to cart' })).toMatchObject({
    answer: { handled: true },
  });
  await call.useTool('find_products', { show: 'delivery' });
  expect(await call.useTool('pick', { label: 'post' })).toMatchObject({ answer: { value: 'Post' } });
  const other = await openTab();
  await call.useTool('find_products', { show: 'products' });
  await button(other, 'Add to cart').click();
  await expect.poll(() => call.told.length).toBe(2);
  await other.close();
  await call.useTool('find_products', { show: 'delivery' });
  await page.getByRole('radio', { name: 'Courier' }).check();
  await page.locator('[data-layout=choiceList] .cc-primary').click();
  await expect
    .poll(() => call.told.slice(1))
    .toEqual([
      expect.stringMatching(/^contextual_update: .* Add to cart: Wool cap \(done\) .*"status":"done".*"total":50/),
      'user_message: Courier {"question":"Which delivery?","value":"Courier"}',
    ]);
  expect(api.calls).toHaveLength(2);

  await agent('close');
  await button(page, end).click();
  await expect.poll(() => call.ended).toBe(true);
  await agent('open');
  await button(page, 'Add to cart').click();
  await see(page.locator('[data-layout=order]')).toContainText('75');
  await agent('close');
  const second = await startCall();
  await expect
    .poll(() => second.told)
    .toEqual([expect.stringMatching(/^contextual_update: Before this call:\n.*75.*$/)]);

  signOut();
  await agent('reset');
  const { id } = await agent('start');
  await expect.poll(() => second.ended).toBe(true);
  expect(id).not.toBe(call.variables.cuecard_conversation);
  expect((await startCall()).variables).toEqual({ cuecard_conversation: id });
  expect([speech.said(), errors]).toEqual([[], []]);
});

test('with the client, a double click starts one call, and what is said stands between the cards', async () => {
  const { openTab, service } = await visit('with-client.js');
  const page = await openTab();
  await button(page, 'Talk').dblclick();
  await see(button(page, 'Hang up')).toBeVisible();
  const [call] = service.calls;
  call.says('Hello.');
  call.hears('Show me <b>caps</b>');
  const entries = page.locator('agent-bubble [data-place]');
  await see(entries).toHaveCount(2);
  await call.useTool('find_products', { show: 'products' });
  call.says('Here they are.');
  await see(entries).toContainText(['Hello.', 'Show me <b>caps</b>', 'Wool cap', 'Here they are.']);
  expect(service.calls).toHaveLength(1);
});

test('the bubble and the widget of ElevenLabs keep apart, on a desktop and on a phone', async () => {
  const page = await (await visit('with-widget.js')).openTab();
  const voice = page.locator('elevenlabs-convai .pointer-events-auto', { has: button(page, 'Start a call') }).first();
  for (const width of [1280, 390, 320]) {
    await page.setViewportSize({ width, height: 720 });
    const [theirs, ours] = [await voice.boundingBox(), await page.locator('[part~=launcher]').boundingBox()];
    await page.screenshot({ path: join(root, `test-results/elevenlabs/${width}.png`) });
    const gap = Math.max(theirs.x - ours.x - ours.width, theirs.y - ours.y - ours.height);
    expect(gap, `the gap at ${width} px`).toBeGreaterThan(8);
  }
});
