import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { convertToModelMessages, stepCountIs, streamText, tool, validateUIMessages } from 'ai';
import { convertArrayToReadableStream, MockLanguageModelV4 } from 'ai/test';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { clientOf, startApp } from './app.ts';

/** An AI SDK tool that runs `execute`. */
export const returning = (execute) => tool({ inputSchema: z.object({ q: z.string().optional() }), execute });

/** What a page reports of a call that worked. */
export const success = (toolName, output) => ({ toolName, status: 'success', output });

/** The parts of one type in the prompt that a model was given. */
export const partsOf = (prompt, type) => prompt.flatMap(({ content }) => content).filter((part) => part.type === type);

export const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

/** An agent's endpoint, until the test ends. A throw in `respond` is a 500, as in a framework. */
export async function startEndpoint(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const received = { path: request.url, headers: request.headers, body: await json(request), response };
    requests.push(received);
    try {
      await endpoint.respond?.(response, received.body);
    } catch (error) {
      endpoint.errors.push(error);
      response.writeHead(500).end();
    }
  });
  const listen = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  await listen(0);
  const { port } = server.address();
  const endpoint = {
    url: `http://127.0.0.1:${port}/chat`,
    requests,
    errors: [],
    respond,
    /** The request of this number, once it has come. */
    async request(number) {
      await expect.poll(() => requests.length).toBeGreaterThanOrEqual(number);
      return requests[number - 1];
    },
    start: () => listen(port),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  onTestFinished(endpoint.stop);
  return endpoint;
}

export const says = (text) => [
  { type: 'text-start', id: 't' },
  ...text.split(/(?<= )/).map((delta) => ({ type: 'text-delta', id: 't', delta })),
  { type: 'text-end', id: 't' },
];

export const calls = (toolName, input = {}, toolCallId = 'call_0') => [
  { type: 'tool-call', toolCallId, toolName, input: JSON.stringify(input) },
];

/** A chat route as the AI SDK's guide writes it. Its model plays `steps`, then says "Done." */
export function chatRoute(steps, options = {}) {
  const script = [...steps];
  const model = new MockLanguageModelV4({
    async doStream() {
      const parts = script.shift() ?? says('Done.');
      const unified = parts.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
      const finish = { type: 'finish', finishReason: { unified }, usage: { inputTokens: {}, outputTokens: {} } };
      return { stream: convertArrayToReadableStream([...parts, finish]) };
    },
  });
  async function route(response, body) {
    const messages = await validateUIMessages({ messages: body.messages, tools: options.tools });
    const prompt = await convertToModelMessages(messages);
    const result = streamText({ model, messages: prompt, stopWhen: stepCountIs(5), onError() {}, ...options });
    result.pipeUIMessageStreamToResponse(response);
  }
  return Object.assign(route, { prompts: () => model.doStreamCalls.map(({ prompt }) => prompt) });
}

export const encodeAgUi = (...events) => events.map((event) => new EventEncoder().encode(event)).join('');

/** An AG-UI agent that checks its input, and plays one list of events for each run. */
export function agUiAgent(...runs) {
  return (response, body) => {
    const { threadId, runId } = RunAgentInputSchema.parse(body);
    const events = [{ type: 'RUN_STARTED', threadId, runId }, ...(runs.shift() ?? [])];
    response.writeHead(200, { 'Content-Type': new EventEncoder().getContentType() });
    response.end(encodeAgUi(...events, { type: 'RUN_FINISHED', threadId, runId }));
  };
}

/** What a page with a callback sees and does. */
export async function visit(url, token) {
  const client = clientOf(url);
  const stream = await client.read(token, { query: { reports: 'new' } });
  const act = (path, body) => client.request('POST', `/v1/widget/${path}`, body, { key: token });
  const turns = (running) => stream.named('turn').filter((turn) => turn.running === running);
  /** The HTML now at each place that is not blank. */
  const entries = () => {
    const latest = new Map(stream.cards.map((html) => [Number(html.match(/data-place="(\d+)"/)[1]), html]));
    return [...latest].sort(([a], [b]) => a - b).flatMap(([, html]) => (html.includes('data-blank') ? [] : html));
  };
  const page = {
    stream,
    act,
    entries,
    /** Each entry in short: a line's role and text, or a card's layout and state. */
    shown: () => entries().map(summarise),
    shows: (expected) => expect.poll(page.shown).toEqual(expected),
    reports: () => stream.named('report').map(({ result }) => result),
    begun: () => turns(true).map(({ id }) => id),
    /** The end of the turn of this number. */
    async ended(number) {
      await expect.poll(() => turns(false).length).toBeGreaterThanOrEqual(number);
      return turns(false)[number - 1];
    },
    send: async (text, id) => expect((await act('messages', { text, id })).status).toBe(202),
    /** Does something, and waits for the turn that it begins to end. */
    async turn(action) {
      const number = turns(false).length + 1;
      await action();
      return page.ended(number);
    },
    say: (text) => page.turn(() => page.send(text)),
    /** The calls whose cards are waiting for an answer. */
    questions: () => entries().flatMap((html) => html.match(/v1\/widget\/cards\/([^/"]+)\/answer/)?.[1] ?? []),
    answer: async (reply, call = page.questions()[0]) =>
      expect((await act(`cards/${call}/answer`, reply)).status).toBe(200),
    retryPath: () =>
      entries()
        .join()
        .match(/v1\/widget\/(turns\/[^/]+\/retry)/)?.[1],
  };
  return page;
}

function summarise(html) {
  const role = html.match(/data-role="(\w+)"/)?.[1];
  if (role) return `${role}: ${html.match(/<p[^>]*>(.*?)<\/p>/s)[1].trim()}`;
  return `${html.match(/data-layout="(\w+)"/)[1]} ${html.match(/data-state="(\w+)"/)[1]}`;
}

/** An app whose agent is this endpoint, and a visitor in a conversation with it. */
export async function connect(respond, { endpoint: settings, conversation, ...options } = {}) {
  const endpoint = await startEndpoint(respond);
  const config = { agents: { shop: { endpoint: { protocol: 'ai-sdk', url: endpoint.url, ...settings } } } };
  const app = await startApp({ config, progressMs: 1, ...options });
  const { id, token } = await app.conversation({ agent: 'shop', ...conversation });
  return { app, config, endpoint, id, token, page: await visit(app.url, token) };
}
