import type { Card, Draft, Proposal, Proposer, Template } from '../draft.ts';
import { isMeasure, onOneAxis, topicOf, unitOf } from '../evidence/measures.ts';
import { currencyFor, isMoney } from '../evidence/money.ts';
import { count, has, isDistinct, pick, type Role, varies, without } from '../evidence/pick.ts';
import { TITLE } from '../evidence/roles.ts';
import { timePath, WHEN } from '../evidence/times.ts';
import { expression, under } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { ending, labelOf, mentioning, named } from '../sample/words.ts';

const SERIES = mentioning(
  'series|timeseries|point|datapoint|pointlist|candle|bar|bucket|observation|forecast|history|historical|price|rate',
  'daily|hourly|monthly|weekly|measurement|reading|sample|stat|metric|trend|chart',
);
const PERIOD: Role = {
  names: [ending('date|month|period|quarter|week|year|time|hour|day'), /^$/],
  fits: ({ values, kind }) =>
    kind === 'clock' || values.every((value) => /^(?:19|20)\d\d(?:$|[ -]?[QMW]?\d)/.test(`${value}`)),
};

/** Charts of a list whose items are points: objects, `[time, value]` pairs, or the entries of an object keyed by day. */
export const proposeChart: Proposer = ({ lists }) =>
  lists.flatMap((list): Proposal[] => {
    const { fields, outer } = list;
    const x = pick(fields.filter(varies), WHEN) ?? pick(fields, WHEN) ?? pick(fields, PERIOD);
    const measures = without(fields, x).filter(isMeasure);
    if (!x || x.list || x.isFirstOfMany || measures.length === 0) return [];
    const groups = outer && lists.find(({ each }) => each === outer.list.each);
    if (!groups && !isDistinct(x)) return [];

    const words = fields.filter((field) => field.depth === 0 && /text|email|link/.test(field.kind) && varies(field));
    const isThing = has(fields.filter(varies), named('id|uuid|number')) || pick(words, TITLE);
    const isMostlyFigures = measures.length >= words.length;
    const signs = count(
      SERIES.test(list.keys.join(' ')),
      words.length === 0,
      isMostlyFigures,
      isRegular(x),
      x.name === '',
    );
    if (signs < (isThing ? 4 : 2) || (list.items.length < 2 && signs < 3)) return [];
    const weight = Math.max(list.prominence, list.items.length > 2 && signs >= 3 ? 0.85 : 0.6);
    const score = (0.66 + signs * 0.04 + Math.min(list.items.length, 10) * 0.002) * weight;
    const write: Proposal['write'] = (draft) =>
      groups && !groups.isPairs
        ? writeGroups(groups, list, x, measures, draft)
        : writeList(list, x, measures, lists, draft);
    return [{ toolType: 'chart', score, list, write }];
  });

/** Whether the times are evenly spaced, as readings are and events are not. */
function isRegular({ values }: Field): boolean {
  const times = values.map((value) => Number(value) || Date.parse(String(value)));
  const gaps = times.slice(1).map((time, index) => Math.abs(time - (times[index] ?? 0)));
  const [first = 0] = gaps;
  return gaps.length >= 2 && gaps.filter((gap) => Math.abs(gap - first) <= first / 9).length >= gaps.length * 0.7;
}

function pointsOf(each: string, x: Field, y: Field, draft: Draft): Template {
  return { $each: each, x: expression(x.kind === 'time' ? timePath(x, draft) : draft.path(x)), y: draft.value(y) };
}

function nameOf(measure: Field, list: List): string | undefined {
  if (measure.titlePath) return expression(measure.titlePath);
  return labelOf(measure.name || (measure.path === '[1]' ? list.name : '')) || undefined;
}

function axisOf(main: Field, list: List, draft: Draft): Record<string, Template> {
  const first = (field: Field | undefined): string | undefined => {
    if (!field || !list.fields.includes(field)) return draft.value(field);
    return expression(under(/^[\w.]+$/.test(list.each) ? `${list.each}[0]` : `(${list.each})[0]`, draft.path(field)));
  };
  const all = [...list.fields, ...list.around];
  const currency = isMoney(main) || /close/.test(main.name) ? currencyFor(main, all) : undefined;
  return currency ? { currency: first(currency) } : { unit: first(unitOf(main, all)) };
}

function writeList(list: List, x: Field, measures: Field[], lists: List[], draft: Draft): Card {
  const { fields, around } = list;
  // Unnamed columns cannot be told apart, so only the first is drawn.
  const isUnnamed = measures.length > 1 && measures.every(({ name }) => name === '');
  const shown = isUnnamed ? measures.slice(0, 1) : onOneAxis(measures, [...fields, ...around]);
  if (isUnnamed)
    draft.note(`The rows have no header, so ${shown[0]?.path} is drawn. Check that it is the right column.`);
  const constant = topicOf(fields.filter((field) => !varies(field) && list.items.length > 1));
  const inLists = (field: Field): boolean =>
    lists.some(({ path, items }) => items.length > 1 && field.path.startsWith(`${path}[`));
  return {
    metadata: {
      title:
        draft.value(topicOf(around.filter((field) => !inLists(field)))) ??
        (constant && expression(under(`(${list.each})[0]`, draft.path(constant)))),
    },
    uiData: {
      ...(shown[0] && axisOf(shown[0], list, draft)),
      series: shown.map((y) => ({ name: nameOf(y, list), points: pointsOf(list.each, x, y, draft) })),
    },
  };
}

/** One series for each item of the outer list, named by the texts that tell them apart. */
function writeGroups(groups: List, list: List, x: Field, measures: Field[], draft: Draft): Card {
  const inner = list.outer?.path || '@';
  const texts = groups.fields.filter(({ kind, path }) => /text|code/.test(kind) && !path.startsWith(`${inner}[`));
  const telling = texts.filter(varies);
  const topic = topicOf(telling);
  const names = topic && isDistinct(topic) ? [topic] : (telling.length > 0 ? telling : texts).slice(0, 2);
  const [y] = onOneAxis(measures, list.fields) as [Field];
  return {
    uiData: {
      series: {
        $each: groups.each,
        name: names.map((name) => draft.value(name)).join(' ') || undefined,
        points: pointsOf(inner, x, y, draft),
      },
    },
  };
}
