import { z } from 'zod';
import { headersSchema } from '../../config/agents.ts';
import { conversationSettings, identifier, optional } from '../../config/conversation-settings.ts';
import { unknownConversation } from '../../conversation/conversations.ts';
import { startConversation } from '../../conversation/start.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';

const request = z.strictObject({
  id: optional(identifier),
  ...conversationSettings.shape,
  headers: optional(headersSchema),
});
const started = z.object({ id: z.string(), token: z.string() });

export const conversationRoutes = [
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
    async handle({ c, services }) {
      const { id, token, created } = await startConversation(services, await readJson(c, services.limits, request));
      return c.json({ id, token }, created ? 201 : 200);
    },
  }),

  defineRoute({
    method: 'delete',
    path: '/v1/conversations/:id',
    summary: 'Erase a conversation, end its streams and void its tokens',
    access: 'key',
    responses: { 204: { description: 'Erased' } },
    async handle({ c, services }) {
      if (!(await services.store.erase(param(c, 'id')))) throw unknownConversation();
      return c.body(null, 204);
    },
  }),
];
