import { isRecord } from '../../../lib/json.ts';
import type { Header } from './headers.ts';
import { joinedFields, splitByType } from './joins.ts';
import { type FoundList, findLists, type Holder } from './lists.ts';
import { type Field, type Profile, profileOf } from './profile.ts';
import { envelopedKeyOf, findSubject, ownKeysOf, type Subject } from './subject.ts';
import { mentioning, named, wordsOf } from './words.ts';

export interface List extends FoundList, Profile {
  /** Its last key that says something: "tickets" for `tickets.edges`. */
  name: string;
  /** From 0 to 1: how far the response is about this list, and not about a thing that has it. */
  prominence: number;
  /** The fields of the objects around it, with paths from the top of the response. */
  around: Field[];
}

/** What is known of a response before any layout is thought of. */
export interface Sample {
  lists: List[];
  subject: (Subject & Profile) | undefined;
  /** The fields of the whole response, in which a list is its first item. */
  whole: Profile;
}

const SAYS_NOTHING = named(
  'data|edges|nodes|items?|results?|values?|list|records?|rows?|objects|elements|entries|content|embedded|response|collection',
);
const ASIDE = mentioning('included|include|linked|related|facet|filter|aggregation|suggestion|meta|refinement|ad|sort');
const SHORTEST_SECRET = 6;
const IDENTITY = named('id|uuid|name|title|email|(?:first|last|full|display|user) ?name|sku|symbol|number|subject');

export function readSample(response: unknown): Sample {
  const { lists: found, headers } = findLists(response);
  const profiles = new Map<string, Profile>();
  const profileAt = ({ path, record }: { path: string; record: unknown }): Profile => {
    const profile = profiles.get(path) ?? profileOf([record], path);
    profiles.set(path, profile);
    return profile;
  };
  const isHeader = ({ path }: FoundList): boolean =>
    headers.some((header) => header.path === path) && found.some((list) => usesHeader(list, path, headers));
  const lists = [...found, ...found.flatMap(splitByType)]
    .filter((list) => !isHeader(list))
    .map((list) => ({
      ...list,
      ...withJoins(profileOfList(list, headers), found, list.path),
      name: list.keys.findLast((key) => !SAYS_NOTHING.test(key)) ?? '',
      prominence: prominenceOf(list),
      around: aroundOf(list, list.holders.map(profileAt)),
    }));
  const own = findSubject(response);
  const subject = own && { ...own, ...withJoins(profileAt(own), found, own.path) };
  return withoutCopiedSecrets({ lists, subject, whole: profileAt({ path: '', record: response }) });
}

/** A secret may stand under a harmless name too, or be reached by a path that does not pass its name. */
function withoutCopiedSecrets({ lists, subject, whole }: Sample): Sample {
  const secrets = [whole, subject, ...lists].flatMap((profile) => profile?.secrets ?? []);
  const known = new Set(secrets.filter(({ hasSecretName }) => hasSecretName).flatMap(({ texts }) => texts));
  const isCopy = ({ texts }: Field): boolean => texts.some((text) => text.length >= SHORTEST_SECRET && known.has(text));
  const clean = <Part extends Profile>(part: Part): Part => ({
    ...part,
    fields: part.fields.filter((field) => !isCopy(field)),
    secrets: [...part.secrets, ...part.fields.filter(isCopy)],
  });
  return {
    lists: lists.map((list) => ({ ...clean(list), around: list.around.filter((field) => !isCopy(field)) })),
    subject: subject && clean(subject),
    whole: clean(whole),
  };
}

/** Each field is named from the innermost object that holds both it and the list. */
function aroundOf(list: FoundList, holders: Profile[]): Field[] {
  const fields = new Map<string, Field>();
  for (const [distance, holder] of holders.toReversed().entries()) {
    for (const field of holder.fields) {
      if (!fields.has(field.path) && isAround(field, list)) fields.set(field.path, { ...field, distance });
    }
  }
  return [...fields.values()];
}

function usesHeader(list: FoundList, path: string, headers: Header[]): boolean {
  if (list.path === path) return false;
  return profileOf(list.items.slice(0, 3), '', headers).fields.some(({ titlePath }) => titlePath?.startsWith(path));
}

function withJoins({ fields, secrets }: Profile, lists: FoundList[], path: string): Profile {
  return { fields: [...fields, ...joinedFields(fields, lists, path)], secrets };
}

function profileOfList({ items, header, isPairs }: FoundList, headers: Header[]): Profile {
  if (!isPairs) return profileOf(items, '', header ? [header] : headers);
  const [keys, values] = [0, 1].map((index) =>
    profileOf(
      items.map((pair) => (pair as unknown[])[index]),
      `[${index}]`,
    ),
  ) as [Profile, Profile];
  return { fields: [...keys.fields, ...values.fields], secrets: [...keys.secrets, ...values.secrets] };
}

function isAround({ path, isFirstOfMany }: Field, list: FoundList): boolean {
  const outermost = list.outer?.list.path ?? list.path;
  return (
    !isFirstOfMany && !path.replace(/^\(+/, '').startsWith(outermost.replace(/^\(+/, '') + (list.isPairs ? '.' : '['))
  );
}

function prominenceOf({ holders, keys, outer, items }: FoundList): number {
  const inThing = holders.some((holder, index) => isThing(holder, index < holders.length - 1)) ? 0.4 : 1;
  const aside = keys.some((key) => ASIDE.test(key)) ? 0.5 : 1;
  const inner = outer ? (outer.list.items.some((item) => isRecord(item) && ownKeysOf(item).length > 3) ? 0.4 : 0.8) : 1;
  const rivals = ownKeysOf(holders.at(-1)?.record ?? {}).length;
  return inThing * aside * inner * (items.length > 1 ? 1 : rivals > 3 ? 0.55 : 0.95);
}

/** Whether an object is a thing in its own right, and no mere envelope. */
function isThing({ record }: Holder, isFurtherOut: boolean): boolean {
  if (envelopedKeyOf(record) !== undefined) return false;
  const own = ownKeysOf(record);
  const plain = own.filter((key) => typeof record[key] !== 'object');
  const identities = plain.filter((key) => IDENTITY.test(wordsOf(key))).length;
  return (identities > 0 && own.length >= 4) || own.length >= (isFurtherOut ? 5 : 8);
}
