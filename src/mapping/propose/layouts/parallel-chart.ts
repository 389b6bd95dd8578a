import type { Proposal, Proposer } from '../draft.ts';
import { onOneAxis, topicOf, unitOf } from '../evidence/measures.ts';
import { pick } from '../evidence/pick.ts';
import { TITLE } from '../evidence/roles.ts';
import { kindOf } from '../sample/kinds.ts';
import { expression } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { labelOf, named } from '../sample/words.ts';

const AXIS = named('labels|categories|x|x axis|months|years|periods|dates|days');

/** Charts of parallel lists: one of times or labels, and others of as many figures. */
export const proposeParallelChart: Proposer = ({ lists }) => {
  const columns = lists.flatMap((list) => {
    const [field] = list.fields;
    if (field?.path !== '' || list.isPairs) return [];
    const key = list.keys.at(-1) ?? '';
    const kind = kindOf(field.values, key, key);
    return [{ list, field: { ...field, kind, key, name: key, path: list.path } satisfies Field }];
  });
  return columns.flatMap(({ list, field: x }): Proposal[] => {
    if (list.outer || (x.kind !== 'time' && !AXIS.test(x.key))) return [];
    const figures = columns.filter(({ field }) => field !== x && field.kind === 'number');
    const measures = figures.filter((each) => !each.list.outer && each.list.items.length === list.items.length);
    const grouped = figures.find(
      ({ list: each }) => each.items.length === list.items.length * (each.outer?.list.items.length ?? 0),
    );
    if (measures.length === 0 && !grouped) return [];

    const write: Proposal['write'] = (draft) => {
      const shown = onOneAxis(
        measures.map(({ field }) => field),
        list.around,
      );
      const series = shown.map((field) => ({ name: labelOf(field.name), values: draft.value(field) }));
      const groups = lists.find(({ each }) => each === grouped?.list.outer?.list.each);
      return {
        metadata: { title: draft.value(topicOf(list.around)) },
        uiData: {
          kind: x.kind === 'time' ? undefined : 'bar',
          unit: draft.value(shown[0] && unitOf(shown[0], list.around)),
          labels: draft.value(x),
          series: grouped && groups && series.length === 0 ? seriesOf(groups, grouped.list) : series,
        },
      };

      function seriesOf({ each, fields }: List, values: List): Record<string, string | undefined> {
        const name = pick(fields, TITLE) ?? topicOf(fields);
        return { $each: each, name: draft.value(name), values: expression(values.outer?.path ?? '') };
      }
    };
    return [{ toolType: 'chart', score: 0.88 + Math.min(list.items.length, 10) * 0.002, list, write }];
  });
};
