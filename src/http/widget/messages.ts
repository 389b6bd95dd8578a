import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { identifier, optional } from '../../config/conversation-settings.ts';
import { admitTurn, retryTurn, sendMessage, stopTurn } from '../../conversation/visitor.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';
import { preferencesSchema, viewerFor } from '../sse/preferences.ts';

const message = z.object({
  text: z.string('must be text').trim().min(1, 'must not be empty'),
  id: optional(identifier).describe('With it, sending again is safe.'),
});
const done = { description: 'Done', schema: z.object({ turn: z.string() }) };

export const visitorRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/widget/messages',
    summary: "Send the visitor's text to the agent's endpoint",
    access: 'token',
    cors: true,
    query: preferencesSchema,
    body: { description: 'What the visitor typed or said', schema: message },
    responses: { 202: { description: 'Stored, and queued for the agent', schema: z.object({ id: z.string() }) } },
    async handle({ c, services, query, client, visit }) {
      const { id = randomUUID(), text } = await readJson(c, services.limits, message, 'maxInputBytes');
      const viewer = viewerFor(services, visit.settings, query, 0);
      await admitTurn(services, visit, client);
      await sendMessage(services, visit, { id, text, viewer, sender: query.sender });
      return c.json({ id }, 202);
    },
  }),

  defineRoute({
    method: 'post',
    path: '/v1/widget/turns/:turn/stop',
    summary: 'Stop a turn that the visitor began',
    access: 'token',
    cors: true,
    responses: { 200: done },
    async handle({ c, services, visit }) {
      await stopTurn(services, visit, param(c, 'turn'));
      return c.json({ turn: param(c, 'turn') });
    },
  }),

  defineRoute({
    method: 'post',
    path: '/v1/widget/turns/:turn/retry',
    summary: "Send a failed turn's input again",
    access: 'token',
    cors: true,
    responses: { 200: done },
    async handle({ c, services, client, visit }) {
      await admitTurn(services, visit, client);
      await retryTurn(services, visit, param(c, 'turn'));
      return c.json({ turn: param(c, 'turn') });
    },
  }),
];
