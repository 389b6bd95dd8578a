import { isIP } from 'node:net';
import { SetupError } from '../lib/setup-error.ts';

export interface RedisAddress {
  socket: { host: string; port: number } & ({ tls: false } | { tls: true; servername?: string });
  username?: string;
  password?: string;
  database: number;
}

/** Its error never quotes the URL, any part of which may be a piece of the password. */
export function parseRedisUrl(text: string): RedisAddress {
  const url = URL.parse(text.trim());
  if (!url?.hostname || url.search || url.hash || !/^(\/\d*)?\/?$/.test(url.pathname)) throw malformed();
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const endpoint = { host, port: Number(url.port || 6379) };
  return {
    // Hosted services route by the server name, which Node sends only when asked.
    socket: url.protocol.match(/^(redis|valkey)s:$/)
      ? { ...endpoint, tls: true, servername: isIP(host) ? undefined : host }
      : { ...endpoint, tls: false },
    username: decode(url.username),
    password: decode(url.password),
    database: Number(url.pathname.replaceAll('/', '')),
  };
}

function decode(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw malformed();
  }
}

function malformed(): SetupError {
  return new SetupError(
    'CUECARD_STORE is not a Redis URL. Write redis://user:password@host:6379/0 (rediss:// for TLS), ' +
      'with no query, and percent-encode any / ? # or % in the password.',
  );
}
