import { z } from 'zod';
import { defineLayout, type ViewContext } from '../../cards/layout.ts';
import { shortenTexts } from '../../cards/shorten.ts';
import { address, assumeCountry } from '../../fields/address.ts';
import { email } from '../../fields/email.ts';
import { image } from '../../fields/image.ts';
import { siteName } from '../../fields/link.ts';
import { name } from '../../fields/name.ts';
import { fax } from '../../fields/phone.ts';
import { text } from '../../fields/text.ts';
import { oneOrMore } from './one-or-more.ts';
import { phoneList, phones, phoneView } from './phones.ts';
import type phrases from './phrases.json';
import { socialLinks } from './social-links.ts';
import { vCardFile } from './vcard.ts';

/** Each text is drawn, and written again in the vCard. */
const LONGEST_TEXT = 1000;

const graphemes = new Intl.Segmenter();

export default defineLayout({
  script: 'download',

  schema: z.object(
    {
      name,
      title: text,
      company: name,
      email: oneOrMore(email),
      phone: phones,
      fax: oneOrMore(fax),
      address,
      avatar: image,
      socialLinks,
    },
    { error: 'must be an object' },
  ),

  shorten: (data) => shortenTexts(data, LONGEST_TEXT),

  view(data, context: ViewContext<typeof phrases>) {
    const company = data.company?.text;
    const [heading, ...roles] = data.name ? [data.name.text, data.title, company] : [company, data.title];
    const parts = data.name?.parts;
    const emails = [data.email ?? []].flat();
    const numbers = [...phoneList(data.phone), ...phoneList(data.fax)];
    const place = data.address && assumeCountry(data.address, numbers[0]?.country);
    const links = (data.socialLinks ?? []).flatMap(({ platform, url }) =>
      url ? [{ url, label: platform ?? siteName(url), isWeb: url.startsWith('http') }] : [],
    );
    const hasIdentity = Boolean(heading || data.title || data.avatar);
    const hasDetails = Boolean(emails.length || numbers.length || place);
    const contact = {
      name: data.name,
      title: data.title,
      company,
      emails: emails.map((each) => each.text),
      phones: numbers,
      address: place,
      sites: links.filter((each) => each.isWeb).map((each) => each.url),
    };
    return {
      file: context.controls && (heading || hasDetails) ? vCardFile(contact) : undefined,
      heading,
      roles: roles.filter(Boolean),
      initials: initialsOf(parts ? `${parts.given} ${parts.family}` : (heading ?? '')),
      avatar: data.avatar,
      emails,
      phones: numbers.map((each) => phoneView(each, context)),
      address: place,
      links,
      hasIdentity,
      hasDetails,
      isEmpty: !hasIdentity && !hasDetails && links.length === 0,
    };
  },
});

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
