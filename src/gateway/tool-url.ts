import querystring from 'node:querystring';
import { Problem } from '../lib/problem.ts';

/** The tool's URL with the caller's path and query added, both still encoded as they were sent. */
export function toolUrl(base: string, path: string, query: string): URL {
  if (hasDotDotSegment(path)) throw new Problem(400, 'The path may not leave the tool\'s URL: it holds "..".');
  const url = new URL(base);
  if (path) url.pathname = url.pathname.replace(/\/$/, '') + path;
  const own = pairsOf(url.search);
  const fixed = new Set(own.map(nameOf));
  const added = pairsOf(query).filter((pair) => !isConversation(pair) && !fixed.has(nameOf(pair)));
  url.search = [...own, ...added].join('&');
  return url;
}

/** Reads the path as the most lenient server would: decoded again by each proxy, with `\` for `/` and `;` for options. */
export function hasDotDotSegment(path: string): boolean {
  const decoded = querystring.unescape(querystring.unescape(querystring.unescape(path)));
  return /[/\\]\.\.($|[/\\;?#\s\p{Cc}])/u.test(decoded);
}

function pairsOf(query: string): string[] {
  return query.replace(/^\?/, '').split('&').filter(Boolean);
}

function isConversation(pair: string): boolean {
  return new URLSearchParams(pair).has('conversation');
}

/** To some servers, `Shop[]` is `shop`. */
function nameOf(pair: string): string {
  const [name = ''] = new URLSearchParams(pair).keys();
  return name.replace(/\[.*/s, '').toLowerCase();
}
