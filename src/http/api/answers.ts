import { z } from 'zod';
import { answerInputSchema, answerSchema } from '../../cards/answer.ts';
import type { Limits } from '../../config/limits.ts';
import { type AnswerPage, answersAfter } from '../../conversation/answer-feed.ts';
import { answerCall } from '../../conversation/answers.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { type HeldRequests, waitSchema } from './held-requests.ts';

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  held: HeldRequests;
  limits: Limits;
}

export function answerRoutes({ conversations, cards, held, limits }: Dependencies): Route[] {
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
      summary: 'Close a card that the visitor answered by voice; the call may be "latest"',
      access: 'key',
      body: { description: 'What the visitor said', schema: answerInputSchema },
      responses: { 200: { description: 'Stored', schema: z.object({ answer: answerSchema }) } },
      async handle({ c }) {
        const input = await readJson(c, limits, answerInputSchema);
        return c.json({
          answer: await answerCall(conversations, cards, param(c, 'id'), { call: param(c, 'call'), input }),
        });
      },
    }),
  ];
}
