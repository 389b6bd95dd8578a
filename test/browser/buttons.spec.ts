import { test as base, expect } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';

const test = base.extend({
  /** Opens a site's page that holds the rendered card. Returns what its forms post. */
  openRendered: async ({ page, server, site }, use) =>
    use(async (response) => {
      const rendered = await server.request('POST', '/v1/render?controls=/shop', response);
      const posts = [];
      await page.route('**/shop?*', (route) => {
        posts.push(Object.fromEntries(new URLSearchParams(route.request().postData())));
        return route.fulfill({ status: 204 });
      });
      const style = `<link rel="stylesheet" href="${server.url}/static/cards.css">`;
      await page.goto(site.serve('/', `<!doctype html>${style}${await rendered.text()}`));
      return posts;
    }),
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const add = { label: 'Add', tool: 'add', value: { sku: 'a"&b' }, style: 'primary' };
const buy = { label: 'Buy', name: 'buy', confirm: 'Buy it now?' };

test.describe('with scripts off', () => {
  test.use({ javaScriptEnabled: false });

  test('each button of a product asks for a variant, and posts it', async ({ page, openRendered }) => {
    const variants = ['S', { label: 'M', value: { size: 2 } }];
    const posts = await openRendered(
      toolResponse('productDetail', { name: 'Coat', variants }, { actions: [add, buy] }),
    );
    for (const name of ['Add', 'Buy']) {
      await button(page, name).click();
      await expect(page.getByRole('radio', { name: 'S' })).toBeFocused();
    }
    await page.getByRole('radio', { name: 'M' }).check();
    await page.keyboard.press('Enter');
    await button(page, 'Add').click();
    await expect.poll(() => posts).toHaveLength(1);
    await page.getByRole('radio', { name: 'S' }).check();
    await button(page, 'Buy').click();
    await button(page, 'Cancel').click();
    await button(page, 'Buy').click();
    await button(page, 'Confirm').click();
    await expect
      .poll(() => posts)
      .toEqual([
        { answer: 'press', name: 'add', value: JSON.stringify(add.value), variant: '{"size":2}' },
        { answer: 'press', name: 'buy', value: 'null', variant: '"S"' },
      ]);
  });

  test('a click beside a question only closes it', async ({ page, openRendered }) => {
    const products = [{ name: 'Arc', url: 'https://shop.example/', actions: [buy, add] }];
    const posts = await openRendered(toolResponse('productList', { products }));
    await button(page, 'Buy').click();
    await button(page, 'Add').click({ force: true });
    await expect(page.getByRole('alertdialog')).toBeHidden();
    await button(page, 'Buy').click();
    await button(page, 'Confirm').click();
    await expect.poll(() => posts).toEqual([{ answer: 'press', name: 'buy', value: 'null' }]);
  });
});

test('buttons line up, keep their size in each state, and take no room when hidden', async ({
  page,
  server,
  conversation,
  embed,
}) => {
  const ask = { label: 'Ask', name: 'ask', style: 'primary' };
  const grid = (...products) => server.post(conversation.id, toolResponse('productList', { products }));
  await grid({ name: 'Arc', description: 'Tall. '.repeat(20), actions: [ask, buy] }, { name: 'Dome', actions: [ask] });
  await grid({ name: 'Arc', actions: [{ label: 'Save', page: 'save' }] });
  await grid({ name: 'Arc' });
  await embed();
  const boxesOf = (all) => all.evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  await expect(page.locator('article')).toHaveCount(3);
  const [, hidden, bare] = await boxesOf(page.locator('article'));
  expect(hidden.height).toBeCloseTo(bare.height);
  const [first, second] = await boxesOf(button(page, 'Ask'));
  expect(first.top).toBeCloseTo(second.top);

  await expect(button(page, 'Ask').first()).toHaveCSS('background-color', 'rgb(52, 81, 209)');
  const sizes = await button(page, 'Buy').evaluate((node) =>
    ['', 'busy', 'done', 'failed', 'unknown'].map((status) => {
      if (status) node.dataset.status = status;
      node.ariaBusy = status === 'busy' ? 'true' : null;
      return `${node.offsetWidth} ${node.offsetHeight}`;
    }),
  );
  expect(new Set(sizes).size).toBe(1);
});

test('a numbered card with no buttons gets the style of its numbers', async ({ page, server, conversation, embed }) => {
  const list = toolResponse('searchResults', { results: ['Returns'] }, { metadata: { numbered: true } });
  await server.post(conversation.id, toolResponse('stack', { cards: [list] }));
  await embed();
  await expect(page.getByRole('heading', { name: '1 Returns' }).locator('span')).toHaveCSS('display', 'inline-block');
});
