import { expect, test, widgetOn } from '../support/browser.ts';
import { toolResponse } from '../support/responses.ts';

const slots = toolResponse('datePicker', { availableDates: ['2027-03-09T09:00', { start: '2027-03-10T11:00' }] });
const sizes = toolResponse('choiceList', { prompt: 'Which size?', options: [{ value: 1, label: 'Small' }, 'Large'] });
const yesOrNo = toolResponse('choiceList', { prompt: 'Gift wrap?' });
const stored = async (server, { id }) =>
  (await (await server.request('GET', `/v1/conversations/${id}/answers`)).json()).answers.map(({ value }) => value);
const heard = (page) => page.evaluate(() => window.heard);

/** Starts the widget again with callbacks that record, and a renderer for the tool `own`. */
async function listen({ page }, { token }) {
  await page.evaluate((token) => {
    window.heard = { answers: [], results: 0, drawn: [] };
    Agent.initStandard({
      token,
      onAnswer: ({ value }) => heard.answers.push(value),
      onToolResult: () => heard.results++,
      uiRenderers: {
        own(_result, context) {
          window.context = context;
          heard.drawn.push(context.answer?.action ?? 'open');
          return context.answer?.text ?? 'Waiting';
        },
      },
    });
  }, token);
  await widgetOn(page).connectionIs('open');
}

test('keys alone answer at 320 px, after a refusal', async ({ embed, server, conversation, page }) => {
  await page.setViewportSize({ width: 320, height: 800 });
  const widget = await embed();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const loaded = page.waitForResponse(/widget-calendar/);
  await server.post(conversation.id, slots);
  await page.evaluate((url) => import(url).then(() => {}), (await loaded).url());
  await widget.button('Next month').press('Tab');
  await press('ArrowRight', 'Enter', 'Tab', 'Tab');
  await expect(widget.button('Confirm')).toBeFocused();
  await expect(widget.cards.getByRole('alert')).toHaveCount(0);
  await press('Enter');
  await expect(widget.cards.getByRole('alert')).toHaveText('Pick a time first');
  await press('Shift+Tab', 'Space');
  await expect(widget.cards.getByRole('alert')).toHaveCount(0);
  await press('Tab', 'Enter');
  await expect(widget.part('receipt')).toContainText(/Wednesday, March 10, 2027 at 11:00/);
  await expect(widget.part('receipt')).toBeFocused();

  await server.post(conversation.id, toolResponse('choiceList', { multiple: true, options: [1, 2, 3] }));
  await page.getByRole('checkbox').first().press('Space');
  await press('Tab', 'Tab', 'Space', 'Tab', 'Enter');
  await expect(widget.part('receipt').last()).toHaveText('1 and 3');
  expect(await stored(server, conversation)).toEqual([{ start: '2027-03-10T11:00' }, [1, 3]]);
});

test('a double click, a second tab and a reload show one receipt', async ({ embed, server, conversation, context }) => {
  const tabs = [await embed(), await embed({ page: await context.newPage() })];
  for (const tab of tabs) await listen(tab, conversation);
  await server.post(conversation.id, yesOrNo);
  await tabs[0].button('No').dblclick();
  for (const tab of tabs) await expect(tab.part('receipt')).toHaveText(['No']);
  expect((await heard(tabs[0].page)).answers).toEqual([false]);
  expect((await heard(tabs[1].page)).answers).toEqual([]);
  await tabs[0].page.reload();
  await expect(tabs[0].part('receipt')).toHaveText(['No']);
  await expect(tabs[0].cards.locator('form')).toHaveCount(0);
  expect(await stored(server, conversation)).toEqual([false]);
});

test('an unsent answer can be sent again, and Cancel and the pipeline close cards', async ({
  embed,
  server,
  conversation,
  page,
}) => {
  const widget = await embed();
  await server.post(conversation.id, sizes);
  await page.getByRole('radio', { name: 'Small' }).check();
  await page.route(/\/answer\?/, (route) => route.abort());
  await widget.button('Confirm').click();
  await expect(page.getByText('That did not go through')).toBeVisible();
  await page.unrouteAll();
  await widget.button('Confirm').click();
  await expect(widget.part('receipt')).toHaveText(['Small']);
  await expect(page.getByText('That did not go through')).toHaveCount(0);

  await server.post(conversation.id, slots);
  await widget.button('Cancel').click();
  await expect(widget.part('receipt')).toHaveText(['Small', 'Cancelled']);
  await server.post(conversation.id, sizes);
  await expect(widget.button('Confirm')).toBeVisible();
  await server.request('POST', `/v1/conversations/${conversation.id}/calls/latest/answer`, { value: 'Large' });
  await expect(widget.part('receipt')).toHaveText(['Small', 'Cancelled', 'Large']);
});

test('a renderer submits and cancels under the same checks', async ({ embed, server, conversation, page }) => {
  await listen(await embed(), conversation);
  const submit = (value) => page.evaluate((sent) => context.requestSubmit(sent).catch((error) => error.message), value);
  await server.post(conversation.id, sizes, { tool: 'own' });
  await expect(page.getByText('Waiting')).toBeVisible();
  expect(await submit('Huge')).toContain('That is not one of the options');
  expect(await submit(1)).toMatchObject({ action: 'submit', value: 1, text: 'Small' });
  await expect(page.locator('[slot^=cuecard]')).toHaveText(['Small']);
  expect(await submit('Large')).toMatch(/answer/);

  await server.post(conversation.id, slots, { tool: 'own' });
  await expect(page.getByText('Waiting')).toBeVisible();
  expect(await page.evaluate(() => context.requestCancel())).toMatchObject({ action: 'cancel' });
  await expect
    .poll(() => heard(page))
    .toEqual({ answers: [1, null], results: 2, drawn: ['open', 'submit', 'open', 'cancel'] });
});

test('the second half of a double click does not answer the card that slides under the pointer', async ({
  server,
  conversation,
  embed,
  page,
}) => {
  for (const call of ['first', 'second'])
    await server.post(conversation.id, toolResponse('toolApproval', { input: { call } }), { call });
  const widget = await embed();
  await widget.button('Yes').first().click();
  await expect(widget.part('receipt')).toHaveCount(1);
  const box = await widget.button('Yes').boundingBox();
  await page.mouse.move(box.x + 5, box.y + 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await widget.button('No').click();
  await expect(widget.part('receipt')).toHaveText(['Yes', 'No']);
});
