import { z } from 'zod';
import { isRecord } from '../../lib/json.ts';
import { openCalls } from './ag-ui-history.ts';
import type { InterruptItem } from './ag-ui-resume.ts';
import type { History } from './history.ts';
import type { AgentEvent } from './protocol.ts';

// Reads the interrupts that end a run, and decides how each is put to the visitor.

const text = z.string().min(1).optional().catch(undefined);
const record = z.record(z.string(), z.unknown()).optional().catch(undefined);
const interruptSchema = z.object({
  id: text,
  reason: text,
  message: text,
  toolCallId: text,
  responseSchema: record,
  expiresAt: text,
  metadata: z
    .object({
      mastra: z.object({ toolName: text, args: z.unknown().optional() }).optional(),
      langgraph: z.object({ raw: z.unknown().optional() }).optional(),
    })
    .optional()
    .catch(undefined),
});
export type Interrupt = z.output<typeof interruptSchema>;

export function interruptsOfOutcome(outcome: unknown): Interrupt[] {
  const sent = isRecord(outcome) && outcome.type === 'interrupt' ? outcome.interrupts : undefined;
  return Array.isArray(sent) ? sent.flatMap((each) => interruptSchema.safeParse(each).data ?? []) : [];
}

/** LangGraph's `on_interrupt`, whose value is what the graph passed to `interrupt()`, or the JSON of that. */
export function interruptOfCustomEvent({ value, rawEvent }: Record<string, unknown>): Interrupt {
  const raw = objectIn(value) ?? value;
  const fields = isRecord(raw) ? raw : { message: raw };
  return interruptSchema.parse({
    toolCallId: fields.tool_call_id,
    responseSchema: fields.response_schema,
    expiresAt: fields.expires_at,
    ...fields,
    id: isRecord(rawEvent) ? rawEvent.id : undefined,
    metadata: { langgraph: { raw } },
  });
}

/** Adds the interrupts to the history, and returns what asks the visitor about each. */
export function askAbout(history: History, interrupts: Interrupt[]): AgentEvent[] {
  const calls = openCalls(history);
  return interrupts.map((interrupt): AgentEvent => {
    const { toolCallId: call, metadata, responseSchema: schema } = interrupt;
    const expiresAt = Date.parse(interrupt.expiresAt ?? '') || undefined;
    const kind = kindOf(interrupt, interrupts.length === 1 && expiresAt === undefined);
    const request = `interrupt-${history.length}`;
    const paused = [...calls.keys()];
    const item: InterruptItem = { role: 'interrupt', request, interruptId: interrupt.id, kind, expiresAt, paused };
    const id = String(history.add(item));

    if (kind === 'approval' || kind === 'boolean') {
      const made = calls.get(call ?? '');
      const tool = made?.name ?? metadata?.mastra?.toolName ?? '';
      const input = objectIn(made?.arguments) ?? metadata?.mastra?.args;
      const reason = interrupt.message;
      return {
        type: 'approval',
        id,
        call: undefined,
        approval: request,
        tool,
        title: undefined,
        reason,
        input,
        expiresAt,
      };
    }
    const message = messageOf(interrupt);
    if (kind === 'text') return { type: 'text', id, text: message, done: true };
    const answer = { title: message, ...(schema ?? { type: 'string' }) };
    const answerSchema = kind === 'form' ? schema : { type: 'object', properties: { answer }, required: ['answer'] };
    const card = {
      toolType: 'agentQuestion',
      audioResponse: { text: message },
      metadata: kind === 'form' ? { title: message } : {},
      answerSchema,
    };
    return {
      type: 'question',
      id,
      call: undefined,
      tool: undefined,
      request,
      input: { client_side_data: card },
      expiresAt,
    };
  });
}

/**
 * Which control asks about an interrupt. A chat message can answer only a lone one that never expires
 * (`mayBeTyped`).
 */
function kindOf({ reason = '', responseSchema: schema }: Interrupt, mayBeTyped: boolean): InterruptItem['kind'] {
  const asksForApproval = /approv|confirm|^tool_call$/i.test(reason);
  if (!schema && asksForApproval) return 'approval';
  if (!schema || isAnyText(schema)) return mayBeTyped ? 'text' : 'field';
  if (schema.type === 'boolean') return 'boolean';
  if (schema.type !== 'object' && (schema.type !== undefined || schema.enum)) return 'field';
  const { approved, ...others } = isRecord(schema.properties) ? schema.properties : {};
  const needsOthers = Array.isArray(schema.required) && schema.required.some((name) => name !== 'approved');
  const isYesOrNo = isRecord(approved) && approved.type === 'boolean' && !needsOthers;
  return isYesOrNo && (asksForApproval || Object.keys(others).length === 0) ? 'approval' : 'form';
}

function isAnyText({ type, $schema, title, description, ...rules }: Record<string, unknown>): boolean {
  return type === 'string' && Object.keys(rules).length === 0;
}

function messageOf({ message, reason, metadata, responseSchema }: Interrupt): string {
  const raw = metadata?.langgraph?.raw;
  const fields = isRecord(raw) ? raw : {};
  const worded = [message, fields.question, fields.prompt, responseSchema?.title, responseSchema?.description];
  const unworded = raw == null || responseSchema ? (metadata?.mastra?.toolName ?? reason) : JSON.stringify(raw);
  return worded.find((each) => typeof each === 'string') || unworded || '?';
}

function objectIn(json: unknown): object | undefined {
  try {
    const value: unknown = typeof json === 'string' && JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
