import { z } from 'zod';
import { comparePrices } from './compare-prices.ts';
import { type MinorUnits, readMinorUnits } from './minor-units.ts';
import { inCurrency, inMajorUnits, type Money, money, readCurrency } from './money.ts';
import { isLeftOut, leaveOut, reader } from './reading.ts';

const PRICE_KEYS = ['price', 'originalPrice'] as const;
const UNIT_KEYS = ['currency_minor_unit', 'decimals', 'exponent', 'fractionDigits'] as const;
const unread = z.unknown().optional();

/** The keys that give prices their currency and units. `scale` is not among them, since that may be a model's. */
export const currencyFields = {
  currency: reader((value) => {
    const code = readCurrency(value);
    return code ? { code, units: readMinorUnits(value) } : leaveOut('is not a currency');
  }),
  currency_minor_unit: unread,
  decimals: unread,
  exponent: unread,
  fractionDigits: unread,
};

/** The keys of a product that make its prices. */
export const priceFields = { price: money, originalPrice: money, ...currencyFields };

export type Priced = z.output<z.ZodObject<typeof priceFields>>;

/** Settles what takes several keys to know. It runs in the schema, so that what it leaves out gets a warning. */
export function settlePrices<Product extends Priced>(products: Product[] | undefined): Product[] | undefined {
  const listHasFraction = products?.some((product) => unitsOf(product) && hasFraction(product)) ?? false;
  for (const product of products ?? []) {
    const units = unitsOf(product);
    if (units && (units.isDivisor || !hasFraction(product))) applyUnits(product, units, listHasFraction);
    applyCurrency(product);
    dropFalseSale(product);
  }
  return products;
}

/** Gives a variant that names no currency or units those of its product. It comes before `settlePrices`. */
export function inheritUnits(variant: Priced, product: Priced): void {
  const code = currencyOf(variant);
  if (unitsOf(variant) || (code && code.toUpperCase() !== currencyOf(product)?.toUpperCase())) return;
  if (product.currency?.code && (!variant.currency || code)) variant.currency = product.currency;
  for (const key of UNIT_KEYS) variant[key] = product[key];
}

/** Gives a card's `currency` to its products that name none. It comes before `settlePrices`. */
export function inheritCurrency(products: Priced[], currency: Priced['currency']): void {
  if (!currency?.code) return;
  for (const product of products) if (!isLeftOut(product) && !currencyOf(product)) product.currency ??= currency;
}

export function currencyOf({ currency, price, originalPrice }: Priced): string | undefined {
  return currency?.code ?? price?.currency ?? originalPrice?.currency;
}

function unitsOf({
  currency,
  currency_minor_unit,
  decimals,
  exponent,
  fractionDigits,
}: Priced): MinorUnits | undefined {
  if ((currency_minor_unit ?? decimals ?? exponent ?? fractionDigits) === undefined) return currency?.units;
  return readMinorUnits({ currency_minor_unit, decimals, exponent, fractionDigits }) ?? currency?.units;
}

/** A price of 24.5 shows that "decimals" describes the currency, and not the amounts. */
function hasFraction({ price, originalPrice }: Priced): boolean {
  return [price, originalPrice].some((each) => each && 'amount' in each && !each.isMajor && each.amount.includes('.'));
}

function applyUnits(product: Priced, units: MinorUnits, listHasFraction: boolean): void {
  const known = listHasFraction && units.places && !units.isDivisor ? { ...units, places: undefined } : units;
  const code = currencyOf(product)?.toUpperCase();
  for (const key of PRICE_KEYS) {
    const price = product[key];
    if (!isRead(price) || (price.currency && price.currency.toUpperCase() !== code)) continue;
    product[key] = inMajorUnits(price, known) ?? leaveOut('may or may not be in minor units, such as cents');
  }
}

/** Minor units can be compared with another price once their currency is known. */
function applyCurrency(product: Priced): void {
  for (const key of PRICE_KEYS) {
    const price = product[key];
    if (price?.isMinor) product[key] = inCurrency(price, currencyOf(product)) ?? price;
  }
}

function dropFalseSale(product: Priced): void {
  const { price, originalPrice } = product;
  if (!isRead(originalPrice) || !isRead(price) || price.isMinor !== originalPrice.isMinor) return;
  const saving = comparePrices(originalPrice, price, currencyOf(product));
  if (saving === undefined || saving > 0) return;
  // Shops send the regular price whether or not there is a sale, so an equal one is no mistake.
  product.originalPrice = saving === 0 ? undefined : leaveOut('is below "price"');
  if (originalPrice.currency) price.currency ??= product.currency?.code ?? originalPrice.currency;
}

/** Inside the schema, a value that was left out is still there as a placeholder. */
function isRead(price: Money | undefined): price is Money {
  return price !== undefined && ('amount' in price || 'written' in price);
}
