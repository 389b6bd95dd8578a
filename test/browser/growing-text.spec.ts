import { expect, test } from '../support/browser.ts';

test('a selection and the scroll position stay while a text grows', async ({ embed, page, server, conversation }) => {
  await embed();
  let text = '';
  async function grow(more: string, last: string, partial = true) {
    text += more;
    const message = { role: 'assistant', id: 'a', text, partial };
    await server.request('POST', `/v1/conversations/${conversation.id}/messages`, message);
    await expect(page.locator('.cc-message')).toContainText(last);
  }
  const selected = () => page.evaluate(() => String(getSelection()));

  await grow('- Lampshades are', 'are');
  await page.locator('.cc-message li').dblclick({ position: { x: 20, y: 8 } });
  expect(await selected()).toBe('Lampshades');
  await grow(' sold **apart', 'apart');
  expect(await selected()).toBe('Lampshades');
  // A blank line makes the list loose, which moves its words into a new element.
  await grow(`**.\n\n- Bulbs too.\n\n${'A paragraph.\n\n'.repeat(80)}Middle`, 'Middle');
  expect(await selected()).toBe('Lampshades');

  const read = page.locator('.cc-message > p').nth(40);
  await read.evaluate((node) => node.scrollIntoView());
  const before = await read.boundingBox();
  await grow(` and on.\n\n${'More.\n\n'.repeat(20)}End`, 'End', false);
  expect(await read.boundingBox()).toEqual(before);
  expect(await selected()).toBe('Lampshades');
});

test('each block runs its own way, and a column keeps to its side', async ({ embed, page, server, conversation }) => {
  await embed();
  const text = 'مرحبا!\n\nHello!\n\n- Lamp\n- مصباح\n\n| الصنف | السعر |\n|-|--:|\n| Arc | USD 5 |';
  await server.request('POST', `/v1/conversations/${conversation.id}/messages`, { role: 'assistant', text });
  // The cell runs left to right in a table that does not, so its start is the column's end.
  await expect(page.locator('.cc-message th').last()).toHaveCSS('text-align', 'end');
  await expect(page.locator('.cc-message td').last()).toHaveCSS('text-align', 'start');
  const directions = await page
    .locator('.cc-message :is(p, li, table, td)')
    .evaluateAll((nodes) => nodes.map((node) => getComputedStyle(node).direction));
  expect(directions).toEqual(['rtl', 'ltr', 'ltr', 'rtl', 'rtl', 'ltr', 'ltr']);
});
