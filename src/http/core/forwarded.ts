import type { Context } from 'hono';
import { basePath } from 'hono/route';
import proxyAddr from 'proxy-addr';
import type { Env } from './route.ts';

/** Whether an address is a proxy whose forwarded headers are believed. */
export type Trust = (address: string, hop: number) => boolean;

/** The caller's address: the nearest one that is not a trusted proxy. */
export function clientAddress(c: Context<Env>, trust: Trust): string | undefined {
  return c.env?.incoming?.socket.remoteAddress && proxyAddr(c.env.incoming, trust);
}

/** The URL at which the caller reaches this app, ending in a slash. */
export function publicBase(c: Context<Env>, trust: Trust): string {
  const url = new URL(c.req.url);
  const protocol = forwarded(c, trust, 'X-Forwarded-Proto') === 'https' ? 'https:' : url.protocol;
  const host = forwarded(c, trust, 'X-Forwarded-Host') ?? url.host;
  const base = URL.parse(`${protocol}//${host}`) ?? url;
  base.pathname = `${forwarded(c, trust, 'X-Forwarded-Prefix') ?? ''}${basePath(c)}/`.replace(/\/+/g, '/');
  return base.origin + base.pathname;
}

export function forwarded(c: Context<Env>, trust: Trust, header: string): string | undefined {
  const value = c.req.header(header)?.split(',', 1)[0]?.trim();
  const peer = value && c.env?.incoming?.socket.remoteAddress;
  return peer && trust(peer, 0) ? value : undefined;
}
