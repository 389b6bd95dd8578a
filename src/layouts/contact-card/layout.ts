import { z } from 'zod';
import { defineLayout } from '../../cards/layout.ts';
import { address } from '../../fields/address.ts';
import { email } from '../../fields/email.ts';
import { image } from '../../fields/image.ts';
import { declareKeys } from '../../fields/key-tree.ts';
import { siteName } from '../../fields/link.ts';
import { phone } from '../../fields/phone.ts';
import { isAbsent, leaveOut, list, reader } from '../../fields/reading.ts';
import { readText, text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';
import { socialLinks } from './social-links.ts';
import { vCardFile } from './vcard.ts';

const NAME_PARTS = [/^(?:first|given)/i, /^middle/i, /^(?:last|family|surname)/i];

/** A person's or a company's name: text, an object with a `name`, or an object of first and last names. */
const name = reader((value) => {
  if (!isRecord(value)) return readText(value) ?? leaveOut('is not text');
  const parts = NAME_PARTS.map((part) => readText(Object.entries(value).find(([key]) => part.test(key))?.[1]));
  const whole = readText(value.name ?? value.displayName ?? value.fullName) || parts.filter(Boolean).join(' ');
  return whole || (Object.values(value).every(isAbsent) ? undefined : leaveOut('has no name'));
});

const graphemes = new Intl.Segmenter();

export default defineLayout({
  script: 'download',

  schema: z.object(
    {
      name,
      title: text,
      company: name,
      email: oneOrMore(email),
      phone: oneOrMore(phone),
      address,
      avatar: image,
      socialLinks,
    },
    { error: 'must be an object' },
  ),

  view(data, { controls }) {
    const [heading, ...roles] = data.name ? [data.name, data.title, data.company] : [data.company, data.title];
    const emails = [data.email ?? []].flat();
    const phones = [data.phone ?? []].flat();
    const links = (data.socialLinks ?? []).flatMap(({ platform, url }) =>
      url ? [{ url, label: platform ?? siteName(url), isWeb: url.startsWith('http') }] : [],
    );
    const hasIdentity = Boolean(heading || data.title || data.avatar);
    const hasDetails = Boolean(emails.length || phones.length || data.address);
    const contact = {
      name: data.name,
      title: data.title,
      company: data.company,
      emails: emails.map((each) => each.text),
      phones: phones.map((each) => each.text),
      address: data.address?.lines,
      sites: links.filter((each) => each.isWeb).map((each) => each.url),
    };
    return {
      file: controls && (heading || hasDetails) ? vCardFile(contact) : undefined,
      heading,
      roles: roles.filter(Boolean),
      initials: initialsOf(heading ?? ''),
      avatar: data.avatar,
      emails,
      phones,
      address: data.address,
      links,
      hasIdentity,
      hasDetails,
      isEmpty: !hasIdentity && !hasDetails && links.length === 0,
    };
  },
});

/**
 * Reads one value or a list. A single value is not wrapped in a list, or its warning would name a path that the tool
 * never sent.
 */
function oneOrMore<Field extends z.ZodType>(field: Field) {
  const several = list(field);
  const schema = z.unknown().transform((value, zod): z.output<Field> | z.output<typeof several> => {
    const parsed = (Array.isArray(value) ? several : field).safeParse(value);
    if (!parsed.success) zod.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
    return parsed.data;
  });
  declareKeys(schema.out, { object: field });
  return schema.optional();
}

/** Only scripts with capitals have initials; Arabic letters would join into a word. */
function initialsOf(fullName: string): string {
  const words = (fullName.split(/[,(]/, 1)[0] ?? '')
    .split(/\s+/)
    .filter((word) => /^\p{LC}/u.test(word) && !/^(?:dr|prof|mrs?|ms|jr|sr|inc|ltd|llc)\.?$/i.test(word));
  return words
    .filter((_, index) => index === 0 || index === words.length - 1)
    .map((word) => graphemes.segment(word).containing(0)?.segment.toUpperCase())
    .join('');
}
