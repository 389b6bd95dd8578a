import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { protocols } from '../../agents/protocols/index.ts';
import { storePushedReply } from '../../agents/pushed-reply.ts';
import type { ReplyDependencies } from '../../agents/reply-writer.ts';
import { PROTOCOL_NAMES } from '../../config/agents.ts';
import { identifier, optional } from '../../config/conversation-settings.ts';
import { issueSchema, Problem } from '../../lib/problem.ts';
import { streamBody } from '../core/body.ts';
import { defineRoute, param, type Route } from '../core/route.ts';

export function pushedStreamRoutes(deps: ReplyDependencies): Route[] {
  return [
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
      async handle({ c, query: { turn = randomUUID() } }) {
        const name = PROTOCOL_NAMES.find((each) => each === param(c, 'protocol'));
        if (!name) throw new Problem(404, `The protocol must be ${PROTOCOL_NAMES.join(' or ')}.`);
        const body = streamBody(c, deps.limits, 'turnTimeoutMs');
        const warnings = await storePushedReply(deps, {
          id: param(c, 'id'),
          turn,
          protocol: protocols[name],
          body,
        });
        return c.json({ turn, warnings });
      },
    }),
  ];
}
