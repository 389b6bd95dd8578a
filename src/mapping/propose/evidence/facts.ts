import type { MappingDraft, TemplateJson } from '../draft.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import { ending, labelOf, mentioning, named } from '../sample/words.ts';
import { currencyFor, isCurrency, isMoney, type MoneyScope, writeMoney } from './money.ts';
import { averageLength, pick, varies } from './pick.ts';
import { isForVisitors, TITLE } from './roles.ts';
import { hasTimeOfDay, timePath } from './times.ts';

/** A field as a column of a table or a line of a summary. */
type Fact = {
  label: string;
  value: TemplateJson;
  type: string | undefined;
};

const PLUMBING = mentioning(
  'etag|typename|cursor|href|slug|handle|locale|version|revision|index|node id|gid|odata|request|livemode|html|raw|iframe|embed',
  'permission|sort|color|colour|mime|width|height|icon|gravatar|highlight|metadata|links|relationships|schema',
);
const TYPE_TAG = /(?:^| )object$|^(?:kind|cod|success|ok|expand|timezone)$/;
const STATE = ending('status|state|priority|stage|severity|(?:status|state|priority) name');
const TELLING = mentioning('name|title|symbol|email|total|amount|price|balance|count|description|summary|temp\\w*');
const OWN_NUMBER = named('key|number|code|sku|reference|(?:order|invoice|ticket|flight|issue) (?:number|no|id)');

/** The fields most worth showing, with the record's name first and the rest in the response's order. */
export function chooseFacts(fields: Field[], most: number, rows: number): Field[] {
  const title = pick(fields, TITLE);
  const hasAmounts = fields.some((field) => field.kind === 'number' && isMoney(field));
  const seen = new Set<string>();
  const chosen = fields
    .map((field) => ({ field, worth: field === title ? 20 : worthOf(field, rows, hasAmounts) }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .filter(({ field }) => {
      // The same text under a second name adds nothing, but two figures may be equal by chance.
      const text =
        field.kind === 'number' || field.kind === 'flag' || field.titlePath ? field.path : field.values.join();
      return !seen.has(text) && seen.add(text);
    })
    .slice(0, most)
    .map(({ field }) => field);
  const ordered = fields.filter((field) => chosen.includes(field));
  if (!title || title.titlePath) return ordered;
  return [title, ...ordered.filter((field) => field !== title)];
}

function worthOf(field: Field, rows: number, hasAmounts: boolean): number {
  const { name, kind, depth, fill, isFirstOfMany, titlePath } = field;
  if (titlePath || name === '') return 10;
  const base = { text: 6, number: 6, email: 6, time: 5.5, clock: 5, code: 3, flag: 3, link: 2, image: 1.5 }[kind];
  const isLong = kind === 'text' && averageLength(field) > (rows > 1 ? 80 : 400);
  const signs: [holds: unknown, worth: number][] = [
    [STATE.test(name), 3],
    [TELLING.test(field.key), 1.5],
    [OWN_NUMBER.test(name), 6],
    [name === 'id' && averageLength(field) <= 12, 3],
    [/. ids?$/.test(name) && !OWN_NUMBER.test(name), -3],
    [PLUMBING.test(name) || TYPE_TAG.test(name) || field.path === '_score', -6],
    [ending('lat|lon|lng|latitude|longitude').test(name), -2],
    [kind === 'link' && !isForVisitors(field), -10],
    [kind === 'time' && /updat|modif/.test(name), -1.5],
    [isCurrency(field), hasAmounts ? -10 : -1],
    [isLong, -3],
    [kind === 'flag' && field.list, -10],
    [kind === 'code' && averageLength(field) > 30, -3],
    [isFirstOfMany, -3.5],
    [rows > 1 && !varies(field), -1.5],
    [field.values.every((value) => value === 0 || value === false), -1.5],
  ];
  return signs.reduce((sum, [holds, worth]) => sum + (holds ? worth : 0), base - depth * 0.9 - (1 - fill) * 2);
}

export function writeFact(field: Field, scope: MoneyScope, draft: MappingDraft): Fact {
  const label = field.titlePath
    ? expression(field.titlePath)
    : labelOf(
        field.name ||
          (field.kind === 'time' ? 'date' : field.path === '[0]' && field.kind === 'text' ? 'name' : 'value'),
      );
  if (field.list) return { label, value: draft.whole(field), type: 'text' };
  if (field.kind === 'time') {
    return { label, value: expression(timePath(field, draft)), type: hasTimeOfDay(field) ? 'dateTime' : 'date' };
  }
  // With no currency, an "amount" or a "total" may as well count things.
  const hasCurrency = currencyFor(field, [...scope.fields, ...(scope.around ?? [])]);
  if (field.kind === 'number' && isMoney(field) && (hasCurrency || /\bcents?\b/.test(field.name))) {
    const name = label.replace(/(?: money)?(?: in)?(?: cents?| micros)?(?: amount)?$/, '');
    return { label: name, value: writeMoney(field, scope, draft), type: 'money' };
  }
  return { label, value: draft.value(field), type: typeOf(field) };
}

function typeOf({ kind, name, values }: Field): string | undefined {
  if (kind === 'link' || kind === 'image') return kind;
  if (kind === 'flag') return 'text';
  if (kind === 'text')
    return STATE.test(name) && !/address/.test(name) && values.every(isStateWord) ? 'badge' : undefined;
  // Years, ports and the like must not be grouped in thousands.
  const isLabel =
    mentioning('year|yr|port|zip|founded').test(name) || values.every((each) => /^(?:19|20)\d\d$/.test(`${each}`));
  const isAmbiguous = values.some((value) => typeof value === 'string' && /^-?\d{1,3}\.\d{3}$/.test(value));
  return kind === 'number' && !isLabel && !isAmbiguous ? 'number' : undefined;
}

function isStateWord(value: unknown): boolean {
  return String(value).length <= 30 && !/^[A-Z]{2}$/.test(String(value));
}
