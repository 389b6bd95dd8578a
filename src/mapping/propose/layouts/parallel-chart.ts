import type { CardTemplate, MappingDraft, Proposal, Proposer, TemplateJson } from '../draft.ts';
import { onOneAxis, topicOf, unitOf } from '../evidence/measures.ts';
import { asGroups } from '../evidence/series-groups.ts';
import { kindOf } from '../sample/kinds.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { labelOf, named } from '../sample/words.ts';

/** A list of plain values. The path of its field is that of the whole list. */
interface Column {
  list: List;
  field: Field;
}

const AXIS = named('labels|categories|x|x axis|months|years|periods|dates|days');

/** Charts of parallel lists: one of times or labels, and others of as many figures. */
export const proposeParallelChart: Proposer = ({ lists }) => {
  const columns = lists.flatMap(columnOf);
  return columns.flatMap((x): Proposal[] => {
    const { list, field } = x;
    if (field.kind !== 'time' && !(AXIS.test(field.key) && list.items.length > 1 && list.prominence > 0.5)) return [];
    const figures = columns.filter((column) => column !== x && column.field.kind === 'number');
    const beside = figures.filter((each) => each.list.outer?.list === list.outer?.list && sizeOf(each) === sizeOf(x));
    const inGroups = figures.find((each) => sizeOf(each) === sizeOf(x) * (each.list.outer?.list.items.length ?? 0));
    const y = list.outer ? beside[0] : beside.length === 0 && inGroups;
    const groups = y && lists.find(({ each }) => each === y.list.outer?.list.each);
    if (!groups && (list.outer || beside.length === 0)) return [];
    const write = (draft: MappingDraft): CardTemplate =>
      y && groups ? writeGroups(x, y, groups, draft) : writeColumns(x, beside, draft);
    return [{ toolType: 'chart', score: 0.88 + Math.min(sizeOf(x), 10) * 0.002, list, write }];
  });
};

function columnOf(list: List): Column[] {
  const [field] = list.fields;
  if (field?.path !== '' || list.isPairs) return [];
  const key = list.keys.at(-1) ?? '';
  const kind = kindOf(field.values, key.replace(/s$/, ''), key);
  return [{ list, field: { ...field, kind, key, name: key, path: list.outer?.path ?? list.path, hasGaps: false } }];
}

function sizeOf({ list }: Column): number {
  return list.items.length;
}

function axisOf({ field }: Column, draft: MappingDraft): Record<string, TemplateJson> {
  return { kind: field.kind === 'time' ? undefined : 'bar', labels: draft.value(field) };
}

function writeColumns(x: Column, measures: Column[], draft: MappingDraft): CardTemplate {
  const { around } = x.list;
  const shown = onOneAxis(
    measures.map(({ field }) => field),
    around,
  );
  return {
    metadata: { title: draft.value(topicOf(around)) },
    uiData: {
      unit: draft.value(shown[0] && unitOf(shown[0], around)),
      ...axisOf(x, draft),
      series: shown.map((field) => ({ name: labelOf(field.name), values: draft.value(field) })),
    },
  };
}

/** Each series has its figures, and either its own times or those that all share. */
function writeGroups(x: Column, y: Column, list: List, draft: MappingDraft): CardTemplate {
  const { each, names, around } = asGroups(list, y.field.path);
  const series = { $each: each, name: names.map((field) => draft.value(field)).join(' ') || undefined };
  const metadata = { title: draft.value(topicOf(around)) };
  if (!x.list.outer)
    return { metadata, uiData: { ...axisOf(x, draft), series: { ...series, values: draft.value(y.field) } } };
  const points = expression(`zip(${draft.path(x.field)}, ${draft.path(y.field)})`);
  return { metadata, uiData: { series: { ...series, points } } };
}
