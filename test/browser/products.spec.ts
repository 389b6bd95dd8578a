import { expect, test } from '../support/browser.ts';

const toolResponse = (toolType, uiData) => ({ client_side_data: { toolType, uiData } });
const picture = (name) => `https://shop.example/${name}.svg`;

test('the keys pick a picture and a variant, in one card only', async ({ page, server, conversation, embed }) => {
  await page.route(picture('*'), (route) => route.fulfill({ path: 'public/samples/night-shoe.svg' }));
  const variants = [
    { value: 'S' },
    { value: 'M', availability: false },
    { value: 'L', price: 30, availability: 2, image: picture('night') },
  ];
  const images = [picture('tempo'), picture('drift')];
  for (const name of ['One', 'Two']) {
    const uiData = { name, price: 20, currency: 'USD', images, variants };
    await server.post(conversation.id, toolResponse('productDetail', uiData));
  }
  const items = (await embed()).part('item');
  const item = items.first();
  const shown = (selector) => item.locator(selector).filter({ visible: true });

  await item.getByLabel('Picture 1 of 2').press('ArrowRight');
  await expect(shown('.cc-gallery > .cc-image img')).toHaveAttribute('src', /drift/);
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await items.last().getByRole('radio', { name: 'S', exact: true }).check();
  await expect(shown('.cc-price')).toHaveText('$30.00');
  await expect(shown('.cc-stock')).toHaveText('2 in stock');
  await expect(shown('.cc-variant-offer img')).toHaveAttribute('src', /night/);

  await item.getByLabel('Picture 1 of 2').check();
  await expect(shown('.cc-variant-offer img')).toHaveCount(0);
});
