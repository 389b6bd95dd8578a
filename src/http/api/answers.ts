import { z } from 'zod';
import { answerSchema } from '../../cards/answer.ts';
import { NoSuchChoice, namesChoice } from '../../cards/choices.ts';
import type { Limits } from '../../config/limits.ts';
import { type AnswerPage, answersAfter } from '../../conversation/answer-feed.ts';
import { answerCall } from '../../conversation/answers.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { pick, pickInputSchema, pickReplySchema } from '../../conversation/picks.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { isAbsent } from '../../fields/reading.ts';
import type { Shutdown } from '../../lib/shutdown.ts';
import { readJson } from '../core/body.ts';
import { problemResponse } from '../core/problem-response.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { type HeldRequests, waitSchema } from './held-requests.ts';

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  held: HeldRequests;
  limits: Limits;
  shutdown: Shutdown;
}

export function answerRoutes({ conversations, cards, held, limits, shutdown }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'get',
      path: '/v1/conversations/:id/answers',
      summary: "The visitor's answers, oldest first",
      access: 'key',
      query: z.object({
        after: z.string().optional().describe('The `next` of an earlier reply.'),
        wait: waitSchema.describe('Seconds to wait for an answer, if there is none yet.'),
      }),
      responses: {
        200: { description: 'A page', schema: z.object({ answers: z.array(answerSchema), next: z.string() }) },
      },
      async handle({ c, query }) {
        using request = held.admit(c, query.wait);
        let page: AnswerPage | undefined;
        await request.until(async () => {
          page = await answersAfter(conversations, param(c, 'id'), query.after);
          return page.answers[0];
        });
        return c.json(page);
      },
    }),

    defineRoute({
      method: 'post',
      path: '/v1/conversations/:id/calls/:call/answer',
      summary: 'Close a card that the visitor answered by voice, or mark one of its items; the call may be "latest"',
      access: 'key',
      body: { description: 'What the visitor said', schema: pickInputSchema },
      responses: { 200: { description: 'Stored', schema: pickReplySchema } },
      async handle({ c }) {
        const input = await readJson(c, limits, pickInputSchema);
        const [id, call] = [param(c, 'id'), param(c, 'call')];
        const picks = namesChoice(input) && isAbsent(input.value) && input.action !== 'cancel';
        if (!picks && isAbsent(input.press))
          return c.json({ answer: await answerCall(conversations, cards, id, { call, input }) });
        const fingerprint = c.req.header('Idempotency-Key');
        const signals = [c.req.raw.signal, shutdown.signal];
        const wait = { timeoutMs: limits.gatewayTimeoutMs, pollMs: limits.heartbeatMs, signals };
        try {
          return c.json(await pick({ conversations, cards }, id, { call, input, fingerprint }, wait));
        } catch (error) {
          if (error instanceof NoSuchChoice) return problemResponse(c, error, { options: error.options });
          throw error;
        }
      },
    }),
  ];
}
