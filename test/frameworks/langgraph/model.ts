import { randomUUID } from 'node:crypto';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk } from '@langchain/core/messages';
import { ChatGenerationChunk } from '@langchain/core/outputs';
import { nextStep } from '../scripted-model.ts';

function linesOf({ type, text, tool_calls: calls = [] }) {
  const role = { human: 'user', ai: 'assistant', tool: 'tool' }[type];
  return [...(role && text ? [`${role}: ${text}`] : []), ...calls.map(({ name }) => `call: ${name}`)];
}

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return 'scripted';
  }

  bindTools = () => this;

  async _generate() {
    throw new Error('The scripted model only streams.');
  }

  async *_streamResponseChunks(messages, _options, run) {
    const { call, text } = nextStep(messages.flatMap(linesOf));
    const id = randomUUID();
    // As from a provider: a call's name comes ahead of its arguments, and the last chunk is empty.
    const parts = call
      ? [{ tool_call_chunks: [{ ...call, args: '', index: 0 }] }, { tool_call_chunks: [{ args: call.args, index: 0 }] }]
      : [{ content: text }];
    for (const part of [...parts, {}]) {
      const message = new AIMessageChunk({ id, content: '', ...part });
      const chunk = new ChatGenerationChunk({ message, text: message.text });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

export const model = new ScriptedModel({});
