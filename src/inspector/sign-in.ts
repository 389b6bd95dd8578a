import type { Context } from 'hono';
import type { Limits } from '../config/limits.ts';
import { checkApiKey } from '../http/core/access.ts';
import { readText } from '../http/core/body.ts';
import { GuessLimit } from '../http/core/rate-limit.ts';
import { defineRoute, type Route } from '../http/core/route.ts';
import { endSession, startSession } from '../http/core/session.ts';
import { Problem } from '../lib/problem.ts';
import { HOME, type Pages } from './pages.ts';

export function signInRoutes({ apiKeys, limits }: { apiKeys: string[]; limits: Limits }, pages: Pages): Route[] {
  const guesses = new GuessLimit(limits);
  return [
    defineRoute({
      method: 'post',
      path: `${HOME}/sign-in`,
      summary: "Exchange the API key for the inspector's cookie",
      access: 'public',
      body: { description: '`key`, and the page to open `next`', type: 'application/x-www-form-urlencoded' },
      responses: { 303: { description: 'Signed in' } },
      async handle({ c, client }) {
        refuseOtherSites(c);
        const form = new URLSearchParams(await readText(c, limits, 'maxInputBytes'));
        const key = form.get('key')?.trim() ?? '';
        const next = form.get('next') ?? '';
        try {
          await guesses.attempt(client, () => checkApiKey(key, apiKeys));
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          if (error.retryAfter) c.header('Retry-After', String(error.retryAfter));
          return c.html(pages.page(c, 'sign-in', 'Sign in', { notice: error.message, next }), error.status);
        }
        const home = pages.home(c);
        await startSession(c, key, home, limits.inspectorSessionMs);
        const target = URL.parse(home + next)?.href;
        return c.redirect(target?.startsWith(home) ? target : home, 303);
      },
    }),

    defineRoute({
      method: 'post',
      path: `${HOME}/sign-out`,
      summary: "Remove the inspector's cookie",
      access: 'public',
      responses: { 303: { description: 'Signed out' } },
      handle({ c }) {
        refuseOtherSites(c);
        endSession(c, pages.home(c));
        return c.redirect(pages.home(c), 303);
      },
    }),
  ];
}

function refuseOtherSites(c: Context): void {
  if ((c.req.header('Sec-Fetch-Site') ?? 'same-origin') !== 'same-origin') {
    throw new Problem(403, "Only the inspector's own pages may post here.");
  }
}
