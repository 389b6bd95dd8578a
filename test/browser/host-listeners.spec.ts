import { readFileSync } from 'node:fs';
import { test as base, card, expect, widgetOn } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';
import { swipe } from '../support/scrolling.ts';

const form = { client_side_data: { toolType: 'form', uiData: { fields: [{ name: 'q', label: 'Looking for' }] } } };

const test = base.extend({
  /** Opens a tall page that runs `script`, with the real libraries and a renderer for the tool `own`. */
  host: async ({ page, site, server, conversation }, use) =>
    use(async (script) => {
      for (const name of ['lenis', 'tinykeys'])
        site.serve(`/${name}.js`, readFileSync(new URL(import.meta.resolve(name)), 'utf8'));
      const setUp = `import Lenis from '/lenis.js'; import { tinykeys } from '/tinykeys.js'; window.heard = [];
        const own = () => Object.assign(document.createElement('input'), { id: 'own', onkeydown: () => heard.push('own') });
        Agent.initStandard({ token: '${conversation.token}', uiRenderers: { own } });`;
      const body = '<button>Basket</button><agent-standard></agent-standard><div style="height: 4000px"></div>';
      await page.goto(hostPage(site, server.url, { script: setUp + script, body }));
      await widgetOn(page).connectionIs('open');
      return widgetOn(page);
    }),
});

test("the page's shortcuts take no key from the widget, in either phase", async ({
  host,
  page,
  server,
  conversation: { id },
}) => {
  await server.post(id, form);
  await server.post(id, {}, { tool: 'own' });
  const widget = await host(`
    const take = (event) => { event.preventDefault(); heard.push(event.key); };
    for (const target of [window, document]) for (const capture of [true, false])
      tinykeys(target, { s: take, '/': take, 'Control+a': take, Enter: take }, { capture });
    for (const type of ['keydown', 'keyup']) document.addEventListener(type, ({ key }) => heard.push(type + ' ' + key));`);
  const heard = () => page.evaluate('heard.splice(0)');
  const field = page.getByLabel('Looking for');
  await field.pressSequentially('sofas/beds');
  await expect(field).toHaveValue('sofas/beds');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('sets');
  await expect(field).toHaveValue('sets');
  expect(await heard()).toEqual([]);

  await test.step("Tab and an unused Escape reach the page, for its own dialog's sake", async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect(widget.part('submit')).toBeFocused();
    expect(await heard()).toEqual(['keydown Escape', 'keyup Escape', 'keydown Tab', 'keyup Tab']);
  });

  await test.step('a key that went down on the page comes up there too', async () => {
    await widget.page.getByRole('button', { name: 'Basket' }).focus();
    await page.keyboard.down('Shift');
    await field.focus();
    await page.keyboard.up('Shift');
    expect(await heard()).toEqual(['keydown Shift', 'keyup Shift']);
  });

  await test.step("a renderer's node keeps its own and delegated listeners, and the page its shortcuts", async () => {
    await page.locator('#own').press('s');
    expect(await heard()).toEqual(['own', 'keydown s', 'keyup s']);
    await page.getByRole('button', { name: 'Basket' }).press('/');
    expect(await heard()).toContain('/');
  });

  await field.press('Enter');
  await expect(widget.part('receipt')).toContainText('sets');
});

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });

  for (const [name, script, targets] of [
    ['Lenis', 'new Lenis({ autoRaf: true, syncTouch: true })', ['article', '#own']],
    [
      'a listener that takes every scroll',
      `for (const type of ['wheel', 'touchmove'])
        document.addEventListener(type, (event) => event.preventDefault(), { capture: true, passive: false })`,
      ['article'],
    ],
  ]) {
    test(`the wheel and a finger scroll the widget on a page with ${name}`, async ({
      host,
      page,
      server,
      conversation: { id },
    }) => {
      await server.post(id, card('A'));
      await server.post(id, {}, { tool: 'own' });
      for (const title of 'BCDE') await server.post(id, card(title));
      const scroller = (await host(script)).part('conversation');
      for (const target of targets.map((selector) => page.locator(selector).first())) {
        for (const scroll of [() => swipe(page, target), () => target.hover().then(() => page.mouse.wheel(0, 100))]) {
          await scroller.evaluate((node) => node.scrollTo(0, 0));
          await scroll();
          await expect.poll(() => scroller.evaluate((node) => node.scrollTop)).toBeGreaterThan(50);
        }
      }
      expect(await page.evaluate('scrollY')).toBe(0);
    });
  }
});
