import { isoPlacesOf } from '../../../fields/minor-units.ts';
import type { MappingDraft, TemplateJson } from '../draft.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';
import { has, pick, type Role, siblingsOf } from './pick.ts';

/** Where an amount's currency and units are looked for. */
export interface MoneyScope {
  /** The fields of the amount's own record. */
  fields: Field[];
  /** Fields outside the list, where the amount is inside `$each`. */
  around?: Field[];
  /** Other amounts of the same response, which are in the same units. */
  related?: Field[];
  /** A currency that the card already has. */
  cardCurrency?: Field | undefined;
}

const MONEY = mentioning(
  'price|pricing|amount|cost|total|subtotal|fee|balance|revenue|salary|tax|discount|money|cent|msrp|spend|spent|fare',
);
const NOT_MONEY = mentioning(
  'count|quantity|qty|rate|percent|percentage|pct|level|tier|weight|gram|point|id|code|type|page|result|decimal|digit',
  'divisor|scale|exponent|precision|nano|minor unit|rating|review|token|time|duration|status|included|stock|currency',
);
/** Words that say how an amount is written, and not what it is for. */
const FORM =
  / (?:money|set|shop|cents?|in cents|micros?|minor|units|value|raw|v2|decimal|gross|formatted|with symbol|numeric)\b/g;
const IN_MINOR_UNITS = mentioning('cent|pence|pennies|minor|subunit');
const CHARGE = ending('(?:price|shipping|delivery)(?: money)?(?: amount| cost| total)?');
const PART_OF_CHARGE = mentioning('tax|vat|discount|fee|refund|refunded');
/** Hardly anything is sold or shipped for fewer minor units than this. */
const SMALLEST_CHARGE = 50;
/** The names in a record of plans or estimates, which people enter in major units. */
const ESTIMATE = mentioning('stage|probability|forecast|salary|revenue|valuation');
const PLACES = ending('fraction digits|decimals|decimal places|exponent|currency minor unit|scale');
const WRITTEN_PRICE =
  /^(?:[A-Z]{0,3} ?\p{Sc} ?-?\d[\d.,\s]*|-?\d[\d.,\s]*(?:\p{Sc}|[A-Z]{3})|[A-Z]{3} ?\d[\d.,]*|\d+,\d\d)$/u;

function isAmount(field: Field): boolean {
  if (NOT_MONEY.test(field.name.replace(/ ?(?:tax included|rate (?=amount|price))/, ''))) return false;
  return field.kind === 'number' || (field.kind === 'text' && isWrittenPrice(field));
}

export function isMoney(field: Field): boolean {
  return MONEY.test(field.name) && isAmount(field);
}

function isWrittenPrice({ values }: Field): boolean {
  return values.every((value) => String(value).length < 30 && WRITTEN_PRICE.test(String(value)));
}

/** The best amount for a role. Names are matched without their form, so that `total_money.amount` is "total". */
export function pickAmount(fields: Field[], role: Role): Field | undefined {
  const amounts = fields.filter(isAmount);
  const renamed = amounts.map((field) => {
    const name = field.name
      .replace(FORM, '')
      .replace(/(?<=.) amount$/, '')
      .replace(/^formatted /, '');
    return {
      ...field,
      name,
      depth: Math.min(field.depth, name.split(' ').length - 1) + (field.kind === 'text' ? 1 : 0),
    };
  });
  const best = pick(renamed, role);
  return best && amounts[renamed.indexOf(best)];
}

export function isCurrency({ name, values }: Field): boolean {
  return (
    /curr|(?:^| )(?:ccy|iso code|unit|code)$/.test(name) &&
    !/(?:country|language|state|status) /.test(name) &&
    values.every((value) => typeof value === 'string' && value.length === 3 && isoPlacesOf(value) !== undefined)
  );
}

/** The currency whose path shares most with the amount's. One inside another object counts for less. */
export function currencyFor(amount: Field | undefined, fields: Field[]): Field | undefined {
  const steps = amount?.parent.split('.') ?? [];
  const distance = ({ parent, name }: Field): number => {
    const own = parent.split('.').filter(Boolean);
    const shared = own.findIndex((step, index) => step !== steps[index]);
    const common = shared < 0 ? own.length : shared;
    return (own.length - common) * 1.5 - common + (/base|settle|presentment|payout/.test(name) ? 0.5 : 0);
  };
  return fields.filter(isCurrency).sort((a, b) => distance(a) - distance(b))[0];
}

/** An amount as cards read it: bare, or with its currency and what it takes to get major units. */
export function writeMoney(
  amount: Field | undefined,
  scope: MoneyScope,
  draft: MappingDraft,
  isDeduction = false,
): TemplateJson {
  if (!amount) return undefined;
  if (amount.kind === 'text') return draft.value(amount);
  // APIs send a deduction with either sign. Subtracting keeps a zero from becoming -0.
  const signed = (number: string): string => (isDeduction ? `\`0\` - abs(to_number(${number}))` : number);
  const value = expression(signed(draft.path(amount)));
  const { fields, around = [], cardCurrency } = scope;
  const own = currencyFor(amount, fields);
  const known = own ?? currencyFor(undefined, around) ?? cardCurrency;
  const isCards = cardCurrency && known?.values.every((code) => code === cardCurrency.values[0]);
  const currency = !known || isCards ? undefined : own ? draft.value(own) : draft.outside(known);
  if (!known)
    draft.note('The sample names no currency. Add "currency" beside the amounts, or set the conversation\'s.');

  const stated = statedUnits(amount, scope, draft, signed);
  if (stated) return { ...stated, currency };
  if (!isInMinorUnits(amount, scope, known, draft)) return currency ? { amount: value, currency } : value;
  return known ? { minorUnits: value, currency } : { amount: value, decimals: 2 };
}

function statedUnits(
  amount: Field,
  { fields }: MoneyScope,
  draft: MappingDraft,
  signed: (number: string) => string,
): Record<string, TemplateJson> | undefined {
  const siblings = siblingsOf(amount, fields);
  const value = expression(signed(draft.path(amount)));
  if (mentioning('micro').test(amount.name)) return { amount: value, decimals: 6 };
  const nanos = amount.key === 'units' && siblings.find(({ key }) => key === 'nanos');
  if (amount.key === 'units') {
    const fraction = nanos ? draft.path(nanos) : amount.path.replace(/units$/, 'nanos');
    return {
      amount: expression(`${amount.path} && ${signed(`to_number(${amount.path}) + (${fraction} || \`0\`) / \`1e9\``)}`),
    };
  }
  if (!isWhole(amount)) return undefined;
  const divisor = siblings.find(({ key }) => named('divisor|subunit to unit').test(key));
  if (divisor) return { amount: value, divisor: draft.value(divisor) };
  const places = siblings.find(({ key, kind }) => kind === 'number' && PLACES.test(key));
  return places && { amount: value, [places.key === 'scale' ? 'scale' : 'decimals']: draft.value(places) };
}

function isWhole({ values }: Field): boolean {
  return values.every((value) => /^-?\d+$/.test(String(value)));
}

function isInMinorUnits(amount: Field, scope: MoneyScope, currency: Field | undefined, draft: MappingDraft): boolean {
  if (!isWhole(amount)) return false;
  if (IN_MINOR_UNITS.test(amount.name)) return true;
  const all = [amount, ...scope.fields, ...(scope.around ?? []), ...(scope.related ?? [])].filter(
    (field) => field === amount || isMoney(field),
  );
  const shown = unitsShownBy(all);
  if (shown) return shown === 'minor';
  const numbers = all.filter(({ kind, name }) => kind === 'number' && !mentioning('decimal').test(name));
  if (!numbers.every(isWhole)) return false;

  const sizes = numbers.flatMap(({ values }) => values.map((value) => Math.abs(Number(value)))).filter(Boolean);
  const typical = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
  // Payment APIs, which count in minor units, speak of amounts. Catalogues, which seldom do, speak of prices.
  const isLedger = numbers.some(({ name }) => mentioning('amount|money|subtotal|total').test(name));
  const isMajor = numbers.some(isTooSmallForMinorUnits) || has(scope.fields, ESTIMATE);
  const isMinor = currency !== undefined && !isMajor && typical >= (isLedger ? 100 : 1000);
  draft.note(
    isMinor
      ? 'Every amount is a whole number, so they are taken as minor units: 1999 is 19.99. If they are not, write "amount" for "minorUnits".'
      : 'Every amount is a whole number, and they are shown as sent. If 1999 means 19.99, write {"minorUnits": …, "currency": …}.',
  );
  return isMinor;
}

function isTooSmallForMinorUnits({ name, values }: Field): boolean {
  const isSmall = values.some((value) => Number(value) > 0 && Number(value) < SMALLEST_CHARGE);
  return isSmall && CHARGE.test(name) && !PART_OF_CHARGE.test(name);
}

/** A response may give one amount twice, as 1999 and as "$19.99", which settles its units. */
function unitsShownBy(amounts: Field[]): 'minor' | 'major' | undefined {
  const wholes = new Set(amounts.filter(isWhole).map(({ values }) => Number(values[0])));
  for (const { kind, values } of amounts) {
    const [, whole, cents = '00'] = /(\d[\d,. ]*?)(?:[.,](\d\d))?\D*$/.exec(String(values[0]).slice(0, 30)) ?? [];
    const major = Number(whole?.replace(/\D/g, ''));
    if (kind !== 'text' || !(major > 0)) continue;
    if (wholes.has(major * 100 + Number(cents))) return 'minor';
    if (cents === '00' && wholes.has(major)) return 'major';
  }
  return undefined;
}
