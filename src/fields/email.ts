import { isRecord } from '../lib/json.ts';
import { leaveOut, reader } from './reading.ts';

export interface Email {
  text: string;
  href: string;
}

const LONGEST = 320;
const ADDRESS = /^([^\s@<>,;:]+)@([\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+)$/u;

const KEYS = ['email', 'address', 'value'];

export const email = reader((value) => readEmail(value) ?? leaveOut('is not an email address'), KEYS);

/** Also reads `mailto:ada@example.com`, `Ada <ada@example.com>`, and an object that holds the address. */
function readEmail(value: unknown): Email | undefined {
  const sent = isRecord(value) ? (value.email ?? value.address ?? value.value) : value;
  if (typeof sent !== 'string' || sent.length > LONGEST || !sent.isWellFormed()) return undefined;
  const text = (/<([^<>]+)>\s*$/.exec(sent)?.[1] ?? sent).trim().replace(/^mailto:([^?]*).*/i, '$1');
  const [, name, domain] = ADDRESS.exec(text) ?? [];
  // Encoded, so that a "?" in the name cannot add a recipient or a body.
  return name ? { text, href: `mailto:${encodeURIComponent(name).replaceAll('%2B', '+')}@${domain}` } : undefined;
}
