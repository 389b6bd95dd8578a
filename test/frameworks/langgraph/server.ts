import { join } from 'node:path';
import { LangGraphAgent } from '@ag-ui/langgraph';
import { serve } from '@hono/node-server';
import { startServer } from '@langchain/langgraph-api/server';
import { app } from './route.ts';

// The server would work out the graph's schema with the TypeScript compiler, for 20 seconds on each request.
LangGraphAgent.prototype.getSchemaKeys = async () => ({ input: null, output: null, context: [], config: [] });

const graphs = { shop: `${join(import.meta.dirname, 'graph.ts')}:graph` };
const { host } = await startServer({ port: 0, host: '127.0.0.1', nWorkers: 1, cwd: process.cwd(), graphs });
process.env.LANGGRAPH_URL = `http://${host}`;
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send({ port }));
