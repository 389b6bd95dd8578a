import { z } from 'zod';
import { type Limits, pastLimit } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText, isRecord } from '../../lib/json.ts';
import { Problem, parseOrRefuse } from '../../lib/problem.ts';
import { conversationsIn, type Envelope, type Incoming, jsonBody, type ToolCall, type ToolReply } from './platform.ts';

const invocation = z.object({
  name: z.string().nullish(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

/** Vapi's docs put the name and arguments beside the id, and its SDK under `function`. One page says `parameters`. */
const toolCall = invocation
  .extend({ id: z.string(), function: invocation.nullish() })
  .transform(({ id, function: nested, ...flat }) => ({
    id,
    name: nested?.name ?? flat.name ?? undefined,
    input: nested?.arguments ?? flat.arguments ?? nested?.parameters ?? flat.parameters,
  }));

const serverMessage = z.object({
  message: z.looseObject(
    { toolCallList: z.array(toolCall).nullish() },
    'must be a Vapi server message; an API Request tool takes the protocol "json"',
  ),
});

export function openVapi({ body }: Incoming, limits: Limits): Envelope {
  const { message } = parseOrRefuse(serverMessage, parseJson(decodeText(body), limits));
  const list = message.toolCallList;
  if (!list || (message.type ?? 'tool-calls') !== 'tool-calls')
    return { calls: [], conversations: [], wrap: () => ({}) };
  if (list.length > limits.maxGatewayCalls)
    throw pastLimit(limits, 'maxGatewayCalls', 'The request has too many tool calls', 'message.toolCallList');
  const call = fieldsOf(message.call);
  const overrides = fieldsOf(call.assistantOverrides);
  return {
    calls: list.map(({ id, name, input }) => ({
      // Some models number their calls afresh each time, so the id alone is not enough.
      fingerprint: JSON.stringify([call.id, id, input]),
      name,
      ...argumentsOf(input),
    })),
    conversations: conversationsIn(
      overrides.variableValues,
      overrides.metadata,
      call.metadata,
      fieldsOf(message.artifact).variableValues,
      fieldsOf(message.assistant).metadata,
    ),
    wrap: (replies) => ({
      results: replies.map((reply, at) => ({ name: list[at]?.name, toolCallId: list[at]?.id, ...outcomeOf(reply) })),
    }),
  };
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

function argumentsOf(input: unknown): Pick<ToolCall, 'body' | 'type'> {
  if (typeof input !== 'string') return jsonBody(input ?? {});
  return { body: Buffer.from(input.trim() || '{}'), type: 'application/json' };
}

/** Vapi takes only single lines. In JSON, a line break is never inside a value. */
function outcomeOf(reply: ToolReply): { result: string } | { error: string } {
  if (reply instanceof Problem) return { error: reply.message };
  const text = new TextDecoder().decode(reply.body).trim();
  if (reply.status < 400) return { result: text.replace(/[\r\n][ \t\r\n]*/g, '') || '{}' };
  return { error: `HTTP ${reply.status} ${text.replace(/[\r\n]\s*/g, ' ')}`.trim() };
}
