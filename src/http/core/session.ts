import { hash } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getSignedCookie, setSignedCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import { Problem } from '../../lib/problem.ts';

// The cookie is its own time of expiry, signed by way of the API key that was given. So any replica can check it,
// nothing is stored, and it ends when that key is taken out.

export const SESSION_COOKIE = 'cuecard_inspector';

/** `home` is the public URL under which the browser is to send the cookie. */
export function startSession(c: Context, apiKey: string, home: string, lifeMs: number): Promise<void> {
  return setSignedCookie(c, SESSION_COOKIE, String(Date.now() + lifeMs), secretOf(apiKey), optionsFor(home));
}

export function endSession(c: Context, home: string): void {
  deleteCookie(c, SESSION_COOKIE, optionsFor(home));
}

export async function checkSession(c: Context, apiKeys: string[]): Promise<void> {
  for (const key of apiKeys) {
    if (Number(await getSignedCookie(c, secretOf(key), SESSION_COOKIE)) > Date.now()) return;
  }
  throw new Problem(401, 'Sign in to the inspector.');
}

function secretOf(apiKey: string): string {
  return hash('sha256', `${SESSION_COOKIE} ${apiKey}`);
}

function optionsFor(home: string): CookieOptions {
  const { protocol, pathname } = new URL(home);
  return { httpOnly: true, sameSite: 'Strict', secure: protocol === 'https:', path: pathname };
}
