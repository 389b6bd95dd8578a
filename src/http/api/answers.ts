import { z } from 'zod';
import { answerSchema, replySchema } from '../../cards/answer.ts';
import { answersAfter } from '../../conversation/answer-feed.ts';
import { answerCall } from '../../conversation/answers.ts';
import { readJson } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';
import { Wait, waitSchema } from './held-requests.ts';

export const answerRoutes = [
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
    async handle({ c, services, query }) {
      using wait = new Wait(c, services, query.wait);
      let page: Awaited<ReturnType<typeof answersAfter>> | undefined;
      await wait.until(async () => {
        page = await answersAfter(services, param(c, 'id'), query.after);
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
    body: { description: 'What the visitor said', schema: replySchema },
    responses: { 200: { description: 'Stored', schema: z.object({ answer: answerSchema }) } },
    async handle({ c, services }) {
      const reply = await readJson(c, services.limits, replySchema);
      return c.json({ answer: await answerCall(services, param(c, 'id'), { call: param(c, 'call'), reply }) });
    },
  }),
];
