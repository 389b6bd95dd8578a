import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { Line } from './turn.ts';

/** Slow enough to see the words arrive. */
const WORD_MS = 20;

/** A line as the AI SDK's UI message stream, which `streamText` would write for a real model. */
export function uiMessageResponse(line: Line): Response {
  return new Response(ReadableStream.from(framesOf(line)), {
    headers: {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-cache',
      'X-Vercel-AI-UI-Message-Stream': 'v1',
    },
  });
}

async function* framesOf(line: Line): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunksOf(line)) yield Buffer.from(`data: ${JSON.stringify(chunk)}\n\n`);
  yield Buffer.from('data: [DONE]\n\n');
}

async function* chunksOf({ text, call }: Line): AsyncGenerator<object> {
  yield { type: 'start', messageId: randomUUID() };
  yield { type: 'start-step' };
  yield { type: 'text-start', id: 'text' };
  for (const delta of text.split(/(?<= )/)) {
    yield { type: 'text-delta', id: 'text', delta };
    await pause(WORD_MS);
  }
  yield { type: 'text-end', id: 'text' };
  if (call) {
    const toolCallId = randomUUID();
    yield { type: 'tool-input-available', toolCallId, toolName: call.tool, input: call.input };
    yield { type: 'tool-output-available', toolCallId, output: call.output };
  }
  yield { type: 'finish-step' };
  yield { type: 'finish', finishReason: 'stop' };
}
