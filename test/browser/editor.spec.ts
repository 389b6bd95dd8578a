import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from '../support/browser.ts';

test.use({ serverEnv: { CUECARD_DEMO: '1' }, permissions: ['clipboard-read', 'clipboard-write'] });

const OWN = `{${'\n'.repeat(60)}"toolType": "productList",
  "uiData": {"products": {"$each": "hits", "name": "Own {{ title }}", "url": "{{ link }}"}}
}`;
const hits = (title: string) =>
  JSON.stringify({ hits: [1, 2].map((n) => ({ title, price: n, link: 'javascript:1' })) });

test('the mapping editor proposes, redraws, marks, and keeps the work', async ({ server, page }) => {
  const response = page.getByRole('textbox', { name: 'Response' });
  const mapping = page.getByRole('textbox', { name: 'Mapping' });
  const [card, findings] = [page.locator('#card'), page.locator('#findings')];
  const marks = () => page.evaluate(() => [...CSS.highlights.get('finding')].map(String));
  const selected = () => mapping.evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd));

  await page.goto(server.url);
  await page.getByRole('link', { name: 'Mapping' }).click();
  await expect(card).toContainText('Arc floor lamp');
  await page.getByRole('button', { name: 'Invoices' }).click();
  await expect(card).toContainText('A-1041');
  await expect(mapping).not.toHaveValue(/hits/);

  await test.step('an edited mapping stays, and its warning leads to its place', async () => {
    await mapping.fill(OWN);
    await response.fill(hits('Lamp'));
    await expect(card).toContainText('Own Lamp');
    await expect(mapping).toHaveValue(OWN);
    await expect.poll(marks).toEqual(['{{ link }}']);
    await mapping.evaluate((field) => field.scrollTo(0, 0));
    await findings.getByRole('button', { name: 'Line 62' }).press('Enter');
    await expect(mapping).toBeFocused();
    expect(await selected()).toBe('{{ link }}');
    expect(await mapping.evaluate((field) => field.scrollTop)).toBeGreaterThan(600);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });

  await test.step('half-typed JSON dims the last card, and the caret, scroll and undo survive', async () => {
    const scrolled = await mapping.evaluate((field) => field.scrollTop);
    await page.keyboard.type('"');
    await expect(findings).toContainText('line 62, column 80');
    await expect(card).toContainText('Own Lamp');
    await expect(card).toHaveCSS('opacity', '0.4');
    await expect(page.getByRole('button', { name: 'Copy config' })).toBeDisabled();
    expect(await mapping.evaluate((field) => [field.selectionStart, field.scrollTop])).toEqual([
      OWN.indexOf('{{ link }}') + 1,
      scrolled,
    ]);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(mapping).toHaveValue(OWN);
    await expect(card).toHaveCSS('opacity', '1');
  });

  await test.step('a proposal that is asked for can be undone', async () => {
    await page.getByRole('button', { name: 'Propose again' }).press('Enter');
    await expect(card).not.toContainText('Own Lamp');
    await expect(page.getByRole('button', { name: 'Propose again' })).toBeFocused();
    await mapping.press('ControlOrMeta+z');
    await expect(card).toContainText('Own Lamp');
  });

  await test.step('a reply that an edit has overtaken is dropped', async () => {
    // The edit is made just as the proposal arrives, before a newer request could cancel it.
    await mapping.evaluate((field) => {
      const edit = () => {
        field.value = field.value.replace('Own', 'Newer');
        field.dispatchEvent(new Event('input'));
      };
      field.form.addEventListener('htmx:before:response', edit, { once: true });
    });
    await page.getByRole('button', { name: 'Propose again' }).click();
    await expect(card).toContainText('Newer Lamp');
  });

  await test.step('a reload and Back keep the work, and the config is copied', async () => {
    await page.getByLabel('Tool’s name').fill('find_lamps');
    await page.reload();
    await expect(card).toContainText('Newer Lamp');
    await page.getByRole('link', { name: 'Playground' }).click();
    await page.goBack();
    await response.fill(hits('Bulb'));
    await expect(card).toContainText('Newer Bulb');
    await page.getByRole('button', { name: 'Copy config' }).click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(JSON.parse(`{${copied}}`)).toEqual({ cards: { find_lamps: JSON.parse(OWN.replace('Own', 'Newer')) } });
  });

  await page.route('**/mapping*', (route) => route.abort());
  await response.fill(hits('Offline'));
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(card).toHaveCSS('opacity', '0.4');
});
