import { isRecord } from '../lib/json.ts';
import { baseUrlHint, lengthHint, readLink } from './link.ts';
import { isAbsent, leaveOut, reader } from './reading.ts';

const ADDRESS_KEYS = `src url source contentUrl source_url secure_url originalSrc href uri link image thumbnail
  thumbnailUrl medium large original small node nodes edges`.split(/\s+/);

/** An `http` or `https` URL. Of several pictures, the first that is usable. */
export const image = reader((value, { baseUrl }) => {
  const url = readImage(value, baseUrl);
  if (url) return url;
  const addresses = addressesIn(value);
  if (addresses.length === 0 && isRecord(value) && Object.values(value).every(isAbsent)) return undefined;
  return leaveOut(lengthHint(addresses[0]) ?? baseUrlHint(addresses[0], baseUrl) ?? 'is no http or https image');
}, ADDRESS_KEYS);

export function readImage(value: unknown, baseUrl: string | undefined): string | undefined {
  for (const address of addressesIn(value)) {
    const url = readLink(address, baseUrl);
    if (url?.startsWith('http')) return url;
  }
  return undefined;
}

function addressesIn(value: unknown): string[] {
  if (typeof value === 'string') return isAbsent(value) ? [] : [value.trim()];
  if (Array.isArray(value)) return value.flatMap(addressesIn);
  return isRecord(value) ? ADDRESS_KEYS.flatMap((key) => addressesIn(value[key])) : [];
}
