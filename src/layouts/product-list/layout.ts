import { z } from 'zod';
import { batchesOf } from '../../cards/batches.ts';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { type Availability, availability } from '../../fields/availability.ts';
import { image } from '../../fields/image.ts';
import { link } from '../../fields/link.ts';
import { formatMoney } from '../../fields/money.ts';
import { type Rating, rating } from '../../fields/rating.ts';
import { item, list } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { formatNumber } from '../../lib/intl.ts';
import type phrases from './phrases.json';
import { currencyOf, priceFields, settlePrices } from './prices.ts';

const product = item(
  {
    name: text,
    description: text,
    ...priceFields,
    rating,
    availability,
    image,
    url: link,
  },
  'name',
);

export default defineLayout({
  schema: z.object(
    { category: text, products: list(product).transform(settlePrices).optional() },
    { error: 'must be an object with "products"' },
  ),
  shorten: (data) => shortenTexts(data),
  view: ({ category, products = [] }, context: ViewContext<typeof phrases>) => {
    const { shown, more } = batchesOf(products, context);
    return {
      category,
      more,
      hasImages: products.some((each) => each.image),
      products: shown.map((each) => productView(each, context)),
    };
  },
});

function productView(sent: NonNullable<z.output<typeof product>>, context: ViewContext<typeof phrases>): object {
  const { locale, t } = context;
  const fallback = currencyOf(sent) ?? context.currency;
  const price = sent.price && formatMoney(sent.price, fallback, locale);
  const originalPrice = sent.originalPrice && formatMoney(sent.originalPrice, fallback, locale);
  return {
    name: sent.name ?? t('unnamedProduct'),
    description: sent.description,
    image: sent.image,
    url: sent.url,
    price,
    // Prices that cannot be compared as figures may still read the same.
    originalPrice: originalPrice === price ? undefined : originalPrice,
    rating: sent.rating && ratingView(sent.rating, context),
    stock: sent.availability && stockView(sent.availability, context),
  };
}

function ratingView({ value, best, count }: Rating, { locale, t }: ViewContext<typeof phrases>): object {
  const shown = formatNumber(value, locale);
  const scale = formatNumber(best, locale);
  return {
    label: t('rating', { value: shown, best: scale }),
    percent: Math.round((value / best) * 100),
    value: best === 5 ? shown : `${shown}/${scale}`,
    count: count && formatNumber(count, locale),
  };
}

function stockView(stock: Availability, { t }: ViewContext<typeof phrases>): { state: string; label: string } {
  if ('written' in stock) return { state: 'other', label: stock.written };
  return { state: stock.state, label: stock.count ? t('stockCount', { count: stock.count }) : t(stock.state) };
}
