import { z } from 'zod';
import { identifier } from '../../config/conversation-settings.ts';
import { messageSchema, postMessage } from '../../conversation/messages.ts';
import { finishTurn } from '../../conversation/turns.ts';
import { parseOrRefuse } from '../../lib/problem.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';

export const turnRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/conversations/:id/turns/:turn/finish',
    summary: 'End a turn',
    access: 'key',
    responses: { 200: { description: 'It has ended', schema: z.object({ turn: z.string() }) } },
    async handle({ c, services }) {
      const turn = parseOrRefuse(identifier, param(c, 'turn'));
      await finishTurn(services, param(c, 'id'), turn);
      return c.json({ turn });
    },
  }),

  defineRoute({
    method: 'post',
    path: '/v1/conversations/:id/messages',
    summary: 'Add a line of transcript',
    access: 'key',
    body: { description: "An assistant's text is Markdown", schema: messageSchema },
    responses: { 200: { description: 'Stored', schema: z.object({ id: z.string() }) } },
    async handle({ c, services }) {
      const message = await readJson(c, services.limits, messageSchema);
      return c.json({ id: await postMessage(services, param(c, 'id'), message) });
    },
  }),
];
