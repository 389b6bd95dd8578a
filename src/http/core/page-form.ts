import type { Context } from 'hono';
import type { Limits } from '../../config/limits.ts';
import { Problem } from '../../lib/problem.ts';
import { readBytes } from './body.ts';

/** A form cannot set a header, and another site's script would need a preflight, which pages' routes never grant. */
export function isFromOwnPage(c: Context): boolean {
  return (c.req.header('Sec-Fetch-Site') ?? 'same-origin') === 'same-origin' && Boolean(c.req.header('HX-Request'));
}

/** Multipart, because URL encoding would make a response count up to three times against its limit. */
export async function readForm(c: Context, limits: Limits): Promise<Record<string, string>> {
  const body = new Response(Buffer.from(await readBytes(c, limits)), { headers: c.req.raw.headers });
  const form = await body.formData().catch(() => {
    throw new Problem(400, 'The body is not a form.');
  });
  return Object.fromEntries([...form].map(([name, value]) => [name, String(value).replaceAll('\r\n', '\n')]));
}
