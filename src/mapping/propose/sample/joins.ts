import { isRecord } from '../../../lib/json.ts';
import type { FoundList } from './lists.ts';
import { under } from './paths.ts';
import { type Field, type Profile, profileOf } from './profile.ts';
import { mentioning } from './words.ts';

const REFERENCE = /(?:^| )ids?$/;
const SIDELOADED = mentioning('included|include|linked|related|reference|sideload');
const MAX_JOINS = 4;
const MAX_TARGETS = 6;
/** A shorter id could match by chance. */
const TELLING_ID = 6;

/** The fields of the records that `fields` refer to by id, where the response holds those in another list. */
export function joinedFields(fields: Field[], lists: FoundList[], ownPath: string): Field[] {
  const targets = lists
    .filter(({ path, outer, isPairs }) => !outer && !isPairs && path && !ownPath.startsWith(path))
    .filter(({ path, items: [first] }) => !(ownPath && path.startsWith(ownPath)) && isRecord(first) && 'id' in first)
    .slice(0, MAX_TARGETS);
  return fields
    .filter(({ name }) => REFERENCE.test(name))
    .slice(0, 20)
    .map((reference) => targets.map((target) => join(reference, fields, target)).find(Boolean) ?? [])
    .filter((joined) => joined.length > 0)
    .slice(0, MAX_JOINS)
    .flat();
}

function join(reference: Field, fields: Field[], target: FoundList): Field[] | undefined {
  if (reference.path.startsWith(`${target.path}[`)) return undefined;
  const role = reference.name.replace(/^relationships |(?:^| )(?:sys )?ids?$/g, '');
  const type = fields.find(
    (field) => reference.key === 'id' && field.parent === reference.parent && field.key === 'type',
  );
  const isNamed = SIDELOADED.test(target.keys.join(' ')) || target.keys.at(-1)?.startsWith(role.slice(0, -1));
  if (!role || !(isNamed || reference.values.every((id) => String(id).length >= TELLING_ID))) return undefined;

  const records = target.items.filter(isRecord);
  const isTyped = type !== undefined && records.every((record) => 'type' in record);
  const peers = isTyped ? records.filter((record) => type.values.includes(record.type as string)) : records;
  if (!peers.some((record) => reference.values.includes(record.id as string))) return undefined;

  const lookup = isTyped
    ? `let $to = ${reference.parent} in (${under('$', target.path)}[?id == $to.id && type == $to.type])[0]`
    : `let $id = ${reference.path} in (${under('$', target.path)}[?id == $id])[0]`;
  return fieldsOf(profileOf(peers)).map((field) => ({
    ...field,
    path: under(lookup, field.path),
    parent: under(lookup, field.parent),
    name: `${role} ${field.name}`,
    depth: field.depth + 1,
    fill: Math.min(field.fill, reference.fill),
    isFirstOfMany: field.isFirstOfMany || reference.isFirstOfMany,
    list: undefined,
  }));
}

function fieldsOf({ fields }: Profile): Field[] {
  return fields.filter(({ name, path }) => !/^(?:id|type|relationships|links)\b/.test(name) && !path.startsWith('('));
}

/** A list of side-loaded records of several types, as one list for each type. */
export function splitByType(list: FoundList): FoundList[] {
  const { items, keys, outer, isPairs, path } = list;
  if (outer || isPairs || !SIDELOADED.test(keys.at(-1) ?? '')) return [];
  const groups = Map.groupBy(items.filter(isRecord), (item) => item.type);
  return [...groups].slice(0, MAX_TARGETS).flatMap(([type, group]) => {
    if (typeof type !== 'string' || !/^[a-z_-]{1,30}$/i.test(type)) return [];
    const each = `${path}[?type == '${type}']`;
    return [{ ...list, each, items: group, keys: [...keys, type.toLowerCase().replace(/[_-]/g, ' ')] }];
  });
}
