import { convertArrayToReadableStream, MockLanguageModelV3 } from 'ai/test';
import { nextStep } from '../scripted-model.ts';

function linesOf({ role, content }) {
  if (role === 'system') return [];
  return content.map(({ type, text, toolName, output }) => {
    if (type === 'text') return `${role}: ${text}`;
    if (type === 'tool-call') return `call: ${toolName}`;
    const value = output.value ?? output;
    return `tool: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
  });
}

export const model = new MockLanguageModelV3({
  async doStream({ prompt }) {
    const { call, text } = nextStep(prompt.flatMap(linesOf));
    const parts = call
      ? [{ type: 'tool-call', toolCallId: call.id, toolName: call.name, input: call.args }]
      : [
          { type: 'text-start', id: 't' },
          { type: 'text-delta', id: 't', delta: text },
          { type: 'text-end', id: 't' },
        ];
    const finishReason = { unified: call ? 'tool-calls' : 'stop' };
    const finish = { type: 'finish', finishReason, usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } } };
    return { stream: convertArrayToReadableStream([...parts, finish]) };
  },
});
