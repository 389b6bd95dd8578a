import type { CardTemplate, MappingDraft, Proposal, Proposer, TemplateJson } from '../draft.ts';
import { isMeasure, onOneAxis, topicOf, unitOf } from '../evidence/measures.ts';
import { currencyFor, isMoney } from '../evidence/money.ts';
import { count, has, isDistinct, pick, type Role, varies, without } from '../evidence/pick.ts';
import { TITLE } from '../evidence/roles.ts';
import { type Groups, groupsOf } from '../evidence/series-groups.ts';
import { joinedMonth, timePath, WHEN } from '../evidence/times.ts';
import { expression, under } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { ending, labelOf, mentioning, named, wordsOf } from '../sample/words.ts';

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
    const { fields } = list;
    const time = pick(fields.filter(varies), WHEN) ?? pick(fields, WHEN);
    const month = time ? undefined : joinedMonth(fields);
    const x = time ?? month?.field ?? pick(fields, PERIOD);
    const others = month ? fields.filter(({ name }) => !/^(?:year|month|period)(?: name)?$/.test(name)) : fields;
    const measures = without(others, x).filter(isMeasure);
    if (!x || x.list || x.isFirstOfMany || measures.length === 0) return [];
    const groups = groupsOf(list, x, lists);
    if (!groups && !isDistinct(x)) return [];

    const words = others.filter(
      (field) => field.depth === 0 && /text|email|link/.test(field.kind) && varies(field) && field !== groups?.by,
    );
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
    const write: Proposal['write'] = (draft) => {
      for (const part of month?.parts ?? []) draft.used.add(part);
      return groups ? writeGroups(groups, list, x, measures, draft) : writeList(list, x, measures, draft);
    };
    return [{ toolType: 'chart', score, list, write }];
  });

/** Whether the times are evenly spaced, as readings are and events are not. */
function isRegular({ values }: Field): boolean {
  const times = values.map((value) => Number(value) || Date.parse(String(value)));
  const gaps = times.slice(1).map((time, index) => Math.abs(time - (times[index] ?? 0)));
  const [first = 0] = gaps;
  return gaps.length >= 2 && gaps.filter((gap) => Math.abs(gap - first) <= first / 9).length >= gaps.length * 0.7;
}

function pointsOf(each: string, x: Field, y: Field, draft: MappingDraft): TemplateJson {
  return {
    $each: each,
    $if: draft.wherePresent(x),
    x: expression(x.kind === 'time' ? timePath(x, draft) : draft.path(x)),
    y: draft.value(y),
  };
}

function nameOf(measure: Field, list: List): string | undefined {
  if (measure.titlePath) return expression(measure.titlePath);
  return labelOf(measure.name || (measure.path === '[1]' ? list.name : '')) || undefined;
}

function axisOf(main: Field, list: List, draft: MappingDraft): Record<string, TemplateJson> {
  const first = (field: Field | undefined): string | undefined => {
    if (!field || !list.fields.includes(field)) return draft.value(field);
    return expression(under(/^[\w.]+$/.test(list.each) ? `${list.each}[0]` : `(${list.each})[0]`, draft.path(field)));
  };
  const all = [...list.fields, ...list.around];
  const currency = isMoney(main) || /close/.test(main.name) ? currencyFor(main, all) : undefined;
  return currency ? { currency: first(currency) } : { unit: first(unitOf(main, all)) };
}

function writeList(list: List, x: Field, measures: Field[], draft: MappingDraft): CardTemplate {
  const { fields, around } = list;
  const shown = onOneAxis(measures, [...fields, ...around]);
  const isUnnamed = measures.length > 1 && measures.every(({ name }) => name === '');
  if (isUnnamed) draft.note('The rows have no header, so each series is named by its position. Give them names.');
  const constant = topicOf(fields.filter((field) => !varies(field) && list.items.length > 1));
  return {
    metadata: {
      title: draft.value(topicOf(around)) ?? (constant && expression(under(`(${list.each})[0]`, draft.path(constant)))),
    },
    uiData: {
      ...(shown[0] && axisOf(shown[0], list, draft)),
      series: shown.map((y) => ({
        name: isUnnamed ? `Column ${wordsOf(y.path)}` : nameOf(y, list),
        points: pointsOf(list.each, x, y, draft),
      })),
    },
  };
}

function writeGroups(groups: Groups, list: List, x: Field, measures: Field[], draft: MappingDraft): CardTemplate {
  const [y] = onOneAxis(measures, list.fields) as [Field];
  if (groups.by) draft.path(groups.by);
  const name = groups.names.map((field) => draft.value(field)).join(' ') || undefined;
  return {
    metadata: { title: draft.value(topicOf(groups.around)) },
    uiData: { series: { $each: groups.each, name, points: pointsOf(groups.points, x, y, draft) } },
  };
}
