import { z } from 'zod';
import type { Agents } from '../../config/agents.ts';
import { headersSchema } from '../../config/agents.ts';
import { conversationSettings, identifier, optional } from '../../config/conversation-settings.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { unknownConversation } from '../../conversation/conversations.ts';
import { DEFAULT_LIST_LIMIT, MAX_LIST_LIMIT } from '../../conversation/list.ts';
import { startConversation } from '../../conversation/start.ts';
import { Problem } from '../../lib/problem.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { isoTime, transcriptRoute } from './transcripts.ts';

const request = z.strictObject({
  id: optional(identifier),
  ...conversationSettings.shape,
  headers: optional(headersSchema),
});
const started = z.object({ id: z.string(), token: z.string() });

const LIMIT = `must be a whole number from 1 to ${MAX_LIST_LIMIT}`;
const listQuery = z.object({
  agent: optional(z.string()).describe('Only those of this agent.'),
  after: z.string().optional().describe('The `next` of an earlier reply.'),
  limit: optional(z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(MAX_LIST_LIMIT, LIMIT)).describe(
    `Defaults to ${DEFAULT_LIST_LIMIT}.`,
  ),
});
const listed = z.object({
  conversations: z.array(
    z.object({ id: z.string(), agent: z.string().nullable(), startedAt: z.string(), writtenAt: z.string() }),
  ),
  next: z.string().nullable(),
  incomplete: z
    .literal(true)
    .optional()
    .describe('Conversations that an earlier version stored may be missing for now.'),
});

interface Dependencies {
  conversations: Conversations;
  agents: Agents;
  limits: Limits;
}

export function conversationRoutes({ conversations, agents, limits }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/conversations',
      summary: 'Start a conversation, or get another token for a known one',
      access: 'key',
      body: { description: 'Its id and settings', schema: request, optional: true },
      responses: {
        200: { description: 'Another token', schema: started },
        201: { description: 'A new conversation', schema: started },
      },
      async handle({ c }) {
        const options = await readJson(c, limits, request);
        if (options.agent !== undefined && !agents.has(options.agent)) {
          throw new Problem(404, 'No agent has this name.', [{ path: 'agent', message: 'is not in CUECARD_CONFIG' }]);
        }
        const { id, token, created } = await startConversation(conversations, options);
        return c.json({ id, token }, created ? 201 : 200);
      },
    }),

    defineRoute({
      method: 'get',
      path: '/v1/conversations',
      summary: 'The conversations, newest first',
      access: 'key',
      query: listQuery,
      responses: { 200: { description: 'A page', schema: listed } },
      async handle({ c, query }) {
        const page = await conversations.list(query);
        return c.json({
          conversations: page.conversations.map((each) => ({
            ...each,
            startedAt: isoTime(each.startedAt),
            writtenAt: isoTime(each.writtenAt),
          })),
          next: page.next,
          incomplete: page.incomplete || undefined,
        });
      },
    }),

    transcriptRoute(conversations),

    defineRoute({
      method: 'delete',
      path: '/v1/conversations/:id',
      summary: 'Erase a conversation, end its streams and void its tokens',
      access: 'key',
      responses: { 204: { description: 'Erased' } },
      async handle({ c }) {
        if (!(await conversations.erase(param(c, 'id')))) throw unknownConversation();
        return c.body(null, 204);
      },
    }),
  ];
}
