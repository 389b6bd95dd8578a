import { unwrapAnthropic } from './anthropic.ts';
import { unwrapLangChain } from './langchain.ts';
import { unwrapMcp } from './mcp.ts';
import { unwrapOpenAi } from './openai.ts';
import type { Unwrapped } from './tool-output.ts';

export const TOOL_FORMATS = ['mcp', 'openai', 'anthropic', 'langchain'] as const;

/** Each takes a tool's result out of one vendor's wrapper, or throws the `Problem` that refuses it. */
export const unwrappers: Record<(typeof TOOL_FORMATS)[number], (body: unknown) => Unwrapped> = {
  mcp: unwrapMcp,
  openai: unwrapOpenAi,
  anthropic: unwrapAnthropic,
  langchain: unwrapLangChain,
};
