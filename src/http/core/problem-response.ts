import { STATUS_CODES } from 'node:http';
import type { Context } from 'hono';
import { z } from 'zod';
import { issueSchema, Problem } from '../../lib/problem.ts';
import { StoreDamaged, StoreFull, StoreUnavailable } from '../../store/store.ts';
import type { Env } from './route.ts';

export const problemSchema = z.object({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
  errors: z.array(issueSchema).optional(),
});

const LINGER_MS = 1000;

const HEADERS: Record<number, Record<string, string>> = {
  401: { 'WWW-Authenticate': 'Bearer' },
  503: { 'Retry-After': '1' },
};

/** RFC 9457 problem details. Only a `Problem` speaks to the caller; any other error's text goes to the log. */
export function problemResponse(c: Context, error: unknown, extensions?: object): Response {
  const { status, message, errors, retryAfter } = error instanceof Problem ? error : unexpected(error);
  const body: z.infer<typeof problemSchema> = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail: message,
    errors: errors.length > 0 ? errors : undefined,
  };
  if (status === 408 || status === 413) closeAfterLinger(c);
  return c.body(JSON.stringify({ ...body, ...extensions }), status, {
    'Content-Type': 'application/problem+json',
    ...HEADERS[status],
    ...(retryAfter !== undefined && { 'Retry-After': String(retryAfter) }),
  });
}

/** A refusal as a page. */
export function problemPage(c: Context, error: unknown, draw: (c: Context, problem: Problem) => string): Response {
  const problem = error instanceof Problem ? error : unexpected(error);
  const { status, retryAfter } = problem;
  if (status === 408 || status === 413) closeAfterLinger(c);
  return c.html(draw(c, problem), status, retryAfter === undefined ? {} : { 'Retry-After': String(retryAfter) });
}

/**
 * Closes a connection whose request body may be unread, which would break its next request. Closing at once would
 * reset it, and a caller that is still sending would never read why.
 */
function closeAfterLinger(c: Context<Env>): void {
  c.header('Connection', 'close');
  const { socket, httpVersionMajor } = c.env?.incoming ?? {};
  if (!socket || httpVersionMajor !== 1) return;
  socket.destroySoon = (): void => {
    socket.end();
    setTimeout(() => socket.destroy(), LINGER_MS).unref();
  };
}

function unexpected(error: unknown): Problem {
  if (error instanceof StoreFull) return new Problem(503, error.message);
  if (error instanceof StoreDamaged) return new Problem(500, error.message);
  return error instanceof StoreUnavailable
    ? new Problem(503, 'The store is unavailable. Try again; with the same "call", that is always safe.')
    : new Problem(500, 'Something failed on the server. Its log has the cause.');
}
