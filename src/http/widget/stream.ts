import type { Conversations } from '../../conversation/conversations.ts';
import { noteBrowser } from '../../conversation/visitor.ts';
import type { Shutdown } from '../../lib/shutdown.ts';
import { defineRoute, type Route } from '../core/route.ts';
import { streamOptionsSchema } from '../sse/preferences.ts';
import type { Streams } from '../sse/stream.ts';

interface Dependencies {
  conversations: Conversations;
  streams: Streams;
  shutdown: Shutdown;
}

export function streamRoutes({ conversations, streams, shutdown }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/v1/widget/stream',
      summary: "A conversation's cards, as server-sent events; resumes by Last-Event-ID",
      access: 'token',
      cors: true,
      query: streamOptionsSchema,
      responses: { 200: { description: 'The stream', type: 'text/event-stream' } },
      async handle({ c, query, visit }) {
        if (c.req.method === 'HEAD') return c.body(null, 200, { 'Content-Type': 'text/event-stream' });
        const response = c.env?.outgoing;
        if (!response) throw new Error('The stream needs @hono/node-server, and a mount by app.route().');
        const locale = query.locale ?? visit.settings.locale ?? query.browserLocale;
        // A store that is full can still be read, so the stream opens without it.
        await noteBrowser(conversations, visit, { locale, timeZone: query.browserTimeZone }).catch(() => {});
        shutdown.refuseIfBegun();
        if (!response.destroyed) streams.open(visit, response, query, c.req.header('Last-Event-ID'));
        return c.body(null);
      },
    }),
  ];
}
