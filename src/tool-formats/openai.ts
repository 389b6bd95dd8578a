import { isRecord } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { contentOf, failureOf, PENDING, type Unwrapped } from './tool-output.ts';

const OUTPUT_TYPES = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);

/** A `function_call_output` item of the Responses and Realtime APIs, or a `tool` message of Chat Completions. */
export function unwrapOpenAi(body: unknown): Unwrapped {
  // Realtime sends the item inside an event.
  const item = isRecord(body) && isRecord(body.item) ? body.item : body;
  if (!isRecord(item) || !(item.role === 'tool' || OUTPUT_TYPES.has(item.type))) {
    throw new Problem(422, 'With format=openai, the body must be one "function_call_output" item or "tool" message.');
  }
  const id = item.call_id ?? item.tool_call_id;
  const names = {
    call: typeof id === 'string' ? id : undefined,
    tool: typeof item.name === 'string' ? item.name : undefined,
  };
  const output = item.output ?? item.content;
  if (item.status === 'incomplete') return { ...names, ...failureOf(output) };
  if (item.status !== 'in_progress') return { ...names, status: 'success', ...contentOf(output) };
  return output ? { ...names, status: 'partial', ...contentOf(output) } : { ...names, ...PENDING };
}
