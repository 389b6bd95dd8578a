import { z } from 'zod';
import { batchesOf } from '../../cards/batches.ts';
import { defineLayout } from '../../cards/layout.ts';
import { productView } from '../../cards/product-view.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { currencyFields, inheritCurrency, settlePrices } from '../../fields/prices.ts';
import { productFields } from '../../fields/product.ts';
import { item, list } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';

export default defineLayout({
  schema: z
    .object(
      { category: text, currency: currencyFields.currency, products: list(item(productFields, 'name')) },
      { error: 'must be an object with "products"' },
    )
    .transform((card) => {
      inheritCurrency(card.products ?? [], card.currency);
      settlePrices(card.products);
      return card;
    }),
  sharedStyles: ['product'],
  shorten: (data) => shortenTexts(data),
  items: ({ products = [] }) => products.map(({ name, actions }) => ({ name, actions })),
  view: ({ category, products = [] }, context) => {
    const { shown, more } = batchesOf(products, context);
    return {
      category,
      more,
      hasImages: products.some((each) => each.image),
      products: shown.map((each) => productView(each, context)),
    };
  },
});
