import type { MappingDraft, TemplateJson } from '../draft.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';
import { type MoneyScope, pickAmount, writeMoney } from './money.ts';
import { pick, type Role, without } from './pick.ts';
import { DESCRIPTION, IMAGE, LINK, RATING, TITLE } from './roles.ts';

const FORMER = 'compare at|regular|original|list|was|old|msrp|rrp|strikethrough|before|previous|retail';

const PRICE: Role = {
  names: [
    named('(?:sale|sales|current|final|selling|discounted|offer) price'),
    named('(?:prices? )?price|prices?(?: current| sale| final)?|preis|prix|precio|preco'),
    /^(?!.*(?:compare|original|list|was|old|max|regular))(?:.* )?(?:prices?|unit amount)$/,
    /^(?!.*(?:compare|max))(?:.* )?(?:prices?|pricing)(?: |$)/,
    named('cost|unit|msrp'),
  ],
  not: mentioning('high|highest|shipping|delivery|tax(?! inc)|cost price|change|saving|per unit|wholesale'),
  // A sale price is zero or empty while there is no sale.
  fits: ({ name, fill, values }) =>
    !/^(?:sale|discounted)/.test(name) || (fill === 1 && !values.some((each) => !Number(each))),
};

const AVAILABILITY: Role = {
  names: [
    named('availability(?: status)?|stock status|(?:is )?in ?stock|available(?: for sale)?|is available'),
    named('stock|stock (?:quantity|level)|inventory(?: level| quantity)?|quantity available|total inventory'),
    ending('availability|in stock'),
  ],
  kinds: ['flag', 'text', 'number', 'link'],
  fits: ({ kind, values }) => kind !== 'number' || values.every((value) => /^\d+$/.test(String(value))),
};

export const MERCHANDISE = mentioning('sku|brand|variant|variation|stock|inventory|upc|gtin|barcode|product|vendor');

export function findPrice(fields: Field[]): Field | undefined {
  return pickAmount(fields, PRICE);
}

export function findAvailability(fields: Field[]): Field | undefined {
  return pick(fields, AVAILABILITY);
}

/** The keys that a product has in a list and on its own. */
export function writeProduct(scope: MoneyScope, draft: MappingDraft): Record<string, TemplateJson> {
  const { fields } = scope;
  const [name, price] = [pick(fields, TITLE), findPrice(fields)];
  const former = pickAmount(without(fields, price), {
    names: [new RegExp(`(?:^| )(?:${FORMER}) price|price (?:${FORMER})|^(?:msrp|rrp)$`)],
    // Cards warn of a former price that is below the price.
    fits: ({ values, fill }) => (fill < 1 || Number(values[0]) >= Number(price?.values[0])) && values.every(Number),
  });
  return {
    name: draft.value(name),
    description: draft.value(pick(without(fields, name), DESCRIPTION)),
    price: writeMoney(price, scope, draft),
    originalPrice: price && writeMoney(former, scope, draft),
    rating: draft.value(pick(fields, RATING)),
    availability: draft.value(findAvailability(fields.filter(({ isFirstOfMany }) => !isFirstOfMany))),
    image: draft.value(pick(fields, IMAGE)),
    url: draft.value(pick(fields, LINK)),
  };
}
