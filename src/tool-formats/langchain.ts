import { Problem } from '../lib/problem.ts';
import { toolMessageOf } from './langchain-message.ts';
import { outcomeOfOutput } from './mcp.ts';
import { hasCard, type Outcome, type Unwrapped } from './tool-output.ts';

/** A `ToolMessage`, serialized or plain. */
export function unwrapLangChain(body: unknown): Unwrapped {
  const message = toolMessageOf(body);
  if (!message) throw new Problem(422, 'With format=langchain, the body must be one "ToolMessage".');
  return {
    call: typeof message.tool_call_id === 'string' ? message.tool_call_id : undefined,
    tool: typeof message.name === 'string' ? message.name : undefined,
    ...outcomeOfOutput(body),
  };
}

/** The card or failure in a `ToolMessage` that was posted with no `format`. Any other body is left as it is. */
export function postedToolMessage(text: string): Outcome | undefined {
  if (!text.includes('"tool_call_id"')) return undefined;
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (hasCard(body) || !toolMessageOf(body)) return undefined;
  const outcome = outcomeOfOutput(text);
  return outcome.status === 'error' || hasCard(JSON.parse(outcome.text)) ? outcome : undefined;
}
