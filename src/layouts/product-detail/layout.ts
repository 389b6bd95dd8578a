import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { priceView, productView, stockView } from '../../cards/product-view.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { isSoldOut } from '../../fields/availability.ts';
import { comparePrices } from '../../fields/compare-prices.ts';
import { formatMoney } from '../../fields/money.ts';
import { currencyOf } from '../../fields/prices.ts';
import { showTyped } from '../../fields/typed-value.ts';
import { isolate } from '../../locales/isolate.ts';
import type phrases from './phrases.json';
import { type ProductDetail, schema } from './schema.ts';

type Context = ViewContext<typeof phrases>;
type Variant = NonNullable<ProductDetail['variants']>[number];

export default defineLayout({
  schema,
  sharedStyles: ['product', 'value'],
  shorten,
  subject: ({ name }) => name,
  items: ({ name, actions }) => [{ name, actions }],
  variants: ({ variants = [], availability }) =>
    variants.map((each) => ({
      value: each.value ?? each.label,
      label: each.label,
      isSoldOut: isSoldOut(each.availability ?? availability),
    })),
  view(data, viewer: Context) {
    const context = { ...viewer, currency: currencyOf(data) ?? viewer.currency };
    const { variants = [], specs = [] } = data;
    const product = productView(data, context);
    const pictures = [data.image, ...(data.images ?? [])].filter(Boolean);
    const images = pictures.length > 0 ? [...new Set(pictures)] : [variants.find((each) => each.image)?.image];
    return {
      isEmpty: !(data.name || data.description || data.price || images[0] || variants.length || specs.length),
      product: { ...product, price: product.price ?? startingPrice(variants, context) },
      images: images.filter(Boolean),
      specs: specs
        .filter(({ value }) => value)
        .map(({ label, value }) => ({ label, value: value && showTyped(value, context) })),
      variants: variants.map((each, position) => ({
        label: each.label ?? context.t('variantNumber', { number: position + 1 }),
        image: each.image,
        ...priceView(each, context),
        stock: each.availability && stockView(each.availability, context),
        isSoldOut: isSoldOut(each.availability ?? data.availability),
      })),
    };
  },
});

/** An address is of no use once cut, and a variant's value goes back to the tool as it came. */
function shorten(data: ProductDetail): ProductDetail | undefined {
  const variants = data.variants?.map((each) => ({ ...each, value: undefined }));
  const short = shortenTexts({ ...data, images: undefined, variants });
  return (
    short && {
      ...short,
      images: data.images,
      variants: short.variants?.map((each, position) => ({ ...each, value: data.variants?.[position]?.value })),
    }
  );
}

/** For a product that only its variants give a price. */
function startingPrice(variants: Variant[], { currency, locale, t }: Context): string | undefined {
  const offered = variants.filter((each) => !isSoldOut(each.availability));
  const prices = (offered.length > 0 ? offered : variants).flatMap((each) =>
    each.price ? [{ ...each.price, currency: each.price.currency ?? currencyOf(each) ?? currency }] : [],
  );
  let [lowest] = prices;
  let isRange = false;
  if (!lowest) return undefined;
  for (const price of prices.slice(1)) {
    const difference = comparePrices(price, lowest, currency);
    if (difference === undefined) return undefined;
    isRange ||= difference !== 0;
    if (difference < 0) lowest = price;
  }
  const price = formatMoney(lowest, currency, locale);
  return isRange ? t('priceFrom', { price: isolate(price, locale) }) : price;
}
