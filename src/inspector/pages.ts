import { join } from 'node:path';
import type { Context } from 'hono';
import { getCookie } from 'hono/cookie';
import { basePath } from 'hono/route';
import { publicBase, type Trust } from '../http/core/forwarded.ts';
import { SESSION_COOKIE } from '../http/core/session.ts';
import type { Problem } from '../lib/problem.ts';
import { compileTemplate, type Template } from '../views/templates.ts';
import * as words from './words.ts';

export const HOME = '/inspector';

/** Cards show pictures from wherever their tools keep them. Nothing else comes from another origin. */
export const PAGE_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' https: http: data:; " +
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

const NAMES = [
  'answer',
  'call',
  'conversation',
  'changes',
  'entry',
  'excerpt',
  'frame',
  'later',
  'list',
  'live',
  'masthead',
  'message',
  'refusal',
  'sign-in',
  'time',
  'webhook',
] as const;

type Name = (typeof NAMES)[number];

const templates = Object.fromEntries(
  NAMES.map((name) => [name, compileTemplate(join(import.meta.dirname, 'views', `${name}.eta`))]),
) as Record<Name, Template>;

const TITLES: Record<number, string> = { 404: 'Nothing is here', 503: 'The store is away' };

/** Draws the inspector's templates, which may use `it.base`, `it.home`, `it.words` and `it.part(name, data)`. */
export class Pages {
  readonly #trust: Trust;

  constructor(trust: Trust) {
    this.#trust = trust;
  }

  home(c: Context): string {
    return publicBase(c, this.#trust) + HOME.slice(1);
  }

  conversation(c: Context, id: string): string {
    return `${this.home(c)}/conversations/${encodeURIComponent(id)}`;
  }

  fragment(c: Context, name: Name, data: object = {}): string {
    const shared = { base: publicBase(c, this.#trust), home: this.home(c), words };
    const part = (name: Name, data: object): string => templates[name]({ ...shared, part, ...data });
    return part(name, data);
  }

  page(c: Context, name: Name, title: string, data: object): string {
    return this.fragment(c, 'frame', { title, isSignedOut: name === 'sign-in', body: this.fragment(c, name, data) });
  }

  /** Without a session, each page is the sign-in, which then leads back to it. */
  refusal(c: Context, { status, message }: Problem): string {
    if (status === 401) {
      const notice = getCookie(c, SESSION_COOKIE) && 'Your sign-in has ended.';
      return this.page(c, 'sign-in', 'Sign in', { notice, next: pathInInspector(c) });
    }
    const title = TITLES[status] ?? 'This cannot be shown';
    const detail = status === 503 ? 'Cuecard cannot read its conversations just now. Its log has the cause.' : message;
    return this.page(c, 'refusal', title, { title, detail, mayPass: status >= 500 });
  }
}

export function withQuery(url: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length > 0 ? `${url}?${new URLSearchParams(given)}` : url;
}

/** What follows `/inspector` in the request's URL, whatever prefix comes before it. */
function pathInInspector(c: Context): string {
  const { pathname, search } = new URL(c.req.url);
  const depth = (basePath(c) + HOME).replace('//', '/').split('/').length;
  return ['', ...pathname.split('/').slice(depth)].join('/') + search;
}
