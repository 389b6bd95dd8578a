import { isRecord } from '../lib/json.ts';
import { EAST_ASIAN_SCRIPT, joined } from './address-order.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';
import { readText } from './text.ts';

/** A part that was not sent is empty. */
type NameParts = Record<'prefix' | 'given' | 'middle' | 'family' | 'suffix', string>;

export interface Name {
  text: string;
  /** Absent where the name came as text, since where to split that would be a guess. */
  parts?: NameParts;
}

/** A person's or a company's name: text, an object with a `name`, or an object of first and last names. */
export const name = reader((value): Name | undefined => {
  if (!isRecord(value)) {
    const text = readText(value);
    return text ? { text } : leaveOut('is not text');
  }
  const fields = Object.entries(value).map(([key, sent]) => [key.replace(/[ _-]/g, ''), sent] as const);
  const part = (keys: RegExp): string => {
    const sent = fields.find(([key, each]) => keys.test(key) && !isAbsent(each))?.[1];
    return [sent].flat().map(readText).filter(Boolean).join(' ');
  };
  const parts = {
    prefix: part(/^(?:(?:honorific|name)?prefix|honorific|salutation|title)$/i),
    given: part(/^(?:(?:first|given)(?:names?)?|forenames?)$/i),
    middle: part(/^(?:middle(?:names?|initial)?|additionalnames?)$/i),
    family: part(/^(?:(?:last|family)(?:names?)?|surnames?)$/i),
    suffix: part(/^(?:honorific|name)?suffix$/i),
  };
  const whole = part(/^name$/i) || part(/^(?:display|full|formatted)(?:name)?$/i);
  // Half of the parts say less than the whole name does.
  if (whole) return parts.given && parts.family ? { text: whole, parts } : { text: whole };
  if (parts.given || parts.middle || parts.family) return { text: wholeName(parts), parts };
  return Object.values(value).every(isAbsent) ? undefined : leaveOut('has no name');
});

function wholeName({ prefix, given, middle, family, suffix }: NameParts): string {
  // A foreign name in katakana keeps its own order.
  const isFamilyFirst =
    EAST_ASIAN_SCRIPT.test(given) && EAST_ASIAN_SCRIPT.test(family) && !/^[\p{sc=Katakana}ー]+$/u.test(family);
  return joined(' ', prefix, ...(isFamilyFirst ? [family, given, middle] : [given, middle, family]), suffix);
}
