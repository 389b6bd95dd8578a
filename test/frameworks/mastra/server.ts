import { serve } from '@hono/node-server';
import { app } from './route.ts';

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send({ port }));
