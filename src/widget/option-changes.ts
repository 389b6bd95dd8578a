import type { AgentOptions } from './api.ts';

/** One `token` function counts as another, since a framework makes a new one at each render. */
export function namesOtherConversation(before: AgentOptions, after: AgentOptions): boolean {
  const source = ({ token, agentName }: AgentOptions): unknown => typeof token === 'function' || (token ?? agentName);
  return source(before) !== source(after);
}

/** Whether the server would send the same conversation differently. */
export function needsOtherStream(before: AgentOptions, after: AgentOptions): boolean {
  const asked = ({ locale, onToolResult, onEvent, uiRenderers }: AgentOptions): string =>
    `${locale} ${!onToolResult} ${!onEvent} ${Object.keys(uiRenderers ?? {})}`;
  return asked(before) !== asked(after);
}
