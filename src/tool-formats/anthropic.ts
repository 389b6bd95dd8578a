import { isRecord } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { contentOf, failureOf, PENDING, type Unwrapped } from './tool-output.ts';

/** A `tool_result` block, bare or as the only one in its message. */
export function unwrapAnthropic(body: unknown): Unwrapped {
  const blocks = isRecord(body) && 'role' in body ? body.content : body;
  const [block, ...others] = [blocks].flat().filter(isToolResult);
  if (!block || others.length > 0) {
    throw new Problem(422, 'With format=anthropic, the body must be one "tool_result" block. Post each by itself.');
  }
  const call = typeof block.tool_use_id === 'string' ? block.tool_use_id : undefined;
  if (block.is_error === true || block.status === 'failed') return { call, ...failureOf(block.content) };
  if (block.status !== 'running') return { call, status: 'success', ...contentOf(block.content) };
  return block.content ? { call, status: 'partial', ...contentOf(block.content) } : { call, ...PENDING };
}

function isToolResult(block: unknown): block is Record<string, unknown> {
  return isRecord(block) && (block.type === 'tool_result' || block.type === 'mcp_tool_result');
}
