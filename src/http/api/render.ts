import type { Logger } from 'pino';
import { toolResponseSchema } from '../../cards/read.ts';
import type { Layouts } from '../../cards/registry.ts';
import type { Limits } from '../../config/limits.ts';
import { runInSlices } from '../../lib/steps.ts';
import { renderInSteps, renderOptions } from '../../render/render.ts';
import { readText } from '../core/body.ts';
import { defineRoute, type Route } from '../core/route.ts';

interface Dependencies {
  layouts: Layouts;
  limits: Limits;
  log: Logger;
}

export function renderRoutes({ layouts, limits, log }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/render',
      summary: "Draw a tool's response as an HTML fragment, storing nothing",
      access: 'key',
      query: renderOptions,
      body: { description: "The tool's response, untouched", schema: toolResponseSchema },
      responses: {
        200: { description: 'The card, styled by /static/cards.css; empty if there is none', type: 'text/html' },
      },
      async handle({ c, query }) {
        const { html } = await runInSlices(renderInSteps({ layouts, limits, log }, await readText(c, limits), query));
        return c.html(html);
      },
    }),
  ];
}
