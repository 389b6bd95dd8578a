import { LangGraphAgent } from '@ag-ui/langgraph';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';

export const app = new Hono().post('/agent', async (c) => {
  const input = await c.req.json();
  const agent = new LangGraphAgent({ deploymentUrl: process.env.LANGGRAPH_URL, graphId: 'shop' });
  return streamSSE(c, async (stream) => {
    const writes = [];
    await agent.run(input).forEach((event) => {
      writes.push(stream.writeSSE({ data: JSON.stringify(event) }));
    });
    await Promise.all(writes);
  });
});
