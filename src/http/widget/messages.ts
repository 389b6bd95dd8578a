import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { z } from 'zod';
import { identifier, optional } from '../../config/conversation-settings.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import type { Visit } from '../../conversation/tokens.ts';
import { retryTurn, sendMessage, stopTurn } from '../../conversation/visitor.ts';
import { ofText } from '../../lib/text-length.ts';
import { readJson } from '../core/body.ts';
import type { RateLimit } from '../core/rate-limit.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { preferencesSchema, viewerFor } from '../sse/preferences.ts';

const message = z.object({
  text: z.string('must be text').trim().min(1, ofText('must not be empty')),
  id: optional(identifier).describe('With it, sending again is safe.'),
});
const done = { description: 'Done', schema: z.object({ turn: z.string() }) };

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  turnRate: RateLimit;
  limits: Limits;
  log: Logger;
}

export function messageRoutes({ conversations, cards, turnRate, limits, log }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/widget/messages',
      summary: "Send the visitor's text to the agent's endpoint",
      access: 'token',
      cors: true,
      query: preferencesSchema,
      body: { description: 'What the visitor typed or said', schema: message },
      responses: { 202: { description: 'Stored, and queued for the agent', schema: z.object({ id: z.string() }) } },
      async handle({ c, query, client, visit }) {
        const { id = randomUUID(), text } = await readJson(c, limits, message, 'maxInputBytes');
        const viewer = viewerFor(log, visit.settings, query, 0);
        await admitTurn(turnRate, visit, client);
        await sendMessage(conversations, cards, visit, { id, text, viewer, sender: query.sender });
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
      async handle({ c, visit }) {
        await stopTurn(conversations, visit, param(c, 'turn'));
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
      async handle({ c, client, visit }) {
        await admitTurn(turnRate, visit, client);
        await retryTurn(conversations, visit, param(c, 'turn'));
        return c.json({ turn: param(c, 'turn') });
      },
    }),
  ];
}

/** Counts a request that would put the agent to work, or refuses it. */
export async function admitTurn(turnRate: RateLimit, { agent, settings }: Visit, client?: string): Promise<void> {
  if (agent?.endpoint) await turnRate.consume(settings.agent ?? '', client);
}
