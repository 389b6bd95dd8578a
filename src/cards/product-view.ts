import type { Availability } from '../fields/availability.ts';
import { formatMoney } from '../fields/money.ts';
import { currencyOf, type Priced } from '../fields/prices.ts';
import type { Product } from '../fields/product.ts';
import type { Rating } from '../fields/rating.ts';
import { formatNumber } from '../lib/intl.ts';
import type { ViewContext } from './layout.ts';

interface PriceView {
  price: string | undefined;
  originalPrice: string | undefined;
}

interface RatingView {
  label: string;
  percent: number;
  value: string;
  count: string | undefined;
}

interface StockView {
  state: string;
  label: string;
}

interface ProductView extends PriceView {
  name: string;
  description: string | undefined;
  image: string | undefined;
  url: string | undefined;
  rating: RatingView | undefined;
  stock: StockView | undefined;
  actions: Product['actions'];
}

export function productView(sent: Product, context: ViewContext): ProductView {
  return {
    name: sent.name ?? context.t('unnamedProduct'),
    description: sent.description,
    image: sent.image,
    url: sent.url,
    ...priceView(sent, context),
    rating: sent.rating && ratingView(sent.rating, context),
    stock: sent.availability && stockView(sent.availability, context),
    actions: sent.actions,
  };
}

/** What the `price` partial takes. */
export function priceView(sent: Priced, { currency, locale }: ViewContext): PriceView {
  const fallback = currencyOf(sent) ?? currency;
  const price = sent.price && formatMoney(sent.price, fallback, locale);
  const originalPrice = sent.originalPrice && formatMoney(sent.originalPrice, fallback, locale);
  // Prices that cannot be compared as figures may still read the same.
  return { price, originalPrice: originalPrice === price ? undefined : originalPrice };
}

/** What the `rating` partial takes. */
export function ratingView({ value, best, count }: Rating, { locale, t }: ViewContext): RatingView {
  const shown = formatNumber(value, locale);
  const scale = formatNumber(best, locale);
  return {
    label: t('rating', { value: shown, best: scale }),
    percent: Math.round((value / best) * 100),
    value: best === 5 ? shown : `${shown}/${scale}`,
    count: count ? formatNumber(count, locale) : undefined,
  };
}

/** What the `stock` partial takes. */
export function stockView(stock: Availability, { t }: ViewContext): StockView {
  if ('written' in stock) return { state: 'other', label: stock.written };
  return { state: stock.state, label: stock.count ? t('stockCount', { count: stock.count }) : t(stock.state) };
}
