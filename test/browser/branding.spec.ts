import AxeBuilder from '@axe-core/playwright';
import { useAgentsFile } from '../support/agents-file.ts';
import { test as base, expect } from '../support/browser.ts';
import { startAgents } from '../support/browser-agents.ts';
import { hostPage, requestsTo } from '../support/host-page.ts';

const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>';
const widget = {
  title: 'Lumen <b>& Co',
  logo: '/logo.svg',
  greeting: 'Welcome to **Lumen**. <img src=x>',
  starters: ['Any lamps?', 'Where is my order?'],
  placeholder: 'Ask about lamps',
};

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  agents: async ({}, use) => {
    const agents = await startAgents();
    await use(agents);
    await agents.close();
  },
  serverEnv: async ({ agents, site }, use) => {
    const [origins, endpoint] = [[site.url], agents.endpoint('ag-ui')];
    const all = { shop: { origins, endpoint, widget }, voice: { origins, widget }, plain: { origins, endpoint } };
    await useAgentsFile(all, use);
  },
  /** Opens a page that runs `script` under a strict CSP, and resolves to its URL. */
  visit: async ({ page, site, server }, use) => {
    const policy = `default-src 'none'; img-src 'self'; script-src 'self' ${server.url}; connect-src ${server.url}; require-trusted-types-for 'script'; trusted-types cuecard`;
    site.serve('/logo.svg', LOGO);
    await use(async (source, body = '<agent-standard></agent-standard>') => {
      const script = `window.violations = [];
        addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective)); ${source}`;
      const url = hostPage(site, server.url, { script, body, headers: { 'content-security-policy': policy } });
      await page.goto(url);
      return url;
    });
  },
});

const part = (page, name) => page.locator(`[part~=${name}]`);
const written = (page) => page.locator('[data-role=user] p');
const failureOf = (page, call) => page.evaluate(`${call}.then(() => 'resolved', (error) => error.message)`);

/** Holds requests back until the returned function is called. */
async function hold(page, url) {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(url, (route) => promise.then(() => route.continue()));
  return resolve;
}

test("an agent's bubble opens branded, and its starters last until the visitor writes", async ({
  page,
  context,
  visit,
  agents,
  speech,
}) => {
  const created = requestsTo(page, '/v1/widget/conversations');
  const release = await hold(page, /widget\/conversations/);
  const url = await visit(`Agent.initBubble({ agentName: 'shop' })`);
  await part(page, 'launcher').hover();
  await part(page, 'starter').first().waitFor({ state: 'attached' });
  expect(created).toEqual([]);

  // All of this shows before the conversation exists.
  await part(page, 'launcher').click();
  await expect(page.getByRole('dialog', { name: widget.title })).toBeVisible();
  await expect(part(page, 'top')).toHaveText(widget.title);
  await expect(part(page, 'logo')).toHaveJSProperty('complete', true);
  await expect(part(page, 'greeting').locator('strong')).toHaveText('Lumen');
  await expect(part(page, 'greeting')).toContainText('<img src=x>');
  await expect(part(page, 'starter')).toHaveText(widget.starters);
  release();
  await expect(page.getByRole('textbox', { name: 'Message' })).toHaveAttribute('placeholder', widget.placeholder);
  await expect(part(page, 'empty')).toBeHidden();
  expect(await page.evaluate('violations')).toEqual([]);
  expect((await new AxeBuilder({ page }).include('agent-bubble').analyze()).violations).toEqual([]);

  const other = await context.newPage();
  await other.goto(url);
  await part(other, 'launcher').click();
  await expect(part(other, 'starters')).toBeVisible();
  await part(page, 'starter').first().dblclick();
  for (const tab of [page, other]) {
    await expect(part(tab, 'conversation')).toContainText(/Welcome.*Any lamps\?.*Noted/s);
    await expect(part(tab, 'starters')).toBeHidden();
  }
  await other.close();
  await page.reload();
  await page.evaluate('Agent.start()');
  await expect(written(page)).toHaveText(['Any lamps?']);
  await expect(part(page, 'starters')).toBeHidden();
  expect(agents.asked.flat().map(({ content }) => content)).toEqual(['Any lamps?']);
  expect(await speech.said()).toEqual([]);

  await page.evaluate('Agent.reset()');
  await expect(written(page)).toHaveCount(0);
  await expect(part(page, 'greeting')).toBeVisible();
  await page.route(/widget\/messages/, (route) => route.abort(), { times: 1 });
  await part(page, 'starter').last().press('Enter');
  await expect(page.getByRole('alert')).toHaveText(/did not go through/);
  await part(page, 'starter').last().press('Enter');
  await expect(written(page)).toHaveText(['Where is my order?']);
  await expect(part(page, 'input')).toBeFocused();
});

test("a page's values win, a wrong one is named once, and a broken logo leaves no mark", async ({
  page,
  visit,
  server,
}) => {
  const lines = [];
  page.on('console', (line) => line.text().startsWith('Cuecard') && lines.push(line.text()));
  const own = { title: 'Sale', logo: '/gone.png', greeting: '*Half* price [now](javascript:1)', starters: 'Hi' };
  await visit(`Agent.initStandard({ agentName: 'shop', ...${JSON.stringify(own)} })`);
  await expect(part(page, 'greeting').locator('em')).toHaveText('Half');
  await expect(part(page, 'greeting').locator('a, strong')).toHaveCount(0);
  await expect(part(page, 'top')).toHaveText('Sale');
  await expect(part(page, 'starter')).toHaveText(widget.starters);
  await expect
    .poll(() => lines)
    .toEqual([expect.stringMatching(/starters must be a list/), expect.stringMatching(/gone/)]);
  await expect(part(page, 'logo')).toHaveCount(0);
  expect(await page.evaluate('violations')).toEqual([]);

  await page.evaluate(`Agent.initStandard({ agentName: 'shop', title: '', logo: '', greeting: '', starters: [] })`);
  for (const name of ['top', 'greeting', 'starters']) await expect(part(page, name)).toBeHidden();
  await expect(part(page, 'empty')).toBeVisible();

  await page.goto(`${server.url}/agents/voice`);
  await expect(page).toHaveTitle(widget.title);
  await expect(page.locator('agent-standard')).toHaveAttribute('data-connection', 'open');
  await expect(part(page, 'top')).toHaveText(widget.title);
  await expect(part(page, 'greeting')).toBeVisible();
  await expect(part(page, 'starter')).toHaveCount(0);
});

test('a popup that joins by token stays unseen until it has its name', async ({ page, visit, server }) => {
  const { token } = await server.conversation({ agent: 'shop' });
  const release = await hold(page, /widget-branding/);
  await visit(`Agent.initPopup({ token: '${token}' }); Agent.open()`);
  await page.evaluate('Agent.start()');
  // Rewinding makes the test independent of how much of the wait has passed.
  const dialog = part(page, 'dialog');
  const opacityAtOpening = () =>
    dialog.evaluate((node) => {
      node.style.animationPlayState = 'paused';
      node.close();
      node.getAnimations();
      node.showModal();
      return getComputedStyle(node).opacity;
    });
  expect(await opacityAtOpening()).toBe('0');
  release();
  await expect(dialog).toHaveCSS('opacity', '1');
  expect(await part(page, 'top').textContent()).toBe(widget.title);
});

test("a bubble keeps to its corner, and returns focus to a site's own button", async ({ page, visit }) => {
  const scripts = requestsTo(page, 'widget-branding');
  const script = `Agent.initBubble({ agentName: 'plain', position: 'left' });
    const button = Object.assign(document.createElement('button'), { textContent: 'Help', onclick: Agent.open });
    document.querySelector('div').attachShadow({ mode: 'open' }).append(button);
    document.body.style.cssText = '--agent-offset-x: 90px; --agent-offset-y: 0';`;
  await visit(script, '<div></div>');
  const { width, height } = page.viewportSize();
  const corner = async (name) => {
    await part(page, name).waitFor();
    const box = await part(page, name).boundingBox();
    return { left: box.x, right: width - box.x - box.width, bottom: height - box.y - box.height };
  };
  expect(await corner('launcher')).toMatchObject({ left: 90, bottom: 0 });
  await page.evaluate('Agent.open()');
  expect(await corner('dialog')).toMatchObject({ left: 90, bottom: 68 });

  await page.evaluate(
    `document.dir = 'rtl'; Agent.initBubble({ agentName: 'plain', position: 'right', launcher: false })`,
  );
  await expect(part(page, 'launcher')).toBeHidden();
  expect(await corner('dialog')).toMatchObject({ right: 90, bottom: 0 });
  const help = page.getByRole('button', { name: 'Help' });
  for (const state of ['already open', 'closed']) {
    await help.press('Enter');
    await expect(part(page, 'dialog').locator(':focus')).toHaveCount(1);
    await page.keyboard.press('Escape');
    await expect(help, state).toBeFocused();
  }
  expect(scripts).toEqual([]);
});

test('send starts the conversation, keeps its order, and rejects with the cause', async ({ page, visit }) => {
  await visit(`Agent.initBubble({ agentName: 'plain' }); Agent.initPopup({ id: 'voice', agentName: 'voice' });
    Agent.initPopup({ id: 'lost', agentName: 'nobody' })`);
  await page.evaluate(`Promise.all([Agent.send('One'), Agent.send('Two')])`);
  await expect(written(page)).toHaveText(['One', 'Two']);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await part(page, 'launcher').click();
  const release = await hold(page, /widget\/messages/);
  const type = (text) =>
    part(page, 'input')
      .fill(text)
      .then(() => page.keyboard.press('Enter'));
  await type('Three');
  await page.evaluate(`window.long = Agent.send('x'.repeat(70_000)).catch((error) => error.status);
    Agent.send('Four').then(() => (window.stored = true)); 0`);
  await type('Five');
  expect(await page.evaluate('window.stored')).toBeUndefined();
  release();
  await expect(written(page)).toHaveText(['One', 'Two', 'Three', 'Four', 'Five']);
  expect(await page.evaluate('Promise.all([long, stored])')).toEqual([413, true]);
  await expect(part(page, 'input')).toHaveValue('');

  expect(await failureOf(page, `[Agent.send('Old'), Agent.reset()][0]`)).toMatch(/left the conversation/);
  await page.evaluate(`Agent.reset(); Agent.send('New')`);
  await expect(written(page)).toHaveText(['New']);
  expect(await failureOf(page, `Agent.send(' ')`)).toMatch(/not empty/);
  expect(await failureOf(page, `Agent.send('Hi', 'voice')`)).toMatch(/no agent to send to/);
  expect(await failureOf(page, `Agent.send('Hi', 'lost')`)).toMatch(/No agent is named "nobody"/);
  await expect(page.locator('#voice [part=composer]')).toHaveAttribute('hidden');
});

test('a double click on a starter selects nothing of what takes its place', async ({ page, visit }) => {
  await visit(`Agent.initStandard({ agentName: 'shop' })`);
  const selected = () => page.evaluate('String(getSelection()).trim()');
  await part(page, 'starter').first().click();
  await written(page).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await selected()).toBe('');
  await written(page).dblclick();
  expect(await selected()).not.toBe('');
});

test('reset() leaves nothing of the old conversation for a screen reader', async ({ page, visit }) => {
  await visit(`Agent.initStandard({ agentName: 'shop' })`);
  await part(page, 'starter').first().click();
  await expect(page.locator('[aria-live]').getByText('Noted')).toBeAttached();
  await page.evaluate('Agent.reset()');
  await expect(part(page, 'starters')).toBeVisible();
  expect(await page.getByText('Noted').count()).toBe(0);
});

test('a message box whose script cannot be loaded is reported, and open() brings it', async ({ page, visit }) => {
  await page.clock.install();
  await page.route(/widget-chat/, (route) => route.abort());
  await visit(`window.errors = [];
    Agent.initBubble({ agentName: 'shop', onEvent: ({ type, message }) => type === 'error' && errors.push(message) })`);
  await part(page, 'launcher').click();
  await expect
    .poll(() => page.clock.runFor(2000).then(() => page.evaluate('errors')), { intervals: [100] })
    .toEqual([expect.stringContaining('widget-chat.js could not be loaded')]);
  await page.unroute(/widget-chat/);
  await page.evaluate('Agent.open()');
  await part(page, 'input').fill('Hello');
  await part(page, 'input').press('Enter');
  await expect(written(page)).toHaveText(['Hello']);
});
