import { unwrapAnthropic } from '../../tool-formats/anthropic.ts';
import { unwrapMcp } from '../../tool-formats/mcp.ts';
import { unwrapOpenAi } from '../../tool-formats/openai.ts';
import type { Unwrapped } from '../../tool-formats/tool-output.ts';
import { agUi } from './ag-ui.ts';
import { aiSdk } from './ai-sdk.ts';
import type { Protocol } from './protocol.ts';

export const protocols = { 'ai-sdk': aiSdk, 'ag-ui': agUi } satisfies Record<string, Protocol>;

export const wrappers = { mcp: unwrapMcp, openai: unwrapOpenAi, anthropic: unwrapAnthropic } satisfies Record<
  string,
  (body: unknown) => Unwrapped
>;

export function namesOf<Name extends string>(table: Record<Name, unknown>): Name[] {
  return Object.keys(table) as Name[];
}
