import { card, expect, test } from '../support/browser.ts';
import { hostPage } from '../support/host-page.ts';

const formOf = (length) => ({
  client_side_data: {
    toolType: 'form',
    metadata: { title: 'Your details' },
    uiData: { fields: Array.from({ length }, (_, index) => ({ name: `f${index}`, label: `Field ${index}` })) },
  },
});
const say = (server, id, text) =>
  server.request('POST', `/v1/conversations/${id}/messages`, { role: 'assistant', text });

test('a marker offers what arrives out of sight, until it is pressed or scrolled to', async ({
  embed,
  page,
  server,
  conversation: { id },
}) => {
  await server.post(id, formOf(1));
  for (const title of 'ABCDEFGH') await server.post(id, card(title));
  const widget = await embed();
  const marker = widget.button('New below');
  await widget.part('submit').click();
  await expect(widget.part('receipt')).toBeFocused();
  await expect(marker).toBeHidden();
  await say(server, id, 'Thank you');
  await expect(marker).toBeVisible();
  await expect(widget.part('receipt')).toBeInViewport();
  await marker.press('Enter');
  await expect(page.locator('.cc-entry', { hasText: 'Thank you' })).toBeFocused();
  await expect(widget.part('assistant')).toBeInViewport();
  await expect(marker).toBeHidden();

  await server.post(id, card('Followed'));
  await expect(page.getByText('Followed')).toBeInViewport();
  await widget.part('conversation').evaluate((node) => node.scrollTo(0, 0));
  await server.post(id, card('Later'));
  await expect(marker).toBeVisible();
  await widget.part('conversation').evaluate((node) => node.scrollTo(0, node.scrollHeight));
  await expect(marker).toBeHidden();
});

test('a tall form that is followed by text shows its head, live and after a reload', async ({
  embed,
  page,
  server,
  conversation: { id },
}) => {
  await server.post(id, card('Earlier'));
  const widget = await embed();
  await server.post(id, formOf(14));
  await say(server, id, 'Please fill this in');
  for (const next of [() => page.reload(), () => widget.button('New below').click()]) {
    await expect(widget.part('assistant')).toBeAttached();
    await expect(page.getByText('Your details')).toBeInViewport();
    await next();
  }
  // A visitor who has read on past the form follows the conversation again.
  await say(server, id, 'One\n\nTwo\n\nThree');
  await expect(page.getByText('Three', { exact: true })).toBeInViewport();
});

test('a widget that was hidden opens at its newest card', async ({ page, site, server, conversation }) => {
  for (const title of 'ABCDEFGH') await server.post(conversation.id, card(title));
  const body = `<div hidden><agent-standard token="${conversation.token}"></agent-standard></div>`;
  await page.goto(hostPage(site, server.url, { body }));
  await page.evaluate('Agent.start()');
  await expect(page.locator('article')).toHaveCount(8);
  await page.evaluate('document.querySelector("div").hidden = false');
  await expect(page.locator('article').last()).toBeInViewport();
});

test('a card that a renderer draws can be read aloud again', async ({ page, site, server, conversation, speech }) => {
  await server.post(conversation.id, card('Lamps', 'One lamp.'), { tool: 'find' });
  await server.post(conversation.id, card('Silent'), { tool: 'find' });
  const script = `Agent.initStandard({ token: '${conversation.token}', uiRenderers: { find: () => 'Our own' } })`;
  await page.goto(hostPage(site, server.url, { script, body: '<agent-standard></agent-standard>' }));
  await expect(page.getByText('Our own')).toHaveCount(2);
  await page.getByRole('button', { name: 'Read aloud' }).click();
  await expect.poll(speech.said).toEqual(['One lamp.']);
});
