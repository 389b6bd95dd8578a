import { z } from 'zod';
import { readLink } from '../../fields/link.ts';
import { isAbsent, item, leaveOut, list, reader } from '../../fields/reading.ts';
import { text } from '../../fields/text.ts';
import { isRecord } from '../../lib/json.ts';

const BARE_DOMAIN = /^[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2,}(?::\d+)?(?:[/?#]|$)/u;

const profileUrl = reader((value, { baseUrl }) => {
  const sent = typeof value === 'string' ? value.trim() : '';
  // Without a slash it is a handle, such as "@ada", which must not be resolved as a page of the base URL.
  const base = sent.includes('/') ? baseUrl : undefined;
  return readLink(BARE_DOMAIN.test(sent) ? `https://${sent}` : value, base) ?? leaveOut('is not a link');
});

/** A list of `{platform, url}` or of links, a single one, or an object from platform to link. */
export const socialLinks = z.preprocess(asList, list(item({ platform: text, url: profileUrl }, 'url'))).optional();

function asList(value: unknown): unknown {
  if (Array.isArray(value) || isAbsent(value)) return value;
  if (!isRecord(value) || 'url' in value) return [value];
  return Object.entries(value).map(([platform, url]) => ({ platform, url }));
}
