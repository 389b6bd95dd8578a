import { z } from 'zod';
import { answerSchema, replyOfForm, replySchema } from '../../cards/answer.ts';
import { viewSchema } from '../../cards/controls.ts';
import { drawCard, drawReceipt } from '../../cards/draw.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import { answerCall } from '../../conversation/answers.ts';
import { agentOf } from '../../conversation/settings.ts';
import { findCard } from '../../conversation/stored-cards.ts';
import { admitTurn } from '../../conversation/visitor.ts';
import { parseJson } from '../../fields/json.ts';
import { Problem, parseOrRefuse } from '../../lib/problem.ts';
import { readText } from '../core/body.ts';
import { problemResponse } from '../core/problem-response.ts';
import { defineRoute, param } from '../core/route.ts';
import { preferencesSchema, viewerFor } from '../sse/preferences.ts';

export const widgetAnswerRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/widget/cards/:call/answer',
    summary:
      "A visitor's answer to a card. A refusal's `html` is the card with its errors, or with the answer that won",
    access: 'token',
    cors: true,
    query: preferencesSchema.extend(viewSchema.shape),
    body: { description: "This JSON, or the card's form", schema: replySchema },
    responses: { 200: { description: 'Stored', schema: z.object({ answer: answerSchema, html: z.string() }) } },
    async handle({ c, services, query, client, visit }) {
      const text = await readText(c, services.limits, 'maxInputBytes');
      const { call, card } = await findCard(services, visit, param(c, 'call'));
      const viewer = viewerFor(services, visit.settings, query, call.entry.place, call.id);
      const isJson = text.trimStart().startsWith('{');
      const reply = isJson
        ? parseOrRefuse(replySchema, parseJson(text, services.limits))
        : replyOfForm(card, new URLSearchParams(text));
      // A webhook is how an answer is delivered, so other visitors' chatter must not hold it back.
      if (agentOf(services, visit.state)?.endpoint?.protocol !== 'webhook') await admitTurn(services, visit, client);
      try {
        const answer = await answerCall(services, visit.id, {
          call: call.id,
          reply,
          visitor: { viewer, sender: query.sender },
        });
        return c.json({ answer, html: drawReceipt(card, viewer, answer, true) });
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        const rejected = error.status === 422 && { value: reply.value, errors: error.errors };
        if (rejected)
          return problemResponse(c, error, {
            html: drawCard(card, { ...viewer, view: viewSchema.parse(query), rejected }),
          });
        const winner = error.status === 409 && (await answerTo(services, visit.id, call.id));
        return problemResponse(c, error, winner ? { html: drawReceipt(card, viewer, winner, true) } : {});
      }
    },
  }),
];
