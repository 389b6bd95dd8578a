import type { Logger } from 'pino';
import { z } from 'zod';
import { answerInputOfForm, answerInputSchema, answerSchema } from '../../cards/answer.ts';
import { viewSchema } from '../../cards/controls.ts';
import { drawCard, drawReceipt } from '../../cards/draw.ts';
import type { Limits } from '../../config/limits.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import { answerCall } from '../../conversation/answers.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import type { StoredCards } from '../../conversation/stored-cards.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText } from '../../lib/json.ts';
import { Problem, parseOrRefuse } from '../../lib/problem.ts';
import { readBytes } from '../core/body.ts';
import { parseForm } from '../core/posted-form.ts';
import { problemResponse } from '../core/problem-response.ts';
import type { RateLimit } from '../core/rate-limit.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { preferencesSchema, viewerFor } from '../sse/preferences.ts';
import { admitTurn } from './messages.ts';

interface Dependencies {
  conversations: Conversations;
  cards: StoredCards;
  turnRate: RateLimit;
  limits: Limits;
  log: Logger;
}

export function widgetAnswerRoutes({ conversations, cards, turnRate, limits, log }: Dependencies): Route[] {
  return [
    defineRoute({
      method: 'post',
      path: '/v1/widget/cards/:call/answer',
      summary:
        "A visitor's answer to a card. A refusal's `html` is the card with its errors, or with the answer that won",
      access: 'token',
      cors: true,
      query: preferencesSchema.extend(viewSchema.shape),
      body: { description: "This JSON, or the card's form", schema: answerInputSchema },
      responses: { 200: { description: 'Stored', schema: z.object({ answer: answerSchema, html: z.string() }) } },
      async handle({ c, query, client, visit }) {
        const bytes = await readBytes(c, limits, 'maxInputBytes');
        const { call, card } = await cards.find(visit, param(c, 'call'));
        const viewer = viewerFor(log, visit.settings, query, call.entry.place, call);
        const isJson = new TextDecoder().decode(bytes).trimStart().startsWith('{');
        const input = isJson
          ? parseOrRefuse(answerInputSchema, parseJson(decodeText(bytes), limits))
          : answerInputOfForm(card, await parseForm(bytes, c.req.header('Content-Type')));
        // An answer for a webhook is not rate-limited, or other visitors' messages could keep it from being delivered.
        if (visit.agent?.endpoint?.protocol !== 'webhook') await admitTurn(turnRate, visit, client);
        try {
          const answer = await answerCall(conversations, cards, visit, {
            call: call.id,
            input,
            visitor: { viewer, sender: query.sender },
          });
          return c.json({ answer, html: drawReceipt(card, viewer, answer, { focus: true }) });
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          const rejected = error.status === 422 && { value: input.value, errors: error.errors };
          if (rejected)
            return problemResponse(c, error, {
              html: drawCard(card, { ...viewer, view: viewSchema.parse(query), rejected }),
            });
          const winner = error.status === 409 && (await answerTo(conversations, visit, call.id));
          return problemResponse(c, error, winner ? { html: drawReceipt(card, viewer, winner, { focus: true }) } : {});
        }
      },
    }),
  ];
}
