import { z } from 'zod';
import { identifier } from '../../config/conversation-settings.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { messageSchema, postMessage } from '../../conversation/messages.ts';
import { finishTurn, keysOfTurn } from '../../conversation/turns.ts';
import { parseOrRefuse } from '../../lib/problem.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param, type Route } from '../core/route.ts';

interface Dependencies {
  conversations: Conversations;
  limits: Limits;
}

export function turnRoutes({ conversations, limits }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/conversations/:id/turns/:turn/finish',
      summary: 'End a turn',
      access: 'key',
      responses: { 200: { description: 'It has ended', schema: z.object({ turn: z.string() }) } },
      async handle({ c }) {
        const turn = parseOrRefuse(identifier, param(c, 'turn'));
        await conversations.change(param(c, 'id'), keysOfTurn(turn), (draft) => finishTurn(draft, turn));
        return c.json({ turn });
      },
    }),

    defineRoute({
      method: 'post',
      path: '/v1/conversations/:id/messages',
      summary: 'Add a line of transcript, or replace a partial one',
      access: 'key',
      body: { description: "An assistant's text is Markdown", schema: messageSchema },
      responses: { 200: { description: 'Stored', schema: z.object({ id: z.string() }) } },
      async handle({ c }) {
        const message = await readJson(c, limits, messageSchema);
        return c.json({ id: await postMessage(conversations, param(c, 'id'), message) });
      },
    }),
  ];
}
