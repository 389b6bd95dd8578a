import { isRecord, parseLossless } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { toolMessageOf } from './langchain-message.ts';
import { contentOf, failureOf, hasCard, type Outcome, responseOf } from './tool-output.ts';

/** A `CallToolResult`, bare or in its JSON-RPC response, whose id is no call id: each session counts from the start. */
export function unwrapMcp(body: unknown): Outcome {
  const rpc = isRecord(body) && 'jsonrpc' in body ? body : undefined;
  if (isRecord(rpc?.error)) return failureOf(rpc.error.message);
  const result = rpc ? rpc.result : body;
  if (isMcpResult(result)) return outcomeOf(result);
  throw new Problem(422, 'With format=mcp, the body must be a tool result, with "content" or "structuredContent".');
}

/** A tool's output in an agent's stream. Frameworks pass it on in a LangChain message, an MCP result, or both. */
export function outcomeOfOutput(output: unknown): Outcome {
  const { text, value } = read(output);
  const message = hasCard(value) ? undefined : toolMessageOf(value);
  if (message?.status === 'error') return failureOf(message.content);
  return outcomeOfResponse(message ? read(message.content) : { text, value }, output);
}

function read(output: unknown): { text: string; value: unknown } {
  const text = responseOf(output);
  return { text, value: typeof output === 'string' ? parseLossless(text) : output };
}

function outcomeOfResponse({ text, value }: ReturnType<typeof read>, output: unknown): Outcome {
  const outcome = isMcpResult(value) && !hasCard(value) && outcomeOf(value);
  const isWrapped = outcome && (outcome.status === 'error' || hasCard(JSON.parse(outcome.text)));
  // Without `wrapped`, a mapping parses the text itself. It could not read the raw numbers that `parseLossless` made.
  return isWrapped ? { ...outcome, wrapped: undefined } : { status: 'success', text, wrapped: output };
}

function isMcpResult(value: unknown): value is Record<string, unknown> {
  // Other vendors' messages and blocks have `content` too, and their failures would pass for successes.
  if (!isRecord(value) || 'role' in value || 'tool_use_id' in value) return false;
  return Array.isArray(value.content) || isRecord(value.structuredContent ?? value.structured_content);
}

function outcomeOf(result: Record<string, unknown>): Outcome {
  // Python's models are often dumped under their own field names.
  const { content, structuredContent = result.structured_content, isError = result.is_error } = result;
  if (isError === true) return failureOf(content);
  const inText = contentOf(content);
  // A server may wrap a tool's JSON string as `{result}`, and leave the string itself in the text.
  const isStructured = structuredContent != null && (hasCard(structuredContent) || !hasCard(JSON.parse(inText.text)));
  if (!isStructured) return { status: 'success', ...inText };
  const wrapped = isRecord(structuredContent) ? { structuredContent } : undefined;
  return { status: 'success', text: JSON.stringify(structuredContent), wrapped };
}
