import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { EventType } from '@ag-ui/core';
import { EventEncoder } from '@ag-ui/encoder';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { convertToModelMessages, pipeUIMessageStreamToResponse, streamText, tool, toUIMessageStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';
import { listen } from './ports.ts';

/** One turn of an agent: some text, then a call of the tool `show`. `hang` leaves it unfinished; `status` refuses it; `events` are sent as they are. */
type Reply = { text?: string; output?: object; hang?: boolean; status?: number; events?: object[] };

const sse = (events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

/** An AI SDK chat route at /ai-sdk and an AG-UI agent at /ag-ui, which give the `replies` that a test queues. */
export async function startAgents() {
  const agents = {
    replies: [] as Reply[],
    /** What each turn was asked: the prompt that reached the model, or AG-UI's messages. */
    asked: [],
    hangUps: 0,
  };
  const server = createServer(async (request, response) => {
    const { messages } = await json(request);
    const reply = agents.replies.shift() ?? { text: 'Noted.' };
    response.on('close', () => response.writableEnded || agents.hangUps++);
    if (reply.status) response.writeHead(reply.status).end();
    else if (reply.events) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(reply.events));
    else await (request.url === '/ai-sdk' ? aiSdkRoute : agUiAgent)(messages, reply, response, agents.asked);
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return Object.assign(agents, {
    endpoint: (protocol: string) => ({ protocol, url: `${url}/${protocol}` }),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}

async function aiSdkRoute(messages, { text, output, hang }: Reply, response, asked) {
  const words = text?.split(/(?<= )/).map((delta) => ({ type: 'text-delta', id: 't', delta }));
  const ending = [
    ...(words ? [{ type: 'text-end', id: 't' }] : []),
    ...(output ? [{ type: 'tool-call', toolCallId: `call-${asked.length}`, toolName: 'show', input: '{}' }] : []),
    {
      type: 'finish',
      finishReason: { unified: output ? 'tool-calls' : 'stop' },
      usage: { inputTokens: {}, outputTokens: {} },
    },
  ];
  const model = new MockLanguageModelV4({
    async doStream({ prompt }) {
      asked.push(prompt);
      const stream = new ReadableStream({
        start(parts) {
          for (const part of words ? [{ type: 'text-start', id: 't' }, ...words] : []) parts.enqueue(part);
          if (hang) return;
          for (const part of ending) parts.enqueue(part);
          parts.close();
        },
      });
      return { stream };
    },
  });
  const tools = { show: tool({ inputSchema: z.object({}), execute: async () => output }) };
  const { stream } = streamText({ model, tools, messages: await convertToModelMessages(messages) });
  pipeUIMessageStreamToResponse({ response, stream: toUIMessageStream({ stream }) });
}

function agUiAgent(messages, { text, output }: Reply, response, asked) {
  const turn = asked.push(messages);
  const run = { threadId: 'thread', runId: `run-${turn}` };
  const [messageId, toolCallId] = [`text-${turn}`, `call-${turn}`];
  const said = [
    { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' },
    { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta: text },
    { type: EventType.TEXT_MESSAGE_END, messageId },
  ];
  const called = [
    { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: 'show', parentMessageId: messageId },
    { type: EventType.TOOL_CALL_ARGS, toolCallId, delta: '{}' },
    { type: EventType.TOOL_CALL_END, toolCallId },
    { type: EventType.TOOL_CALL_RESULT, toolCallId, messageId: `result-${turn}`, content: JSON.stringify(output) },
  ];
  const events = [
    { type: EventType.RUN_STARTED, ...run },
    ...(text ? said : []),
    ...(output ? called : []),
    { type: EventType.RUN_FINISHED, ...run },
  ];
  const encoder = new EventEncoder();
  response.writeHead(200, { 'content-type': encoder.getContentType() });
  response.end(events.map((event) => encoder.encode(event)).join(''));
}

/** What an MCP client gets from a server whose tool returns `output` as text. */
export async function callMcpTool(output: object) {
  const server = new McpServer({ name: 'shop', version: '1.0.0' });
  const client = new Client({ name: 'agent', version: '1.0.0' });
  server.registerTool('show', {}, () => ({ content: [{ type: 'text', text: JSON.stringify(output) }] }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const result = await client.callTool({ name: 'show' });
  await client.close();
  return result;
}
