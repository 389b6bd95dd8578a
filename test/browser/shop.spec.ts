import AxeBuilder from '@axe-core/playwright';
import { expect, test, widgetOn } from '../support/browser.ts';

test.use({ serverEnv: { CUECARD_DEMO: '1', CUECARD_BASE_PATH: '/cards' }, timezoneId: 'Asia/Tokyo', locale: 'de-DE' });

test('a visitor shops, tracks a parcel and books a fitting, across a reload', async ({ server, page, speech }) => {
  test.slow();
  page.setDefaultTimeout(15_000);
  const [shop] = await server.program.printed(/http:\S+\/cards\/shop/);
  await page.goto(shop);
  const widget = widgetOn(page);
  const card = (layout) => widget.host.locator(`article[data-layout=${layout}]`);
  const press = (within, name) => within.getByRole('button', { name }).last().click();
  async function type(text) {
    await widget.part('input').fill(text);
    await widget.part('input').press('Enter');
  }

  await expect(widget.host.getByText('not a language model')).toBeVisible();
  await press(widget.host, 'Show me running shoes');
  const photo = `${server.url}/cards/static/samples/daily-shoe.svg`;
  await expect(card('productList').locator('img').first()).toHaveJSProperty('src', photo);
  await expect.poll(() => speech.said().join(' ')).toContain('I found 6 shoes');
  await press(card('productList'), 'Compare the first two');
  await expect(card('comparison')).toContainText(/Daily 4.*Tempo Lite.*265.*198/s);
  await type('The second one.');
  await card('productDetail').getByRole('radio', { name: 'US 9' }).check();
  await press(card('productDetail'), 'Add to cart');
  const cart = card('order');
  await expect(cart).toContainText(/Tempo Lite.*US 9.*\$139\.00/s);
  await press(cart, /^(\+|Increase|One more)/);
  await expect(cart).toContainText('$278.00');
  await type('add the ridge trail in size ten');
  await expect(cart.filter({ hasText: '$423.00' })).toBeVisible();

  await page.reload();
  await press(cart, 'Remove');
  await expect(cart).not.toContainText('Ridge Trail');
  // Asking for the cart draws it anew, so the mark shows when that has happened.
  await cart.evaluate((element) => element.setAttribute('data-earlier', ''));
  await widget.part('input').fill('half a thought');
  await page.getByRole('button', { name: 'my cart' }).click();
  await expect(widget.part('assistant').last()).toContainText('Here is your cart.');
  await expect(widget.part('input')).toHaveValue('half a thought');
  await expect(cart).not.toHaveAttribute('data-earlier');
  await press(cart, 'Check out');
  await expect(cart).toContainText('Place this pretend order for $278.00?');
  await press(cart, 'Confirm');
  await expect(cart).toContainText('#1002');
  await press(cart, 'Track parcel');
  await expect(card('timeline')).toContainText(/#1002.*Order placed/s);

  await type('find a branch');
  await press(card('places'), 'Book a fitting');
  await expect(card('datePicker')).toContainText('Market Hall');
  await type('Monday at 10');
  await expect(card('summary')).toContainText(/Confirmed.*10:00\sAM.*Market Hall/s);
  await expect(card('datePicker')).toHaveCount(0);
  await type('Cancel my fitting on Monday at 10');
  await expect(card('summary')).toContainText('Cancelled');
  await press(card('summary'), 'Book a fitting');
  await card('datePicker').locator('[data-date]:not([aria-disabled=true])').first().click();
  await card('datePicker').getByRole('radio', { name: /12:30/ }).check();
  await press(card('datePicker'), 'Confirm');
  await expect(card('summary')).toContainText(/Confirmed.*12:30\sPM/s);
  await press(card('summary'), 'Cancel fitting');
  await press(card('summary'), 'Confirm');
  await expect(card('summary')).toContainText('Cancelled');
  expect((await new AxeBuilder({ page }).exclude('agent-standard').analyze()).violations).toEqual([]);

  await press(page, 'Start over');
  await expect(widget.cards).toHaveCount(0);
  await type('my orders');
  await expect(card('searchResults')).toContainText('#1001');
  await expect(card('searchResults')).not.toContainText('#1002');
});
