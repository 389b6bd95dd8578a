import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { topicOf } from './measures.ts';
import { isDistinct, varies } from './pick.ts';

/** Several series, of which the next response may have more or fewer. */
export interface Groups {
  each: string;
  /** From a group to its points. */
  points: string;
  /** The fields of a group that tell it from the others. */
  names: Field[];
  around: Field[];
  /** Where all the points are in one list: the field that says to which series each belongs. */
  by?: Field;
}

export function groupsOf(list: List, x: Field, lists: List[]): Groups | undefined {
  const { outer, path, fields } = list;
  if (outer) {
    const groups = lists.find(({ each }) => each === outer.list.each);
    return groups && asGroups(groups, outer.path || '@');
  }
  // The only series of a sample is still one of a list.
  const isBarePairs = x.name === '' && fields.length === 2 && !list.isPairs;
  const only = isBarePairs && lists.find((each) => each.items.length === 1 && path.startsWith(`${each.path}[0].`));
  if (only) return asGroups(only, path.slice(`${only.path}[0].`.length));
  return isDistinct(x) ? undefined : groupedByField(list, x);
}

export function asGroups({ each, fields, around }: List, points: string): Groups {
  const texts = fields.filter(({ kind, path }) => /text|code/.test(kind) && !path.startsWith(`${points}[`));
  const telling = texts.filter(varies);
  const topic = topicOf(telling);
  const names = topic && isDistinct(topic) ? [topic] : (telling.length > 0 ? telling : texts).slice(0, 3);
  return { each, points, names, around };
}

/** Rows in which each time comes once for each value of some field. */
function groupedByField({ each, fields, around }: List, x: Field): Groups | undefined {
  const by = fields.findLast(({ kind, fill, values, list }) => {
    if (kind !== 'text' || fill < 1 || x.fill < 1 || list || values.some((value) => typeof value !== 'string'))
      return false;
    const pairs = new Set(values.map((value, row) => `${value} ${x.values[row]}`));
    return pairs.size === values.length && new Set(values).size <= values.length / 2;
  });
  if (!by) return undefined;
  return { each: `items(group_by(${each}, &${by.path}))`, points: '[1]', names: [{ ...by, path: '[0]' }], around, by };
}
