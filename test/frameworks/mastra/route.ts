import { MastraAgent } from '@ag-ui/mastra';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { mastra } from './agent.ts';

export const app = new Hono().post('/agent', async (c) => {
  const input = await c.req.json();
  const agent = new MastraAgent({ agent: mastra.getAgent('shop'), resourceId: input.threadId });
  return streamSSE(c, async (stream) => {
    const writes = [];
    await agent.run(input).forEach((event) => {
      writes.push(stream.writeSSE({ data: JSON.stringify(event) }));
    });
    await Promise.all(writes);
  });
});
