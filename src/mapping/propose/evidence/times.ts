import type { MappingDraft } from '../draft.ts';
import { unixScaleOf, WRAPPED_TIME } from '../sample/kinds.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';
import { type Role, siblingsOf } from './pick.ts';

/** When something happened, ahead of when its record was made or changed. */
export const WHEN: Role = {
  names: [
    named('|date ?time|timestamp|time|date|ts|dt|t|when|day|period'),
    mentioning('occurred|occurrence|happened|event|status|checkpoint|scan|activity|start|begin|placed|order|issued?'),
    /^(?!.*(?:creat|updat|modif|end))/,
    /creat/,
    /./,
  ],
  kinds: ['time'],
  not: mentioning('expires?|expiry|estimated|expected|eta|due|birth|deleted|sunrise|sunset'),
};

/** A field's path, with what turns it into a time that cards read: text, or whole seconds or milliseconds. */
export function timePath(field: Field, draft: MappingDraft): string {
  const path = draft.path(field);
  if (WRAPPED_TIME.test(`${field.values[0]}`)) return `${path}[6:19]`;
  const scale = unixScaleOf(field.values[0] ?? '');
  if (!scale) return path;
  const number = field.values.every((value) => typeof value === 'number') ? path : `to_number(${path})`;
  if (scale > 1e3) return `${path} && floor(${number} / \`${scale / 1e3}\`)`;
  return field.values.every((value) => Number.isInteger(Number(value))) ? path : `${path} && floor(${number})`;
}

/** The time of day that stands beside a day. */
function clockBeside(day: Field, fields: Field[]): Field | undefined {
  if (day.values.some((value) => /\d:\d/.test(String(value)) || unixScaleOf(value))) return undefined;
  return siblingsOf(day, fields).find(
    ({ kind, key, values }) =>
      ending('time|hour').test(key) && (kind === 'clock' || values.every((value) => /^\d{6}$/.test(String(value)))),
  );
}

/** A year and a month (3, "03" or "M03") that stand apart, as one field such as "2031-03-01", and the two parts. */
export function joinedMonth(fields: Field[]): { field: Field; parts: Field[] } | undefined {
  const find = (name: RegExp, value: RegExp): Field | undefined =>
    fields.find((each) => name.test(each.name) && each.fill === 1 && each.values.every((one) => value.test(`${one}`)));
  const year = find(named('year'), /^(?:19|20)\d\d$/);
  const month = find(named('month'), /^(?:0?[1-9]|1[0-2])$/) ?? find(named('month|period'), /^M(?:0[1-9]|1[0-2])$/);
  if (!year || !month) return undefined;
  const digits = `pad_left(trim_left(to_string(${month.path}), 'M'), \`2\`, '0')`;
  const path = `join('-', [to_string(${year.path}), ${digits}, '01'])`;
  const values = month.values.map(
    (each, row) => `${year.values[row]}-${`${each}`.replace('M', '').padStart(2, '0')}-01`,
  );
  return { field: { ...month, kind: 'text', path, values }, parts: [year, month] };
}

export function writeTime(field: Field | undefined, fields: Field[], draft: MappingDraft): string | undefined {
  if (!field) return undefined;
  const clock = clockBeside(field, fields);
  if (!clock) return expression(timePath(field, draft));
  return `${draft.value(field)}${clock.kind === 'clock' ? ' ' : 'T'}${draft.value(clock)}`;
}

export function hasTimeOfDay({ values }: Field): boolean {
  return values
    .map((value) => (WRAPPED_TIME.test(`${value}`) ? `${value}`.slice(6, 19) : value))
    .some((value) =>
      unixScaleOf(value)
        ? Number(value) % 86_400 !== 0
        : /\d:\d/.test(String(value).replace(/.00:00:00(?:\.0+)?Z?$/, '')),
    );
}

/** Whether a field has times of day that name no offset. */
export function lacksZone({ kind, values }: Field): boolean {
  if (kind !== 'time') return kind === 'clock';
  return values.some((value) =>
    /\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?$/i.test(String(value).replace(/[+-]\d\d:\d\d$/, 'Z')),
  );
}
