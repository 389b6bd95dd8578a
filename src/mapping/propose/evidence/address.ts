import type { MappingDraft, TemplateJson } from '../draft.ts';
import type { Field } from '../sample/profile.ts';
import { ending, mentioning } from '../sample/words.ts';
import { pick } from './pick.ts';

/** An address as one text, or in parts. */
interface Address {
  whole?: Field;
  parts: Record<string, Field>;
  /** Whether it leads to a door, and not only to a town. */
  hasStreet: boolean;
}

const PARTS: Record<string, RegExp> = {
  houseNumber: ending('house ?number|street number|building number'),
  line1: ending(
    '(?:address |street )?line ?1|address ?1|addr1|street ?1|street(?: address| name| and number)?|road|address lines?|lines?',
  ),
  line2: ending('(?:address |street )?line ?2|address ?2|addr2|street ?2|suite'),
  city: ending('(?:city|town|locality|municipality|village)(?: name| locality)?|admin area 2'),
  state: ending(
    '(?:state|province|region|administrative area)(?: or province| province)?(?: code| name)?|admin area 1',
  ),
  postalCode: ending('post(?:al)? ?code|zip(?: ?code)?|postal'),
  country: ending('country(?: name| code| iso2?)?'),
};
const WHOLE = [
  ending('(?:formatted|full|display|freeform|complete) address|address (?:formatted|label|full)|formatted|place name'),
  ending('address|vicinity|addr'),
  ending('location|location (?:name|description|display)|place'),
];
const NO_ADDRESS = mentioning('ip|mac|email|web|wallet|tax|phone|time|price|total|name formatted');

/** Of several addresses, one whose name matches `preferred`, else the nearest to the top. */
export function findAddress(fields: Field[], preferred?: RegExp): Address | undefined {
  const texts = fields.filter(({ kind, name }) => /text|code|number/.test(kind) && !NO_ADDRESS.test(name));
  const wanted = preferred ? texts.filter(({ name }) => preferred.test(name)) : [];
  return addressIn(wanted) ?? addressIn(texts);
}

function addressIn(fields: Field[]): Address | undefined {
  const parts = partsIn(fields);
  const whole = pick(fields, { names: WHOLE, kinds: ['text'] });
  if (!whole) return parts && { parts, hasStreet: 'line1' in parts };
  const isStreet = WHOLE[1]?.test(whole.name) ?? false;
  const isFormatted = WHOLE[0]?.test(whole.name) ?? false;
  if (!parts || isFormatted) return { whole, parts: {}, hasStreet: isStreet || isFormatted };
  // Beside a city, a bare `address` is the street, unless it holds that city too.
  const hasCity = parts.city && String(whole.values[0]).includes(`${parts.city.values[0]}`);
  if (isStreet && hasCity) return { whole, parts: {}, hasStreet: true };
  const all = isStreet ? { line1: whole, ...parts } : parts;
  return { parts: all, hasStreet: 'line1' in all };
}

function partsIn(fields: Field[]): Record<string, Field> | undefined {
  const groups = new Map<string, Record<string, Field>>();
  for (const field of fields) {
    const [part, pattern] = Object.entries(PARTS).find(([, each]) => each.test(field.name)) ?? [];
    if (!part || !pattern) continue;
    const owner = field.name.replace(pattern, '').replace(/(?: ?\b(?:address|addr|street))+$/, '');
    groups.set(owner, { [part]: field, ...groups.get(owner) });
  }
  const usable = [...groups.values()].filter((parts) => parts.city ?? (parts.line1 && parts.postalCode));
  const best = usable.find((parts) => parts.line1) ?? usable[0];
  return best && Object.fromEntries(Object.keys(PARTS).flatMap((part) => (best[part] ? [[part, best[part]]] : [])));
}

export function writeAddress(address: Address | undefined, draft: MappingDraft): TemplateJson {
  if (!address || address.whole) return draft.whole(address?.whole);
  return Object.fromEntries(Object.entries(address.parts).map(([part, field]) => [part, draft.whole(field)]));
}
