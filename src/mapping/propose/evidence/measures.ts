import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';
import { pick } from './pick.ts';

const NO_MEASURE = mentioning(
  'lat|latitude|lon|lng|longitude|offset|decimal|index|month|week|hour|interval|timezone|icon',
);
const MAIN = [
  named('|value|y|close|c|close price|count|total'),
  mentioning('close|value|price|temp|temperature|count|total|amount'),
];
const NO_TOPIC = mentioning(
  'timezone|zone|exchange|unit|column|status|message|type|kind|object|order|interval|cursor|abbreviation',
);
/** How many records went into a point, which matters less than what was measured in them. */
const SAMPLE_SIZE = named('(?:doc|document|row|record|sample) count');
const MAX_SERIES = 6;

export function isMeasure({ kind, key, name, isFirstOfMany, list }: Field): boolean {
  return (
    kind === 'number' && !isFirstOfMany && !(list && list.length > 1) && !(NO_MEASURE.test(key) && !/ /.test(name))
  );
}

/** The field that names a measure's unit: `units.temperature`, `temperature_unit`, or a bare `unit`. */
export function unitOf(measure: Field, fields: Field[]): Field | undefined {
  const units = fields.filter(
    ({ kind, name, values }) => kind === 'text' && mentioning('unit').test(name) && `${values[0]}`.length <= 24,
  );
  return (
    units.find(({ key }) => measure.key && key.replace(/ units?$/, '') === measure.key) ??
    units.find(({ key, parent }) => /^units?$/.test(key) && parent === measure.parent) ??
    units.find(({ key }) => /^units?$/.test(key))
  );
}

/** The main measure, and those that can share its axis: of one unit, or else of about its size. */
export function onOneAxis(measures: Field[], fields: Field[]): Field[] {
  const telling = measures.filter(({ name, values }) => values.some(Number) && !SAMPLE_SIZE.test(name));
  const main = pick(telling, { names: MAIN, not: mentioning('min|max|feels') }) ?? telling[0] ?? measures[0];
  if (!main) return [];
  const unit = unitOf(main, fields)?.values[0];
  const hasKin = measures.length > 3 && measures.some((other) => other !== main && areKin(main, other));
  const fits = (other: Field): boolean => {
    const otherUnit = unitOf(other, fields)?.values[0];
    if (unit !== undefined && otherUnit !== undefined) return unit === otherUnit;
    if (hasKin && !areKin(main, other)) return false;
    const ratio = sizeOf(other) / sizeOf(main);
    const widest = other.name ? 20 : 2;
    return ratio > 1 / widest && ratio < widest && !ending('volume|v').test(other.name);
  };
  return [main, ...measures.filter((other) => other !== main && fits(other))].slice(0, MAX_SERIES);
}

/** Whether two measures are of one quantity, as `temp` and `temp_max` are, or a day's opening and closing prices. */
function areKin(one: Field, other: Field): boolean {
  const stemOf = ({ key }: Field): string =>
    key
      .replace(/^(?:open|high|low|close|[ohlc])$/, 'price')
      .replace(/\b(?:min|max|avg|mean|total) ?/, '')
      .slice(0, 4);
  return stemOf(one) === stemOf(other);
}

function sizeOf({ values }: Field): number {
  return Math.max(...values.map((value) => Math.abs(Number(value))));
}

/** What the figures are of, such as a share's symbol or a town's name. */
export function topicOf(fields: Field[]): Field | undefined {
  const names = [
    ending('symbol|ticker'),
    ending('title|name|label|resolved address'),
    ending('metric|series id|target|indicator'),
  ];
  const texts = fields.filter(({ kind, name, list }) => /text|code/.test(kind) && !list && !NO_TOPIC.test(name));
  const own = texts.filter(({ kind, depth, name }) => kind === 'text' && depth === 0 && name.length > 1);
  return pick(texts, { names }) ?? (own.length === 1 ? own[0] : undefined);
}
