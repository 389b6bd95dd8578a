export interface Contact {
  name: string | undefined;
  title: string | undefined;
  company: string | undefined;
  emails: string[];
  phones: string[];
  address: string[] | undefined;
  sites: string[];
}

export interface VCardFile {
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

/** RFC 2426. Name and address each fill one component, since where to split them would be a guess. */
function vCard(contact: Contact): string {
  const { name, title, company, emails, phones, address, sites } = contact;
  return [
    'BEGIN:VCARD',
    'VERSION:3.0',
    `FN:${escapeText(displayName(contact))}`,
    `N:;${escapeText(name ?? '')};;;`,
    ...(title ? [`TITLE:${escapeText(title)}`] : []),
    ...(company ? [`ORG:${escapeText(company)}`] : []),
    ...emails.map((email) => `EMAIL;TYPE=INTERNET:${escapeText(email)}`),
    ...phones.map((phone) => `TEL:${escapeText(phone)}`),
    ...(address ? [`ADR:;;${escapeText(address.join('\n'))};;;;`] : []),
    // A URI is not text and takes no escapes. The link reader has already removed its line ends.
    ...sites.map((site) => `URL:${site}`),
    'END:VCARD',
  ]
    .map((line) => `${foldLine(line)}\r\n`)
    .join('');
}

function displayName({ name, company, emails, phones, title, address }: Contact): string {
  return name ?? company ?? emails[0] ?? phones[0] ?? title ?? address?.[0] ?? '';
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
