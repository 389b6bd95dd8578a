import { z } from 'zod';
import { defineRoute } from '../core/route.ts';

const ok = { description: 'It is', schema: z.object({ status: z.literal('ok') }) };

export const healthRoutes = [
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
    async handle({ c, services }) {
      await services.store.ping();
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
    async handle({ c, services }) {
      const { registry } = services.metrics;
      return c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType });
    },
  }),
];
