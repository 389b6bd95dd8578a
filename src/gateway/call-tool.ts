import type { Logger } from 'pino';
import type { Tool } from '../config/agents.ts';
import type { Limits } from '../config/limits.ts';
import { mergeHeaders } from '../lib/fetch.ts';
import { decodeText, isRecord } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import type { Shutdown } from '../lib/shutdown.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { failureOf, type Outcome } from '../tool-formats/tool-output.ts';
import { checkIdentity } from './identity.ts';
import type { ToolCall, ToolReply } from './platforms/platform.ts';
import { requestTool, type ToolRequest } from './tool-request.ts';

/** A call as it is sent: with the tool, URL and headers that it goes to. */
export interface OutgoingCall extends Pick<ToolCall, 'body' | 'type'>, Pick<ToolRequest, 'acceptsText'> {
  tool: Tool;
  method: string;
  url: URL;
  forwarded: Record<string, string>;
}

export interface CallDependencies {
  limits: Limits;
  shutdown: Shutdown;
  metrics: Metrics;
  log: Logger;
}

/** Calls a tool as a visitor. `identity` is absent where the store could not say who that is. */
export async function callTool(
  { limits, shutdown }: CallDependencies,
  { tool, method, url, forwarded, type, body, acceptsText }: OutgoingCall,
  identity: Record<string, string> | undefined,
): Promise<ToolReply> {
  const content = { Accept: 'application/json', ...(type && { 'Content-Type': type }) };
  const headers = mergeHeaders(content, forwarded, tool.headers, identity ?? {});
  return (
    checkIdentity(tool, identity) ??
    (await shutdown.withGrace(limits.gatewayShutdownMs, (stopped) =>
      requestTool({ url, method, headers, body, acceptsText, timeoutMs: tool.timeoutMs, stopped }, limits),
    ))
  );
}

export function reportCall({ log, metrics }: CallDependencies, agent: string, name: string, reply: ToolReply): void {
  if (reply instanceof Problem) log.warn({ agent, tool: name, failure: reply.message }, 'A tool failed');
  metrics.gateway.inc({ outcome: reply instanceof Problem ? 'failed' : reply.status < 400 ? 'success' : 'error' });
}

export function outcomeOfReply(reply: ToolReply): Outcome {
  if (reply instanceof Problem) return failureOf(reply.message);
  const text = (reply.type.startsWith('text/') ? '' : decodeText(reply.body)) || 'null';
  if (reply.status < 400) return { status: 'success', text };
  const said: unknown = JSON.parse(text);
  if (!isRecord(said)) return failureOf(said);
  return failureOf((isRecord(said.error) ? said.error.message : said.error) ?? said.detail ?? said.message);
}
