import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { tool } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { calls, chatRoute, encodeAgUi, says, sse, startEndpoint, visit } from '../support/agents.ts';
import { KEY, note, startApp } from '../support/app.ts';
import { toolResponse } from '../support/responses.ts';

const lamp = { response: 'Ein Stück.', ...note('Lampe für 20 €') };
const json = JSON.stringify(lamp);
const CARD = 'searchResults success';
const called = { type: 'tool-input-available', toolCallId: 'a', toolName: 'find', input: {} };
const returned = (output) => ({ type: 'tool-output-available', toolCallId: 'a', output });
const finish = { type: 'finish' };

async function start(options = {}) {
  const app = await startApp({ progressMs: 1, ...options });
  const { id, token } = await app.conversation();
  const page = await visit(app.url, token);
  const path = (rest) => `/v1/conversations/${id}/streams/${rest}`;
  const pipe = (body, signal) =>
    fetch(app.url + path('ai-sdk?turn=t'), {
      method: 'POST',
      headers: { Authorization: `Bearer ${KEY}` },
      body,
      duplex: 'half',
      signal,
    });
  return {
    app,
    id,
    page,
    pipe,
    push: (body, rest = 'ai-sdk?turn=t') => app.request('POST', path(rest), body),
    open(signal) {
      const { readable, writable } = new TextEncoderStream();
      return { writer: writable.getWriter(), reply: pipe(readable, signal) };
    },
    /** All reports so far. A last result shows that no other is on its way. */
    async reported() {
      await app.post(id, {}, { tool: 'last' });
      await expect.poll(() => page.reports().at(-1)?.toolName).toBe('last');
      return page.reports().slice(0, -1);
    },
  };
}

describe('a pushed stream', () => {
  test("from a team's own route is drawn while its own chat reads all of it", async () => {
    const { pipe, page, reported } = await start();
    const find = tool({ inputSchema: z.object({}), execute: () => lamp });
    const route = await startEndpoint(chatRoute([calls('find')], { tools: { find } }));
    const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Hi' }] }];
    const [ours, theirs] = (await fetch(route.url, { method: 'POST', body: JSON.stringify({ messages }) })).body.tee();
    expect(await (await pipe(ours)).json()).toEqual({ turn: 't', warnings: [] });
    expect(await new Response(theirs).text()).toContain('[DONE]');
    expect(await reported()).toEqual([{ toolName: 'find', status: 'success', output: lamp }]);
    expect(page.shown()).toEqual([CARD, 'assistant: Done.']);
  });

  test('is drawn as it arrives, and reported at its finish', async () => {
    const { page, open, reported } = await start();
    const { writer, reply } = open();
    await writer.write(sse(...says('One two').slice(0, 2)));
    await page.shows(['assistant: One']);
    await writer.write(sse(...says('One two').slice(2), called));
    await page.shows(['assistant: One two', 'notice pending']);
    await writer.write(sse(returned(lamp)));
    await page.shows(['assistant: One two', CARD]);
    expect(page.reports()).toEqual([]);
    await writer.write(sse(finish));
    await writer.close();
    expect((await reply).status).toBe(200);
    expect(await reported()).toHaveLength(1);
  });

  test('changes nothing when it is pushed again, and its calls keep their ids', async () => {
    const { app, id, page, push, reported } = await start();
    const elsewhere = { ...called, toolCallId: 'b' };
    const asks = { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'p' };
    const twice = [called, returned(lamp), called, returned(toolResponse('datePicker', {}))];
    const body = sse(...says('Hi'), ...twice, elsewhere, { ...called, toolCallId: 'c' }, asks, finish);
    for (const _ of [1, 2]) expect((await push(body)).status).toBe(200);
    expect(await reported()).toHaveLength(2);
    expect(page.shown()).toEqual(['assistant: Hi', CARD, 'datePicker success', 'toolApproval success']);
    expect(decodeURIComponent(page.questions()[1])).toBe('t:c:approval');
    expect((await app.post(id, note('Other'), { call: 't:a' })).status).toBe(409);
  });

  test.each(['ends', 'is dropped', 'falls silent'])('that %s midway is completed by a second push', async (how) => {
    const { page, open, push, reported } = await start(how === 'falls silent' ? { turnTimeoutMs: 700 } : {});
    const events = [called, returned(lamp), ...says('One two'), finish];
    const abort = new AbortController();
    const { writer, reply } = open(abort.signal);
    await writer.write(`${sse(...events.slice(0, 4))}data: {"type":"te`);
    await expect.poll(page.shown).toContain('assistant: One');
    if (how === 'ends') await writer.close();
    if (how === 'is dropped') abort.abort();
    const said = await reply.then((response) => response.text(), String);
    expect(said).toMatch({ ends: 'ended before its last event', 'is dropped': 'Abort' }[how] ?? 'TURN_TIMEOUT_MS');
    await page.shows([CARD, 'assistant: One', 'notice interrupted']);
    await push(sse(...events));
    expect(await reported()).toHaveLength(1);
    expect(page.shown()).toEqual([CARD, 'assistant: One two']);
  });

  test.each([
    ['as encoded', (text) => text],
    ['with CRLF, a byte-order mark and comments', (text) => `\uFEFF${text}: ping\n\n`.replaceAll('\n', '\r\n')],
    ['with no last blank line, and keep-alives', (text) => `data: ping\n\n${text.trim()}`],
  ])('of AG-UI events is read %s', async (_, dress) => {
    const { page, push, reported } = await start();
    const body = encodeAgUi(
      { type: 'TOOL_CALL_START', toolCallId: 'a', toolCallName: 'find' },
      { type: 'TOOL_CALL_RESULT', toolCallId: 'a', messageId: 'm', content: json },
      { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
    );
    expect((await push(dress(body), 'ag-ui')).json.warnings).toEqual([]);
    expect(await reported()).toEqual([{ toolName: 'find', status: 'success', output: lamp }]);
    expect(page.shown()).toEqual([CARD]);
  });

  test('gets the paths of a refused card as warnings, and a clear refusal for what is no stream', async () => {
    const { app, push } = await start({ maxResultBytes: 1000 });
    const refused = await push(sse(called, returned(toolResponse('productList', { products: 1 })), finish));
    expect(refused.json.warnings).toMatchObject([{ path: 'client_side_data.uiData.products' }]);
    expect((await push(json)).json).toMatchObject({ status: 400, detail: expect.stringContaining('no server-sent') });
    expect((await push(sse(finish), 'langchain')).json.detail).toContain('ai-sdk or ag-ui');
    expect((await push(sse(called, returned('a'.repeat(1000))), 'ai-sdk')).json.detail).toContain('MAX_RESULT_BYTES');
    expect((await app.request('POST', '/v1/conversations/nobody/streams/ai-sdk', sse(finish))).status).toBe(404);
  });
});

describe('a wrapped result', () => {
  const text = (value, type = 'text') => ({ type, text: value });

  test('from an MCP server and client is drawn, alone or as the output in a stream', async () => {
    const server = new McpServer({ name: 'shop', version: '1' });
    server.registerTool('structured', {}, () => ({ content: [text('One lamp.')], structuredContent: lamp }));
    server.registerTool('inText', {}, () => ({ content: [text('One lamp.'), text(json)] }));
    server.registerTool('throws', {}, () => Promise.reject(new Error('Sold out')));
    const client = new Client({ name: 'agent', version: '1' });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    onTestFinished(() => client.close());

    const { app, id, push, reported } = await start();
    for (const name of ['structured', 'inText', 'throws']) {
      const result = await client.callTool({ name });
      await app.post(id, result, { format: 'mcp', tool: 'find' });
      await push(sse(called, returned(result), finish), 'ai-sdk');
    }
    const failed = { toolName: 'find', status: 'error', error: 'Sold out' };
    const found = { toolName: 'find', status: 'success', output: lamp };
    expect(await reported()).toEqual([found, found, found, found, failed, failed]);
  });

  const output = { type: 'function_call_output', call_id: 'c', output: json };
  const block = { type: 'tool_result', tool_use_id: 'c', content: json };
  const [found, failed] = [{ output: lamp }, { error: 'No' }];
  const wrapped = [
    ['mcp', { jsonrpc: '2.0', id: 1, result: { content: [text(json)] } }, found],
    ['mcp', { content: [text(json)], structuredContent: { result: json }, isError: false }, found],
    ['mcp', { content: [text(json)], structuredContent: null, isError: null }, found],
    ['mcp', { content: [], structured_content: lamp, is_error: false }, found],
    ['mcp', { content: [text('No')], is_error: true }, failed],
    ['mcp', { jsonrpc: '2.0', id: 1, error: { code: -32602, message: 'No' } }, failed],
    ['openai', output, found],
    ['openai', { ...output, output: lamp }, found],
    ['openai', { ...output, output: [text(json, 'input_text')] }, found],
    ['openai', { type: 'conversation.item.create', item: output }, found],
    ['openai', { role: 'tool', tool_call_id: 'c', content: [text(json)] }, found],
    ['openai', { role: 'tool', tool_call_id: 'c', content: 'Sunny' }, { output: 'Sunny' }],
    ['openai', { ...output, output: 'No', status: 'incomplete' }, failed],
    ['anthropic', block, found],
    ['anthropic', { role: 'user', content: [{ ...block, content: [{ type: 'image' }, text(json)] }] }, found],
    ['anthropic', { ...block, content: undefined }, { output: null }],
    ['anthropic', { ...block, content: [text('No')], is_error: true }, failed],
  ];

  test('gives its response, call id and failure, in each shape that is in use', async () => {
    for (const [format, body, expected] of wrapped) {
      const { app, id, page, reported } = await start();
      const query = format === 'mcp' ? { format, call: 'c' } : { format };
      for (const _ of [1, 2]) expect((await app.post(id, body, query)).json).toEqual({ call: 'c', warnings: [] });
      expect(await reported()).toMatchObject([expected]);
      expect(page.shown().includes(CARD)).toBe(expected === found);
    }
  });

  test('shows progress under its own call id', async () => {
    const { app, id, page } = await start();
    await app.post(id, { ...output, output: '' }, { format: 'openai', status: 'pending' });
    await app.post(id, { ...block, content: undefined, status: 'running' }, { format: 'anthropic' });
    await page.shows(['notice pending']);
    await app.post(id, { ...block, status: 'running' }, { format: 'anthropic' });
    await page.shows(['searchResults partial']);
    await app.post(id, block, { format: 'anthropic' });
    await page.shows([CARD]);
  });

  test('in the wrong wrapper, or with a card that cannot be drawn, is refused with the cause', async () => {
    const { app, id, reported } = await start();
    const refusal = async (format, body) => (await app.post(id, body, { format })).json;
    for (const format of ['mcp', 'openai', 'anthropic'])
      expect(await refusal(format, lamp)).toMatchObject({ status: 422, detail: expect.stringContaining(format) });
    for (const other of [
      { ...block, content: [text(json)] },
      { role: 'user', content: [block] },
    ])
      expect((await refusal('mcp', other)).status).toBe(422);
    expect((await refusal('anthropic', [block, block])).detail).toContain('Post each by itself');
    const broken = JSON.stringify(toolResponse('productList', { products: 1 }));
    expect((await refusal('openai', { ...output, output: broken })).errors[0].path).toContain('uiData.products');
    expect(await reported()).toEqual([]);
  });
});
