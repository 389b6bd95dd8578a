import { z } from 'zod';
import type { Store } from '../../store/store.ts';
import type { Metrics } from '../../telemetry/metrics.ts';
import { defineRoute, type Route } from '../core/route.ts';

const ok = { description: 'It is', schema: z.object({ status: z.literal('ok') }) };

interface Dependencies {
  store: Store;
  metrics: Metrics;
}

export function healthRoutes({ store, metrics }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/healthz',
      summary: 'Whether the process is alive',
      access: 'public',
      routine: true,
      responses: { 200: ok },
      handle: ({ c }) => c.json({ status: 'ok' }),
    }),

    defineRoute({
      method: 'get',
      path: '/readyz',
      summary: 'Whether this replica can take requests',
      access: 'public',
      routine: true,
      responses: { 200: ok },
      async handle({ c }) {
        await store.ping();
        return c.json({ status: 'ok' });
      },
    }),

    defineRoute({
      method: 'get',
      path: '/metrics',
      summary: "This replica's metrics, for Prometheus",
      access: 'key',
      routine: true,
      responses: { 200: { description: 'The text format', type: 'text/plain' } },
      async handle({ c }) {
        const { registry } = metrics;
        return c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
      },
    }),
  ];
}
