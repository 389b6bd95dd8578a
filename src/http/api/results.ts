import { z } from 'zod';
import { namesOf, wrappers } from '../../agents/protocols/index.ts';
import { answerSchema } from '../../cards/answer.ts';
import { toolResponseSchema } from '../../cards/read.ts';
import { identifier, optional } from '../../config/conversation-settings.ts';
import { answerTo } from '../../conversation/answer-feed.ts';
import { postResult, type Result } from '../../conversation/results.ts';
import { parseJson } from '../../fields/json.ts';
import { issueSchema, parseOrRefuse } from '../../lib/problem.ts';
import { failureOf, type Unwrapped } from '../../tool-formats/tool-output.ts';
import { readText } from '../core/body.ts';
import { defineRoute, param } from '../core/route.ts';
import { Wait, waitSchema } from './held-requests.ts';

const namesSchema = z.object({ call: optional(identifier), tool: optional(identifier) });

export const resultRoutes = [
  defineRoute({
    method: 'post',
    path: '/v1/conversations/:id/results',
    summary: "Post a tool's response",
    access: 'key',
    query: z.object({
      tool: optional(identifier).describe("The tool's name. Defaults to the toolType."),
      call: optional(identifier).describe("The tool call's id. With it, posting again is safe."),
      turn: optional(identifier).describe('Groups results. Without it, the call is a turn of its own.'),
      status: optional(z.enum(['success', 'error', 'pending', 'partial'])),
      format: optional(z.enum(namesOf(wrappers))).describe("The body is this vendor's tool result."),
      wait: waitSchema.describe("Seconds to hold the request for the visitor's answer."),
    }),
    body: {
      description: "The tool's response, untouched; {error} for an error; nothing for pending",
      schema: toolResponseSchema,
      optional: true,
    },
    responses: {
      200: {
        description: 'Stored',
        schema: z.object({ call: z.string(), warnings: z.array(issueSchema), answer: answerSchema.nullish() }),
      },
    },
    async handle({ c, services, query }) {
      using wait = new Wait(c, services, query.wait);
      const text = await readText(c, services.limits);
      const result =
        query.format && (query.status !== 'pending' || text.trim())
          ? unwrap(wrappers[query.format](parseJson(text, services.limits)), query)
          : { ...query, text };
      const { call, warnings, takesAnswer } = await postResult(services, param(c, 'id'), result, { waitMs: wait.ms });
      if (query.wait === undefined && !takesAnswer) return c.json({ call, warnings });
      const answer = takesAnswer ? await wait.until(() => answerTo(services, param(c, 'id'), call)) : undefined;
      return c.json({ call, warnings, answer: query.wait === undefined ? answer : (answer ?? null) });
    },
  }),
];

/** What the query says wins over the wrapper, but cannot make a failure a success. */
function unwrap(wrapped: Unwrapped, query: Result): Result {
  const names = parseOrRefuse(namesSchema, { call: query.call ?? wrapped.call, tool: query.tool ?? wrapped.tool });
  const result = { ...wrapped, ...names, turn: query.turn };
  if (wrapped.status !== 'success' || !query.status) return result;
  if (query.status !== 'error') return { ...result, status: query.status };
  const said: unknown = JSON.parse(wrapped.text);
  return { ...result, ...failureOf(typeof said === 'string' ? said : wrapped.text) };
}
