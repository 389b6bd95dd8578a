import type { MappingDraft, Proposal, Proposer, TemplateJson } from '../draft.ts';
import { findAddress, writeAddress } from '../evidence/address.ts';
import { findCoordinates } from '../evidence/coordinates.ts';
import { averageLength, count, has, pick, type Role, varies, without } from '../evidence/pick.ts';
import { DESCRIPTION, IMAGE, LINK, PHONE, RATING, TITLE } from '../evidence/roles.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning, named } from '../sample/words.ts';

const PLACES = mentioning(
  'place|location|store|venue|business|businesses|branch|branches|station|restaurant|hotel|shop|poi',
);
const NOT_A_PLACE = named(
  '(?:first|last|given|family) ?name|name first|username|total price|line items? .*|order (?:number|id)|sku',
);
const NAME: Role = {
  ...TITLE,
  names: [...TITLE.names, named('text|place')],
  not: mentioning('category|categories|country|state|region|city|street|type|user|owner|brand|chain|photo|zone'),
};

export const proposePlaces: Proposer = ({ lists, subject }) => {
  const proposals = lists.flatMap((list): Proposal[] => {
    const { fields } = list;
    const [position, address] = [findCoordinates(fields.filter(isOwn)), findAddress(fields.filter(isOwn))];
    const isNamed = PLACES.test(list.name);
    const name = nameOf(fields);
    if (has(fields, NOT_A_PLACE, 1) && !isNamed) return [];
    if (
      position
        ? !name && !address
        : !(pick(fields, NAME) && address?.hasStreet && (isNamed || !has(fields, named('.*email.*|status|stage'))))
    )
      return [];
    const score = (0.62 + count(position, position, position, name, address, isNamed) * 0.04) * list.prominence;
    const write: Proposal['write'] = (draft) => ({
      uiData: { places: { $each: list.each, ...writePlace(fields, draft) } },
    });
    return [{ toolType: 'places', score, list, write }];
  });
  const fields = subject?.fields.filter(isOwn) ?? [];
  if (!findCoordinates(fields) || !findAddress(fields)?.hasStreet || has(fields, NOT_A_PLACE, 1)) return proposals;
  return [
    ...proposals,
    { toolType: 'places', score: 0.7, write: (draft) => ({ uiData: { places: [writePlace(fields, draft)] } }) },
  ];
};

function isOwn({ depth, name }: Field): boolean {
  return depth <= 3 && !mentioning('billing|shipping|user|author|customer|origin|destination').test(name);
}

function writePlace(fields: Field[], draft: MappingDraft): Record<string, TemplateJson> {
  const address = findAddress(fields);
  const name = pick(fields, NAME) ?? (address ? undefined : nameOf(fields));
  const category = { names: [ending('category|categories (?:title|name)|cuisines?')], kinds: TITLE.kinds ?? [] };
  return {
    name: draft.value(name),
    description: draft.value(pick(without(fields, name), DESCRIPTION) ?? pick(fields, category)),
    address: address?.whole === name ? undefined : writeAddress(address, draft),
    ...findCoordinates(fields)?.(draft),
    distance: writeDistance(fields, draft),
    rating: draft.value(pick(fields, RATING)),
    phone: draft.value(pick(fields, PHONE)),
    image: draft.value(pick(fields, IMAGE)),
    url: draft.value(pick(fields, LINK)),
  };
}

/** A bare number is left out, because a card would have to guess its unit. */
function writeDistance(fields: Field[], draft: MappingDraft): TemplateJson {
  const distance = pick(fields, { names: [/^dist(?:ance)?\b/], kinds: ['text', 'number'], not: /unit/ });
  if (distance?.kind !== 'number') return draft.value(distance);
  const unit = /\b(?:km|mi|m|miles|meters|metres)$/.exec(distance.name)?.[0];
  if (unit) return { value: draft.value(distance), unit: unit.replace(/^met.*/, 'm').replace('miles', 'mi') };
  draft.note(
    `${distance.path} has no unit. To show it, add "distance": {"value": "{{ ${distance.path} }}", "unit": "m"}.`,
  );
  return undefined;
}

/** Where no key says "name", the longest text that differs from place to place stands in for one. */
function nameOf(fields: Field[]): Field | undefined {
  const texts = fields.filter((field) => field.kind === 'text' && field.depth === 0 && varies(field));
  return pick(fields, NAME) ?? texts.toSorted((a, b) => averageLength(b) - averageLength(a))[0];
}
