import type { Address } from '../../fields/address.ts';
import { joined, streetLine } from '../../fields/address-order.ts';
import type { Name } from '../../fields/name.ts';
import type { Phone } from '../../fields/phone.ts';

interface Contact {
  name: Name | undefined;
  title: string | undefined;
  company: string | undefined;
  emails: string[];
  phones: Phone[];
  address: Address | undefined;
  sites: string[];
}

interface VCardFile {
  name: string;
  /** Percent-encoded, because HTML would turn the line ends that a vCard needs into plain newlines. */
  encoded: string;
}

const LINE_OCTETS = 75;

export function vCardFile(contact: Contact): VCardFile {
  const words = displayName(contact).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['contact'];
  const name = [...words.join(' ')].slice(0, 50).join('').trim();
  return { name: `${name}.vcf`, encoded: encodeURIComponent(vCard(contact).toWellFormed()) };
}

/** RFC 2426. A name or an address that came as text fills one component. */
function vCard(contact: Contact): string {
  const { name, title, company, emails, phones, address, sites } = contact;
  // A vCard has no place on a number for a label such as "Returns".
  const notes = phones.flatMap(({ label, types, number }) =>
    label && types.length === 0 ? [`${label}: ${number}`] : [],
  );
  return [
    'BEGIN:VCARD',
    'VERSION:3.0',
    `FN:${escapeText(displayName(contact))}`,
    `N:${nameComponents(name).map(escapeText).join(';')}`,
    ...(title ? [`TITLE:${escapeText(title)}`] : []),
    ...(company ? [`ORG:${escapeText(company)}`] : []),
    ...emails.map((email) => `EMAIL;TYPE=INTERNET:${escapeText(email)}`),
    ...phones.map(phoneLine),
    ...(address ? [`ADR:${addressComponents(address).map(escapeText).join(';')}`] : []),
    ...(notes.length > 0 ? [`NOTE:${escapeText(notes.join('\n'))}`] : []),
    // A URI is not text and takes no escapes. The link reader has already removed its line ends.
    ...sites.map((site) => `URL:${site}`),
    'END:VCARD',
  ]
    .map((line) => `${foldLine(line)}\r\n`)
    .join('');
}

function nameComponents(name: Name | undefined): string[] {
  if (!name?.parts) return ['', name?.text ?? '', '', '', ''];
  const { family, given, middle, prefix, suffix } = name.parts;
  return [family, given, middle, prefix, suffix];
}

function addressComponents({ parts, writtenAs, lines }: Address): string[] {
  if (!parts) return ['', '', lines.join('\n'), '', '', '', ''];
  // A district has no component of its own.
  const street = joined('\n', streetLine(parts, writtenAs), parts.district);
  return [parts.poBox, parts.unit, street, parts.city, parts.region, parts.postcode, parts.country];
}

function phoneLine({ types, number }: Phone): string {
  return `TEL${types.length > 0 ? `;TYPE=${types.join().toUpperCase()}` : ''}:${escapeText(number)}`;
}

function displayName({ name, company, emails, phones, title, address }: Contact): string {
  return name?.text ?? company ?? emails[0] ?? phones[0]?.number ?? title ?? address?.lines[0] ?? '';
}

function escapeText(text: string): string {
  return text
    .replace(/[\\,;]/g, '\\$&')
    .replace(/\r\n|[\r\n\u0085\u2028\u2029]/g, '\\n')
    .replace(/\p{Cc}/gu, ' ');
}

/** A vCard line holds at most 75 bytes. Breaking inside a character would corrupt it. */
function foldLine(line: string): string {
  let result = '';
  let octets = 0;
  for (const character of line) {
    const size = Buffer.byteLength(character);
    if (octets + size > LINE_OCTETS) {
      result += '\r\n ';
      octets = 1;
    }
    result += character;
    octets += size;
  }
  return result;
}
