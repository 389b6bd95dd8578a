import { toolResponseSchema } from '../../cards/read.ts';
import { renderOptions, renderWith } from '../../cards/render.ts';
import { readText } from '../core/body.ts';
import { defineRoute } from '../core/route.ts';

export const renderRoutes = [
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
    async handle({ c, services, query }) {
      return c.html(renderWith(services, await readText(c, services.limits), query).html);
    },
  }),
];
