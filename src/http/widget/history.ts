import { defineRoute, type Route } from '../core/route.ts';
import { olderOptionsSchema } from '../sse/preferences.ts';
import type { Streams } from '../sse/streams.ts';

export function historyRoutes({ streams }: { streams: Streams }): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/v1/widget/history',
      summary: 'A batch of the older entries that a stream left out',
      access: 'token',
      cors: true,
      query: olderOptionsSchema,
      responses: { 200: { description: 'Their events, and then `older`', type: 'text/event-stream' } },
      async handle({ c, query, visit }) {
        const headers = { 'Content-Type': 'text/event-stream; charset=utf-8', 'Cache-Control': 'no-store' };
        return c.body(await streams.older(visit, query), 200, headers);
      },
    }),
  ];
}
