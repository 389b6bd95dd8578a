import { isRecord } from '../lib/json.ts';
import { leaveOut, reader } from './reading.ts';

const PROTOCOLS = new Set(['http:', 'https:', 'mailto:', 'tel:']);
const WWW = /^www\.[a-z\d-]+\.[a-z]/i;
const LONGEST = 16_384;
/** Turning a host into Punycode takes time in the square of its length. */
const LONG_HOST = /^(?:(?:https?|ftp|wss?|file):|[/\\]{2}|www\.)[/\\]*[^/\\?#]{1000}/i;
/** Most links are already as the URL parser would write them, and matching one costs a tenth of parsing it. */
const CANONICAL = /^https?:\/\/(?:[a-z\d]+(?:-[a-z\d]+)*\.)+[a-z]+(?=\/)(?:\/[\w-][\w.~-]*)*\/?(?:\?[\w=&%.+-]+)?$/;

export const link = reader(
  (value, { baseUrl }) =>
    readLink(value, baseUrl) ??
    leaveOut(
      lengthHint(addressOf(value)) ?? baseUrlHint(addressOf(value), baseUrl) ?? 'is no http, https, mailto or tel link',
    ),
);

/** An absolute `http`, `https`, `mailto` or `tel` URL. */
export function readLink(value: unknown, baseUrl: string | undefined): string | undefined {
  const address = addressOf(value);
  if (!address || lengthHint(address)) return undefined;
  if (CANONICAL.test(address)) return address;
  let url: URL | null;
  if (address.startsWith('//')) url = URL.parse(`https:${address}`);
  else if (WWW.test(address)) url = URL.parse(`https://${address}`);
  else url = URL.parse(address) ?? (baseUrl && looksLikePath(address) ? URL.parse(address, baseUrl) : null);
  return url && PROTOCOLS.has(url.protocol) ? url.href : undefined;
}

/** The cause to give for an address that is not parsed. */
export function lengthHint(address = ''): string | undefined {
  if (/^data:/i.test(address)) return undefined;
  return address.length > LONGEST || LONG_HOST.test(address) ? 'is too long for a link' : undefined;
}

/** The cause to give for an address that only lacks a base. */
export function baseUrlHint(address: string | undefined, baseUrl: string | undefined): string | undefined {
  if (baseUrl || !address || !looksLikePath(address) || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return undefined;
  return 'is a relative link; set the conversation\'s "baseUrl" to use it';
}

function addressOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim();
  if (Array.isArray(value)) return addressOf(value[0]);
  return isRecord(value) ? addressOf(value.url ?? value.href ?? value.link ?? value['@id']) : undefined;
}

/** Any words would resolve against a base, so "not available" and "N/A" must be told from a path. */
function looksLikePath(address: string): boolean {
  return (
    !/^(?:n\/a|none|null|undefined|[#-])$/i.test(address) && (!/\s/.test(address) || /\/|\.\w{3,4}$/.test(address))
  );
}

/** A link's host, for display. A `mailto` or `tel` link has none, and gives its address. */
export function siteName(url: string): string {
  const { hostname, pathname } = new URL(url);
  return hostname.replace(/^www\./, '') || pathname;
}
