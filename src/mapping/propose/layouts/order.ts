import type { CardTemplate, MappingDraft, Proposal, Proposer, TemplateJson } from '../draft.ts';
import { findAddress, writeAddress } from '../evidence/address.ts';
import { currencyFor, type MoneyScope, pickAmount, writeMoney } from '../evidence/money.ts';
import { count, has, pick, type Role, without } from '../evidence/pick.ts';
import { DESCRIPTION, IMAGE, STATUS, TITLE } from '../evidence/roles.ts';
import { WHEN, writeTime } from '../evidence/times.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { PAGING } from '../sample/subject.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const ORDER = mentioning('order|cart|basket|invoice|receipt|checkout|purchase|quote|bill|transaction');
const ORDERS = ending('orders|carts|invoices|receipts|quotes|bills');
const LINES = mentioning('line|lineitem|(?:order|cart|invoice|physical) (?:item|product|detail)|position');
const NOT_LINES = mentioning('tax|taxes|shipping|discount|payment|refund|fee|fulfillment|coupon|adjustment|shipment');
const ASIDE =
  'refund|refunded|payout|adjusted|customer|payment|presentment|base(?! price)|original|outstanding|line|item';

const QUANTITY: Role = {
  names: [named('quantity|qty|count|units'), ending('quantity|qty|qty ordered|quantity ordered')],
};
const LINE_TOTAL: Role = {
  names: [
    named('(?:line |row |item )?(?:totals? |cost )?sub ?total|gross sales|(?:final )?line (?:price|total|amount)'),
    named('(?:line |row |item |cost |totals |amount )?total(?: price| cost)?|price total|extended(?: sale)? price'),
    named('amount'),
  ],
};
const UNIT_PRICE: Role = {
  names: [
    named('unit (?:price|cost|amount)|unit|price (?:per unit|each)|unit totals subtotal'),
    named('(?:base |sale |item |final )?price'),
    ending('unit price|unit|price|per quantity'),
  ],
  not: mentioning('total|tax|discount|compare|shipping'),
};
const TOTAL: Role = {
  names: [
    ending('grand ?total|total (?:inc|incl|including|with) tax'),
    named('(?:order |cart |invoice )?total(?: price| cost| amt)?|amount total'),
    ending('(?:totals?|cost|summary|pricing|prices?|amounts?|details) total(?: price)?'),
    named('(?:purchase units |order |cart |gross |total )?amount|cart|order|amount due|total due|total charged?'),
    ending('total|total price'),
    named('price|value'),
  ],
  not: mentioning(ASIDE, 'tax(?<!(?:inc|incl|including|with) tax)|shipping|discount|sub'),
};
const ROWS: [label: string, role: Role][] = [
  ['Subtotal', { names: [ending('sub ?total(?: price)?'), ending('items? (?:sub)?total(?: price)?|subtotal ex tax')] }],
  ['Discount', { names: [ending('total discounts?|discounts? total'), ending('discounts?')] }],
  [
    'Shipping',
    {
      names: [
        ending('total shipping(?: price| cost)?|(?:shipping|delivery) (?:total|cost|price|fee)'),
        ending('shipping|delivery|shipping lines (?:price|total)|shipping cost ex tax'),
      ],
    },
  ],
  [
    'Tax',
    {
      names: [
        ending('total (?:tax|vat)|(?:tax|vat) total'),
        /^(?!.*(?:subtotal|shipping|discount|\b(?:ex|in)c?l?(?:uding)? |with))(?:.* )?(?:tax|taxes|vat)$/,
      ],
    },
  ],
  ['Tip', { names: [ending('tip|gratuity')], fits: ({ values }) => values.some(Number) }],
];
const NUMBER: Role = {
  names: [
    named('(?:order|invoice|receipt|doc|confirmation) (?:number|no|nr|code|name)|(?:display|increment) id'),
    named('number|order id|invoice id'),
    named('name|reference|code'),
    named('id'),
  ],
  kinds: ['text', 'code', 'number'],
  fits: ({ values }) => /^[^/]{0,30}$/.test(`${values[0]}`) && /\d/.test(`${values[0]}`),
};

export const proposeOrder: Proposer = ({ lists, subject }) => {
  const isNamed = subject !== undefined && (ORDER.test(subject.keys.join(' ')) || subject.fields.some(namesAnOrder));
  const proposals = lists.flatMap((list): Proposal[] => {
    if (list.outer || NOT_LINES.test(list.name) || ORDERS.test(list.name) || !nameOf(list)) return [];
    const order = subject && list.keys[0] === 'included' ? subject.fields : list.around;
    // A quantity inside another list is that of an order's first line, in a list of orders.
    const quantity = pick(
      list.fields.filter(({ path }) => !path.includes('[')),
      QUANTITY,
    );
    const lineTotal = pickAmount(list.fields, LINE_TOTAL);
    const isPriced = lineTotal ?? pickAmount(list.fields, UNIT_PRICE);
    const isLines = LINES.test(list.name);
    // Entries with their own dates and no total are a statement.
    if (!isLines && !totalOf(order) && has(list.fields, named('date|(?:trade|transaction|posted) date'))) return [];
    const isInOrder =
      isNamed || ORDER.test(list.keys.join(' ').replace(/transactions$/, '')) || order.some(namesAnOrder);
    const signs = count(isLines, isInOrder, quantity, lineTotal, totalOf(order), rowsOf(order)[0]);
    if (
      signs < (has(order, PAGING, 1) ? 4 : 3) ||
      !(quantity || isLines) ||
      !(isPriced || (isInOrder && (isLines || list.keys.at(-1) === 'items')))
    )
      return [];
    const score = 0.8 + (signs + count(isPriced, pick(list.fields, TITLE))) * 0.02;
    return [{ toolType: 'order', score, list, write: (draft) => writeOrder(order, list, draft) }];
  });
  if (!isNamed || !totalOf(subject.fields) || rowsOf(subject.fields).length === 0) return proposals;
  const write: Proposal['write'] = (draft) => writeOrder(subject.fields, undefined, draft);
  return [...proposals, { toolType: 'order', score: subject.onlyItemOf === undefined ? 0.55 : 0.4, write }];
};

function namesAnOrder({ name, depth, values }: Field): boolean {
  return (
    depth === 0 && (ORDER.test(name) || (named('object|type|kind|resource').test(name) && ORDER.test(`${values[0]}`)))
  );
}

function nameOf({ fields }: List): Field | undefined {
  return (
    pick(fields, TITLE) ??
    pick(fields, DESCRIPTION) ??
    pick(fields, { names: [ending('description'), ending('sku'), named('type|(?:product|item) id')] })
  );
}

function totalOf(order: Field[]): Field | undefined {
  return pickAmount(
    order.filter((field) => !field.isFirstOfMany),
    TOTAL,
  );
}

function rowsOf(order: Field[]): { label: string; field: Field }[] {
  const total = totalOf(order);
  const fields = without(order, total).filter(({ isFirstOfMany }) => !isFirstOfMany);
  const not = mentioning(ASIDE.replace('|line|item', ''), 'rates used|items (?!(?:sub)?total)\\w+');
  // The figures beside the total are those that add up to it.
  const beside = fields.filter(({ parent }) => parent === total?.parent);
  return ROWS.flatMap(([label, role]) => {
    const field = pickAmount(beside, { not, ...role }) ?? pickAmount(fields, { not, ...role });
    return field ? [{ label, field }] : [];
  });
}

function writeOrder(fields: Field[], list: List | undefined, draft: MappingDraft): CardTemplate {
  const total = totalOf(fields);
  const cardCurrency = currencyFor(total, fields);
  const scope = { fields, related: list?.fields ?? [], cardCurrency };
  const address = findAddress(fields, mentioning('shipping|ship|delivery|recipient|destination'));
  const own = fields.filter(({ depth }) => depth === 0);
  return {
    uiData: {
      number: draft.value(pick(fields, NUMBER)),
      status: draft.value(pick(fields, STATUS)),
      date: writeTime(
        pick(own, { ...WHEN, names: [named('date|(?:order|invoice|txn) date'), /placed|issue|creat/, /./] }),
        own,
        draft,
      ),
      currency: draft.value(cardCurrency),
      address: address?.hasStreet ? writeAddress(address, draft) : undefined,
      items: list && writeLines(list, { fields: list.fields, related: fields, cardCurrency }, draft),
      totals: rowsOf(fields).map(({ label, field }) => ({
        $if: field.path,
        label,
        amount: writeMoney(field, scope, draft, label === 'Discount'),
      })),
      total: writeMoney(total, scope, draft),
    },
  };
}

function writeLines(list: List, scope: MoneyScope, draft: MappingDraft): TemplateJson {
  const { fields } = list;
  const name = nameOf(list);
  const total = pickAmount(fields, LINE_TOTAL);
  const variant = { names: [ending('(?:variant|variation|merchandise) (?:title|name)')], kinds: TITLE.kinds ?? [] };
  return {
    $each: list.each,
    name: draft.value(name),
    description: draft.value(pick(without(fields, name), variant)),
    image: draft.value(pick(fields, IMAGE)),
    quantity: draft.value(pick(fields, QUANTITY)),
    price: writeMoney(pickAmount(without(fields, total), UNIT_PRICE), scope, draft),
    total: writeMoney(total, scope, draft),
  };
}
