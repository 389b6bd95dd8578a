import { expect, test, widgetOn } from '../support/browser.ts';

const asking = (properties, required) => ({
  client_side_data: { toolType: 'booking', answerSchema: { title: 'Book a table', properties, required } },
});
const seats = asking({ seats: { type: 'array', items: { properties: { row: { type: 'integer', maximum: 30 } } } } });
const table = asking(
  {
    guests: { type: 'integer', minimum: 1, default: 2, description: 'Children count too' },
    arrival: { type: 'string', format: 'date-time' },
    seating: {
      oneOf: [
        { const: 1, title: 'Inside' },
        { const: 2, title: 'Terrace' },
      ],
    },
    extras: { type: 'array', items: { enum: ['Cake', 'Flowers', 'High chair'] }, maxItems: 2 },
    reminder: { type: 'boolean', default: true, description: 'By text, the day before' },
  },
  ['guests', 'arrival'],
);

test.use({ timezoneId: 'Europe/Berlin' });

test("a schema is answered by a page's renderer, and by a form", async ({ embed, server, conversation, page }) => {
  const widget = await embed();
  await page.evaluate((token) => {
    window.values = [];
    const own = (_result, context) => {
      window.context = context;
      return context.answer?.text ?? 'Pick a seat';
    };
    Agent.initStandard({ token, onAnswer: ({ value }) => values.push(value), uiRenderers: { own } });
  }, conversation.token);
  await widgetOn(page).connectionIs('open');

  await server.post(conversation.id, seats, { tool: 'own' });
  await expect(page.getByText('Pick a seat')).toBeVisible();
  const submit = (row) =>
    page.evaluate((row) => context.requestSubmit({ seats: [{ row }] }).catch((e) => e.errors), row);
  expect(await submit(31)).toEqual([{ path: 'value.seats[0].row', message: 'Enter 30 or less' }]);
  await submit(12);
  await expect(page.locator('[slot^=cuecard]')).toHaveText('seats: row: 12');

  await server.post(conversation.id, table);
  await page.getByLabel('Guests').fill('0');
  await page.getByLabel('Arrival').fill('2027-03-09T19:30');
  await page.getByLabel('Seating').selectOption('Terrace');
  for (const extra of ['Cake', 'Flowers', 'High chair']) await page.getByLabel(extra).check();
  await widget.button('Send').click();
  await expect(page.getByLabel('Guests')).toHaveAccessibleDescription('Children count too Enter 1 or more');
  await expect(page.getByRole('group', { name: 'Extras' })).toHaveAccessibleDescription('Choose at most 2');
  await page.getByLabel('Guests').fill('4');
  await page.getByLabel('Flowers').uncheck();
  await widget.button('Send').click();
  await expect(widget.part('receipt').last()).toContainText('Seating: Terrace Extras: Cake, High chair');

  await server.post(conversation.id, seats);
  await widget.button('Cancel').click();
  await expect
    .poll(() => page.evaluate(() => values))
    .toEqual([
      { seats: [{ row: 12 }] },
      { guests: 4, arrival: '2027-03-09T18:30:00Z', seating: 2, extras: ['Cake', 'High chair'], reminder: true },
      null,
    ]);
});
