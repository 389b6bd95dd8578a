import { defineRoute } from '../core/route.ts';
import { wishesSchema } from '../sse/preferences.ts';
import { Stream } from '../sse/stream.ts';

export const streamRoutes = [
  defineRoute({
    method: 'get',
    path: '/v1/widget/stream',
    summary: "A conversation's cards, as server-sent events; resumes by Last-Event-ID",
    access: 'token',
    cors: true,
    query: wishesSchema,
    responses: { 200: { description: 'The stream', type: 'text/event-stream' } },
    handle({ c, services, query, visit }) {
      if (c.req.method === 'HEAD') return c.body(null, 200, { 'Content-Type': 'text/event-stream' });
      const response = c.env?.outgoing;
      if (!response) throw new Error('The stream needs @hono/node-server, and a mount by app.route().');
      services.shutdown.refuseIfBegun();
      if (!response.destroyed) new Stream(services, visit, response, query, c.req.header('Last-Event-ID'));
      return c.body(null);
    },
  }),
];
