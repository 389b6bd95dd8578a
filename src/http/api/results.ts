import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { answerSchema } from '../../cards/answer.ts';
import { toolResponseSchema } from '../../cards/read.ts';
import { identifier, optional } from '../../config/conversation-settings.ts';
import type { Limits } from '../../config/limits.ts';
import { awaitedAnswer } from '../../conversation/answer-feed.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import { CutCallTaken, findCutCall, rememberCutCall, takeCutCall } from '../../conversation/cut-requests.ts';
import { claimAnswer, dropHold, type Hold } from '../../conversation/holds.ts';
import type { PostedResult, Result, Results } from '../../conversation/results.ts';
import { parseJson } from '../../fields/json.ts';
import { issueSchema, parseOrRefuse } from '../../lib/problem.ts';
import { TOOL_FORMATS, unwrappers } from '../../tool-formats/index.ts';
import { postedToolMessage } from '../../tool-formats/langchain.ts';
import { failureOf, type Unwrapped } from '../../tool-formats/tool-output.ts';
import { readText } from '../core/body.ts';
import { defineRoute, param, type Route } from '../core/route.ts';
import { type HeldRequests, WaitCut, waitSchema } from './held-requests.ts';

const namesSchema = z.object({ call: optional(identifier), tool: optional(identifier) });

interface Dependencies {
  conversations: Conversations;
  results: Results;
  held: HeldRequests;
  limits: Limits;
}

export function resultRoutes({ conversations, results, held, limits }: Dependencies): Route[] {
  /** Posts a result that names no call, under the call of the cut request that it repeats, if there is one. */
  async function postOrResume(id: string, result: Result, hold: Hold | undefined): Promise<PostedResult> {
    const fingerprint = fingerprintOf(result);
    const call = await findCutCall(conversations, id, fingerprint);
    if (call === undefined) return results.post(id, result, { hold });
    return results
      .post(id, { ...result, call }, { hold, inSameCommit: (draft) => takeCutCall(draft, fingerprint, call) })
      .catch((error: unknown) =>
        error instanceof CutCallTaken ? postOrResume(id, result, hold) : Promise.reject(error),
      );
  }

  return [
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
        format: optional(z.enum(TOOL_FORMATS)).describe("The body is this vendor's tool result."),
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
      async handle({ c, query }) {
        using request = held.admit(c, query.wait);
        const text = await readText(c, limits);
        const unwrapped = query.format
          ? (query.status !== 'pending' || text.trim()) && unwrappers[query.format](parseJson(text, limits))
          : postedToolMessage(text);
        const result = unwrapped ? applyQuery(unwrapped, query) : { ...query, text };
        const id = param(c, 'id');
        const hold = request.waitMs > 0 ? { request: randomUUID(), waitMs: request.waitMs } : undefined;
        const isUnnamedWait = query.wait !== undefined && result.call === undefined;
        const { call, warnings, takesAnswer, epoch } = await (isUnnamedWait
          ? postOrResume(id, result, hold)
          : results.post(id, result, { hold }));
        const unanswered = query.wait === undefined ? undefined : null;
        if (!takesAnswer) return c.json({ call, warnings, answer: unanswered });
        const ref = { id, epoch };
        const answer = await request
          .until(() => awaitedAnswer(conversations, ref, call))
          .catch(async (error: unknown) => {
            // The hold stays whole, so that an answer given during the restart is kept for the retry.
            if (error instanceof WaitCut && isUnnamedWait)
              await rememberCutCall(conversations, ref, fingerprintOf(result), { call, waitMs: request.waitMs });
            throw error;
          });
        // If either write fails, the agent only gets the answer late or twice, so the reply is sent all the same.
        if (c.req.raw.signal.aborted) await (hold && dropHold(conversations, ref, call, hold.request).catch(() => {}));
        else if (answer) await claimAnswer(conversations, ref, call).catch(() => {});
        return c.json({ call, warnings, answer: answer ?? unanswered });
      },
    }),
  ];
}

function fingerprintOf({ tool, turn, text }: Result): string {
  return hash('sha256', JSON.stringify([tool, turn, text]));
}

/** What the query says wins over the wrapper, but cannot make a failure a success. */
function applyQuery(wrapped: Unwrapped, query: Result): Result {
  const names = parseOrRefuse(namesSchema, { call: query.call ?? wrapped.call, tool: query.tool ?? wrapped.tool });
  const result = { ...wrapped, ...names, turn: query.turn };
  if (wrapped.status !== 'success' || !query.status) return result;
  if (query.status !== 'error') return { ...result, status: query.status };
  const said: unknown = JSON.parse(wrapped.text);
  return { ...result, ...failureOf(typeof said === 'string' ? said : wrapped.text) };
}
