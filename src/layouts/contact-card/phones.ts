import { z } from 'zod';
import type { ViewContext } from '../../cards/layout.ts';
import { declareKeys } from '../../fields/key-tree.ts';
import { isOnePhone, type Phone, phone, readPhone } from '../../fields/phone.ts';
import { isAbsent, leaveOut, list } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';
import { oneOrMore } from './one-or-more.ts';
import type phrases from './phrases.json';

type ByLabel = Record<string, Phone | undefined>;

const listed = oneOrMore(phone);
const withinLimit = list(z.unknown());

/** One number, a list, or an object of numbers by their labels. Each keeps its place, for a warning's path. */
export const phones = z
  .unknown()
  .transform((value, zod): z.output<typeof listed> | ByLabel => {
    const entries = isRecord(value) && !isOnePhone(value) ? Object.entries(value) : undefined;
    const issues = entries && withinLimit.safeParse(entries).error?.issues;
    if (entries && !issues) return Object.fromEntries(entries.map(([key, sent]) => [key, labelled(sent, key)]));
    const parsed = listed.safeParse(value);
    zod.issues.push(...((issues ?? parsed.error?.issues ?? []) as z.core.$ZodRawIssue[]));
    return parsed.data;
  })
  .optional();
declareKeys(phones, { object: phone });

function labelled(sent: unknown, key: string): Phone | undefined {
  return isAbsent(sent) ? undefined : (readPhone(sent, key) ?? leaveOut('is not a phone number'));
}

export function phoneList(read: z.output<typeof phones>): Phone[] {
  if (!read) return [];
  if (isPhone(read)) return [read];
  return Object.values(read).filter((each) => each !== undefined);
}

function isPhone(read: object): read is Phone {
  return 'text' in read && typeof read.text === 'string';
}

/** A label that came beside the number is shown in the visitor's language, where it is understood. */
export function phoneView({ text, number, label, types, href }: Phone, { t }: ViewContext<typeof phrases>): object {
  const words = types.flatMap((type) => (type === 'voice' ? [] : [t(`${type}Phone`)]));
  const shown = types.length > 0 ? words.join(' · ') : label;
  return { text, href, label: text === number ? shown : undefined };
}
