import type { MappingDraft, Proposer, TemplateJson } from '../draft.ts';
import { writeFact } from '../evidence/facts.ts';
import { writeMoney } from '../evidence/money.ts';
import { count, has, pick, ranked } from '../evidence/pick.ts';
import { findAvailability, findPrice, MERCHANDISE, writeProduct } from '../evidence/product.ts';
import { DESCRIPTION, IMAGE, MARKET, TITLE } from '../evidence/roles.ts';
import { expression, under } from '../sample/paths.ts';
import type { Field } from '../sample/profile.ts';
import type { List } from '../sample/sample.ts';
import { mentioning, named } from '../sample/words.ts';

const SPEC = named('(?:brand|vendor|manufacturer|category)(?: name)?|sku|model|material|colou?r|size|condition');

export const proposeProductDetail: Proposer = ({ subject, lists }) => {
  // The name of the first of several things is not the subject's.
  if (!subject || pick(subject.fields, TITLE)?.isFirstOfMany !== false) return [];
  const { fields } = subject;
  const price = findPrice(fields);
  const isNamed = mentioning('product').test(subject.keys.join(' '));
  const signs = count(pick(fields, IMAGE), pick(fields, DESCRIPTION), has(fields, MERCHANDISE, 1), isNamed);
  if (signs < (price ? 1 : 3) || (has(fields, MARKET) && !isNamed)) return [];
  const inner = (name: RegExp): List[] => lists.filter((list) => !list.outer && name.test(list.name));
  return [
    {
      toolType: 'productDetail',
      // One product in a list is a search with one hit.
      score: subject.onlyItemOf === undefined ? 0.66 + signs * 0.03 : 0.45,
      write: (draft) => ({
        uiData: {
          ...writeProduct({ fields }, draft),
          images: writeImages(inner(mentioning('image|photo|picture|media|gallery')), draft),
          variants: writeVariants(inner(mentioning('variant|variation|sku'))[0], fields, draft),
          specs: ranked(fields, { names: [SPEC], kinds: ['text', 'code'] })
            .slice(0, 6)
            .map((field) => writeFact(field, { fields }, draft)),
        },
      }),
    },
  ];
};

function writeImages([list]: List[], draft: MappingDraft): TemplateJson {
  const image = list && pick(list.fields, { ...IMAGE, names: [...IMAGE.names, /^$/] });
  if (!image || list.isPairs) return undefined;
  return expression(image.path ? under(`${list.each}[*]`, draft.path(image)) : list.each);
}

function writeVariants(list: List | undefined, around: Field[], draft: MappingDraft): TemplateJson {
  if (!list) return undefined;
  const { fields } = list;
  const value = pick(fields, { names: [named('id'), named('sku')] });
  const label = pick(fields, TITLE) ?? pick(fields, { names: [named('option ?1?|size|colou?r'), named('sku')] });
  if (!label) return undefined;
  return {
    $each: list.each,
    value: draft.value(value ?? label),
    label: draft.value(label),
    price: writeMoney(
      findPrice(fields),
      { fields, around: around.filter(({ path }) => !path.startsWith('let ')) },
      draft,
    ),
    availability: draft.value(findAvailability(fields)),
  };
}
