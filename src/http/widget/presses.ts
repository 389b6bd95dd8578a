import type { Logger } from 'pino';
import { z } from 'zod';
import { answerSchema } from '../../cards/answer.ts';
import { identifier } from '../../config/conversation-settings.ts';
import type { Limits } from '../../config/limits.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { updatePagePress } from '../../conversation/press-outcomes.ts';
import { ButtonUsed, keysOfPress, pressButton } from '../../conversation/presses.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { Problem } from '../../lib/problem.ts';
import type { Phrase } from '../../locales/language.ts';
import { translator } from '../../locales/translate.ts';
import { readJson } from '../core/body.ts';
import { problemResponse } from '../core/problem-response.ts';
import type { RateLimit } from '../core/rate-limit.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { localeFor, preferencesSchema, viewerFor } from '../sse/preferences.ts';
import { pressStateOf } from '../sse/press-view.ts';
import { admitTurn } from './messages.ts';

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  pressRate: RateLimit;
  turnRate: RateLimit;
  limits: Limits;
  log: Logger;
}

const pressSchema = z.object({
  id: identifier.describe('Chosen by the sender. Sending the same id again is the same press.'),
  button: z.string('must be text').max(50).describe("The button's data-button."),
  variant: z.int('must be a whole number').min(0).optional().describe('The index of the variant that is picked.'),
});

const pressedSchema = z.object({
  press: z.object({ id: z.string(), call: z.string(), button: z.string(), status: z.string() }),
  answer: answerSchema.optional().describe('For a press that goes to the agent.'),
  page: z
    .object({ name: z.string(), value: z.unknown(), variant: z.unknown().optional(), renewMs: z.number() })
    .optional()
    .describe('What this sender is to hand to onAction, and how often to say that it is still busy.'),
});

const progressSchema = z.object({
  status: z.enum(['busy', 'done', 'failed'], 'must be "busy", "done" or "failed"'),
  reply: z.unknown().optional(),
});

export function pressRoutes({ conversations, cards, pressRate, turnRate, limits, log }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/widget/cards/:call/press',
      summary: "Press a card's button. A refusal's `note` says why in the visitor's language",
      access: 'token',
      cors: true,
      query: preferencesSchema,
      body: { description: 'Which button it was', schema: pressSchema },
      responses: { 200: { description: 'Stored', schema: pressedSchema } },
      async handle({ c, query, client, visit }) {
        const sent = await readJson(c, limits, pressSchema, 'maxInputBytes');
        const viewer = viewerFor(log, visit.settings, query, 0);
        const press = { ...sent, call: param(c, 'call'), visitor: { viewer, sender: query.sender } };
        try {
          await pressRate.consume(visit.settings.agent ?? '', client);
          let admitted: Promise<void> | undefined;
          const pressed = await conversations.change(visit, keysOfPress(press), async (draft) => {
            const stored = await pressButton(draft, press, (call) => cards.recent(draft, call));
            const asksAgent = stored.record.kind === 'name' && visit.agent?.endpoint?.protocol !== 'webhook';
            // This rule runs again after a write conflict, and the rate limit must count the turn only once.
            if (asksAgent) admitted ??= admitTurn(turnRate, visit, client);
            await admitted;
            return stored;
          });
          const { kind, status, answer } = pressed.record;
          const { name, value, variant } = answer;
          const isOwnToRun = kind === 'page' && status === 'busy' && pressed.id === press.id;
          return c.json({
            press: pressStateOf(pressed, viewer.locale),
            answer: kind === 'name' ? answer : undefined,
            page: isOwnToRun ? { name, value, variant, renewMs: limits.turnLeaseMs / 5 } : undefined,
          });
        } catch (error) {
          if (!(error instanceof Problem) || error.status >= 500) throw error;
          return problemResponse(c, error, { note: translator(localeFor(visit.settings, query))(noteFor(error)) });
        }
      },
    }),

    defineRoute({
      method: 'post',
      path: '/v1/widget/presses/:press',
      summary: "Say how the page's onAction is getting on with a press",
      access: 'token',
      cors: true,
      body: { description: 'Its state, and what it resolved to', schema: progressSchema },
      responses: { 200: { description: 'Stored', schema: z.object({ id: z.string() }) } },
      async handle({ c, visit }) {
        const id = param(c, 'press');
        const { status, reply = null } = await readJson(c, limits, progressSchema, 'maxInputBytes');
        await updatePagePress(conversations, visit, id, status, reply);
        return c.json({ id });
      },
    }),
  ];
}

function noteFor(refusal: Problem): Phrase {
  if (refusal instanceof ButtonUsed) return 'pressUsed';
  if (refusal.status === 429) return 'pressTooMany';
  return refusal.status === 409 ? 'pressStale' : 'pressRefused';
}
