import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../scripts/setup/shell.mjs';
import { addButton, startCartApi } from '../../support/cart-api.ts';
import { hostPage } from '../../support/host-page.ts';
import { temporaryFolder } from '../../support/process.ts';
import { toolResponse } from '../../support/responses.ts';
import { ServerProcess } from '../../support/server.ts';
import { startSite } from '../../support/site.ts';
import { ENGINES } from './launch.ts';
import { KEYS } from './webdriver.ts';

const products = toolResponse('productList', {
  products: [
    { name: 'Rain coat', price: 120, currency: 'USD', actions: [addButton('coat')] },
    { name: 'Wool cap', price: 25, currency: 'USD', actions: [addButton('cap')] },
  ],
});
const form = toolResponse('form', {
  fields: [
    { name: 'name', label: 'Name', required: true },
    { name: 'email', label: 'Email', type: 'email', required: true },
  ],
});
const parcel = toolResponse('timeline', { status: 'On its way', events: [{ title: 'Packed' }] });

// Each tab's notes are in its sessionStorage, so that they outlast its pages.
const script = `
  const note = (list, item) => sessionStorage.setItem(list, JSON.stringify([...notes(list), item]));
  window.notes = (list) => JSON.parse(sessionStorage.getItem(list) ?? '[]');
  addEventListener('error', ({ message }) => note('errors', message));
  addEventListener('unhandledrejection', ({ reason }) => note('errors', String(reason)));
  document.addEventListener('keydown', ({ key }) => note('keys', key), true);
  Agent.initBubble({
    agentName: 'shop',
    onConversation: ({ id }) => (window.conversation = id),
    onToolResult: ({ toolName }) => note('results', toolName),
    onEvent: (event) => event.type === 'error' && note('errors', event.message),
  });`;

async function startShop() {
  const [api, site, folder] = [await startCartApi(), await startSite(), temporaryFolder()];
  const config = join(folder.path, 'agents.json');
  const shop = { origins: [site.url], shareOutput: ['search', 'address', 'track'], tools: api.tools };
  writeFileSync(config, JSON.stringify({ agents: { shop } }));
  const server = await new ServerProcess({ CUECARD_CONFIG: config }).start();
  onTestFinished(async () => {
    await Promise.all([server.close(), site.close(), api.close()]);
    folder.remove();
  });
  const home = hostPage(site, server.url, { script, body: '<h1>Shop</h1><a href="/help">Help</a>' });
  hostPage(site, server.url, { script, path: '/help', body: '<h1>Help</h1>' });
  return { api, server, home };
}

test.for(Object.keys(ENGINES))('in %s, a visitor buys a cap across two pages and two tabs', async (engine) => {
  const { api, server, home } = await startShop();
  const { browser, refused } = await ENGINES[engine]();
  const shown = (selector) => expect.poll(() => browser.texts(selector));
  const value = (expression) => expect.poll(() => browser.evaluate(expression));
  const picture = (name) => browser.screenshot(join(root, `test-results/engines/${engine}-${name}.png`));
  const layouts = () => value(`drawn('article[data-layout]').map((card) => card.dataset.layout)`);
  const connected = () => value(`document.querySelector('[data-connection=open]') !== null`).toBe(true);
  const cart = '[data-layout=order]';

  await browser.resize(1000, 900);
  await browser.goTo(home);
  await browser.click('[part~=launcher]');
  await connected();
  const id = await browser.evaluate('conversation');
  await server.post(id, products, { tool: 'search' });
  await shown('[data-layout=productList]').toEqual([expect.stringMatching(/Rain coat.*\$120.*Wool cap.*\$25/)]);

  // The form refuses half an address, and keeps what was typed and the focus.
  await server.post(id, form, { tool: 'address' });
  await browser.click('[data-layout=form] input:not([type=hidden])');
  await browser.type(`Zoe${KEYS.tab}zoe${KEYS.enter}`);
  await value(`drawn('[aria-invalid=true]:focus').map((field) => field.value)`).toEqual(['zoe']);
  await picture('form');
  await browser.type(`${KEYS.end}@example.com${KEYS.enter}`);
  await shown('[part~=receipt]').toEqual(['Name: Zoe Email: zoe@example.com']);
  await value(`notes('keys')`).toEqual(['Tab']);

  await browser.click('[part~=item]:last-child button', 'Add to cart');
  await browser.click(`${cart} button`, 'Check out');
  await shown('[role=alertdialog]').toEqual([expect.stringContaining('Pay $25?')]);
  await picture('confirmation');
  await browser.click(`${cart} button`, 'Cancel');
  await shown('[role=alertdialog]').toEqual([]);

  // A card that arrives on the next page is there after Back, and is not reported again.
  await browser.click('a', 'Help');
  await shown('h1').toEqual(['Help']);
  await connected();
  await server.post(id, parcel, { tool: 'track' });
  await value(`notes('results')`).toEqual(['search', 'address', 'track']);
  await browser.back();
  await shown('h1').toEqual(['Shop']);
  await layouts().toEqual(['productList', 'form', 'order', 'timeline']);

  const first = await browser.currentTab();
  await browser.newTab(home);
  await value('window.Agent !== undefined').toBe(true);
  await browser.evaluate('Agent.open()');
  await layouts().toEqual(['productList', 'form', 'order', 'timeline']);
  await browser.click(`${cart} button`, 'Check out');
  await browser.click(`${cart} button`, 'Confirm');
  await shown(cart).toEqual([expect.stringContaining('Thank you')]);
  await server.post(id, parcel, { tool: 'track' });
  await value(`[notes('results'), notes('errors')]`).toEqual([['track'], []]);

  await browser.closeTab();
  await browser.switchTo(first);
  await shown(cart).toEqual([expect.stringContaining('Thank you')]);
  await value(`[notes('results'), notes('errors')]`).toEqual([['search', 'address', 'track', 'track'], []]);
  await browser.click(`${cart} [part~=item]`);
  await picture('end');
  await browser.type(KEYS.escape);
  await layouts().toEqual([]);
  await value(`drawn('[part~=launcher]:focus').length`).toBe(1);

  expect(api.calls).toEqual([{ tool: 'add', sku: 'cap' }, { tool: 'checkout' }]);
  expect(refused).toEqual([]);
});
