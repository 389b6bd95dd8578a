// Tests import this once the packages are installed.
export { toUIMessageStream } from '@ai-sdk/langchain';
export { Chat } from '@ai-sdk/react';
export { ToolMessage } from '@langchain/core/messages';
export * as ai from 'ai';
export { convertArrayToReadableStream, MockLanguageModelV4 } from 'ai/test';
export { chatRoute } from './agent.ts';
