import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { namesOf, protocols } from '../../agents/protocols/index.ts';
import { drawPushedReply } from '../../agents/pushed-reply.ts';
import { identifier, optional } from '../../config/conversation-settings.ts';
import { issueSchema, Problem } from '../../lib/problem.ts';
import { streamBody } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';

export const pushedStreamRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/conversations/:id/streams/:protocol',
    summary: 'Draw an ai-sdk or ag-ui event stream as it arrives, as one turn',
    access: 'key',
    query: z.object({ turn: optional(identifier).describe('With it, sending the stream again is safe.') }),
    body: { description: "The agent's stream, untouched", type: 'text/event-stream' },
    responses: {
      200: {
        description: 'All of it is stored',
        schema: z.object({ turn: z.string(), warnings: z.array(issueSchema) }),
      },
    },
    async handle({ c, services, query: { turn = randomUUID() } }) {
      const name = namesOf(protocols).find((each) => each === param(c, 'protocol'));
      if (!name) throw new Problem(404, `The protocol must be ${namesOf(protocols).join(' or ')}.`);
      const body = streamBody(c, services.limits, 'turnTimeoutMs');
      const warnings = await drawPushedReply(services, {
        conversation: param(c, 'id'),
        turn,
        protocol: protocols[name],
        body,
      });
      return c.json({ turn, warnings });
    },
  }),
];
