import { z } from 'zod';
import { answerSchema } from '../../cards/answer.ts';
import type { Conversations } from '../../conversation/conversations.ts';
import type { WebhookRecord } from '../../conversation/records.ts';
import { NO_CARD, readTranscript, type TranscriptEntry } from '../../conversation/transcript.ts';
import { parseLossless } from '../../lib/json.ts';
import { defineRoute, param, type Route } from '../core/route.ts';

const time = z.string().describe('ISO 8601');
const webhook = z
  .object({
    count: z.number(),
    tries: z.array(
      z.object({
        id: z.string(),
        at: time,
        durationMs: z.number(),
        status: z.number().optional(),
        cause: z.string().optional(),
        outcome: z.enum(['delivered', 'retried', 'abandoned', 'stopped']),
      }),
    ),
  })
  .optional();

const entrySchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('message'),
    at: time,
    id: z.string(),
    role: z.enum(['user', 'assistant']),
    text: z.string(),
    turn: z.string().optional(),
    partial: z.literal(true).optional(),
    attachments: z.unknown().optional(),
    webhook,
  }),
  z.object({
    type: z.literal('call'),
    at: time,
    endedAt: time.optional(),
    call: z.string(),
    tool: z.string(),
    turn: z.string().optional(),
    status: z.enum(['pending', 'partial', 'success', 'error']),
    input: z.unknown().optional(),
    inputOmitted: z.literal(true).optional(),
    output: z.unknown().optional(),
    error: z.string().optional(),
    warnings: z.array(z.object({ path: z.string(), message: z.string() })),
    moreWarnings: z.number().optional(),
    noCard: z.enum(NO_CARD).optional(),
  }),
  z.object({
    type: z.literal('answer'),
    at: time,
    answer: answerSchema,
    status: z.enum(['busy', 'done', 'failed', 'unknown']).optional().describe('For a press: how it stands now.'),
    webhook,
  }),
]);

export function transcriptRoute(conversations: Conversations): Route {
  const page = z.object({ entries: z.array(entrySchema), next: z.string().nullable() });
  return defineRoute({
    method: 'get',
    path: '/v1/conversations/:id/transcript',
    summary: "A conversation's messages, calls and answers, in order",
    access: 'key',
    query: z.object({ after: z.string().optional().describe('The `next` of an earlier reply.') }),
    responses: { 200: { description: 'A page', schema: page } },
    async handle({ c, query }) {
      const { entries, next } = await readTranscript(conversations, param(c, 'id'), query.after);
      return c.json({ entries: entries.map(toJson), next });
    },
  });
}

export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}

function toJson(entry: TranscriptEntry): z.output<typeof entrySchema> {
  const at = isoTime(entry.at);
  if (entry.type === 'answer')
    return { type: 'answer', at, answer: entry.answer, status: entry.status, webhook: triesOf(entry.webhook) };
  if (entry.type === 'message') {
    const { type, id, role, text, turn, partial, attachments } = entry;
    return {
      type,
      at,
      id,
      role,
      text,
      turn,
      partial: partial || undefined,
      attachments,
      webhook: triesOf(entry.webhook),
    };
  }
  const { type, endedAt, call, tool, turn, status, inputJson, outputJson, error, warnings, noCard } = entry;
  return {
    type,
    at,
    endedAt: endedAt === undefined ? undefined : isoTime(endedAt),
    call,
    tool,
    turn,
    status,
    input: inputJson && parseLossless(inputJson),
    inputOmitted: entry.inputOmitted || undefined,
    output: outputJson && parseLossless(outputJson),
    error,
    warnings,
    moreWarnings: entry.moreWarnings || undefined,
    noCard,
  };
}

function triesOf(record: WebhookRecord | undefined): z.output<typeof webhook> {
  return record && { count: record.count, tries: record.tries.map((made) => ({ ...made, at: isoTime(made.at) })) };
}
