import type { Context } from 'hono';
import { z } from 'zod';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { noteBrowser } from '../../conversation/visitor.ts';
import type { Shutdown } from '../../lib/shutdown.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, type Route, type RouteContext } from '../core/route.ts';
import { streamOptionsSchema } from '../sse/preferences.ts';
import type { Streams } from '../sse/streams.ts';

interface Dependencies {
  conversations: Conversations;
  streams: Streams;
  limits: Limits;
  shutdown: Shutdown;
}

type StreamCall = RouteContext<'token', z.output<typeof streamOptionsSchema>>;

const openingSchema = z.object({
  token: z.string().optional().describe('In place of the Authorization header'),
  cursor: z.string().optional().describe('The id of the last event that was taken in'),
});

export function streamRoutes({ conversations, streams, limits, shutdown }: Dependencies): Route[] {
  const shared = {
    path: '/v1/widget/stream',
    access: 'token',
    cors: true,
    query: streamOptionsSchema,
    responses: { 200: { description: 'The stream', type: 'text/event-stream' } },
  } as const;

  // The router needs the token and the handler the cursor, but a body can be read only once.
  const openings = new WeakMap<Context, z.output<typeof openingSchema>>();

  async function open({ c, query, visit }: StreamCall, cursor: string | undefined): Promise<Response> {
    const response = c.env?.outgoing;
    if (!response) throw new Error('The stream needs @hono/node-server, and a mount by app.route().');
    const locale = query.locale ?? visit.settings.locale ?? query.browserLocale;
    // A store that is full can still be read, so the stream opens without it.
    await noteBrowser(conversations, visit, { locale, timeZone: query.browserTimeZone }).catch(() => {});
    shutdown.refuseIfBegun();
    if (!response.destroyed) streams.open(visit, response, query, cursor);
    return c.body(null);
  }

  return [
    defineRoute({
      ...shared,
      method: 'get',
      summary: "A conversation's cards, as server-sent events; resumes by Last-Event-ID",
      handle(call) {
        const { c } = call;
        if (c.req.method === 'HEAD') return c.body(null, 200, { 'Content-Type': 'text/event-stream' });
        return open(call, c.req.header('Last-Event-ID'));
      },
    }),

    defineRoute({
      ...shared,
      method: 'post',
      summary: 'The same stream, with the token and cursor in the body, so that a browser needs no preflight',
      body: { description: 'JSON, under any content type', schema: openingSchema, optional: true },
      async tokenOf(c) {
        const opening = await readJson(c, limits, openingSchema, 'maxInputBytes');
        openings.set(c, opening);
        return opening.token;
      },
      handle: (call) => open(call, openings.get(call.c)?.cursor || call.c.req.header('Last-Event-ID')),
    }),
  ];
}
