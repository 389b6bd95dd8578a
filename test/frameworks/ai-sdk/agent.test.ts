import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { calls, connect, says, sse, startEndpoint, visit } from '../../support/agents.ts';
import { note, startApp, temporaryFolder } from '../../support/app.ts';
import { installFramework } from '../install.ts';

await installFramework('ai-sdk');
const { ai, Chat, chatRoute, convertArrayToReadableStream, MockLanguageModelV4, ToolMessage, toUIMessageStream } =
  await import('./packages.ts');

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const options = [
  { value: 'standard', label: 'Standard' },
  { value: 'express', label: 'Express' },
];
const question = { client_side_data: { toolType: 'choiceList', uiData: { prompt: 'Which delivery?', options } } };

/** The guide's route, with a model that plays these steps. */
function scripted(steps) {
  const script = [...steps];
  const model = new MockLanguageModelV4({
    async doStream() {
      const parts = script.shift();
      const unified = parts.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
      const finish = { type: 'finish', finishReason: { unified }, usage: { inputTokens: {}, outputTokens: {} } };
      return { stream: convertArrayToReadableStream([...parts, finish]) };
    },
  });
  const route = chatRoute(model);
  async function respond(response, body) {
    const reply = await route(new Request('http://127.0.0.1/', { method: 'POST', body: JSON.stringify(body) }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }
  return { model, respond };
}

const STEPS = [
  calls('findLamps', { query: 'floor' }, 'find'),
  says('Here is one.'),
  calls('placeOrder', { lamp: 'Arc' }, 'first'),
  calls('askVisitor', question, 'ask'),
  says('Express it is.'),
  calls('placeOrder', { lamp: 'Globe' }, 'second'),
  says('Left out.'),
];

test("the guide's code is the code that is tested", () => {
  const blocks = [...read('../../../docs/frameworks/ai-sdk.md').matchAll(/^```\w+\n(.*?)^```/gms)];
  expect(blocks.map(([, code]) => code)).toEqual([read('agent.ts'), read('agents.json')]);
});

test('three turns hold a card, two approvals and a question across restarts, and the model sees each once', async () => {
  const { model, respond } = scripted(STEPS);
  const endpoint = await startEndpoint(respond);
  const config = JSON.parse(read('agents.json').replace('http://127.0.0.1:4000/api/chat', endpoint.url));
  const settings = { config, store: join(temporaryFolder(), 'cuecard.db') };
  let app = await startApp(settings);
  const { token } = await app.conversation({ agent: 'shop' });
  let page = await visit(app.url, token);
  async function restart() {
    await app.stop();
    app = await startApp(settings);
    page = await visit(app.url, token);
    await expect.poll(page.questions).toHaveLength(1);
  }
  const answer = async (value, next) => {
    await expect.poll(page.questions).toHaveLength(1);
    await page.answer({ value });
    await expect.poll(() => page.entries().join()).toContain(next);
  };

  await page.say('Show me lamps');
  expect(page.shown()).toEqual(['user: Show me lamps', 'productList success', 'assistant: Here is one.']);
  await page.say('Order the Arc');
  await restart();
  await page.turn(() => answer(true, 'Which delivery?'));
  await restart();
  await answer('express', 'Express it is.');
  await page.send('And the Globe');
  await answer(false, 'Left out.');

  const seen = model.doStreamCalls
    .at(-1)
    .prompt.flatMap(({ role, content }) =>
      content.map(({ text, toolCallId, output }) => [
        role,
        text ?? toolCallId,
        ...(output ? [output.value ?? output.type] : []),
      ]),
    );
  expect(seen).toEqual([
    ['user', 'Show me lamps'],
    ['assistant', 'find'],
    ['tool', 'find', { client_side_data: expect.objectContaining({ toolType: 'productList' }) }],
    ['assistant', 'Here is one.'],
    ['user', 'Order the Arc'],
    ['assistant', 'first'],
    ['tool', 'first', { ordered: 'Arc' }],
    ['assistant', 'ask'],
    ['tool', 'ask', 'express'],
    ['assistant', 'Express it is.'],
    ['user', 'And the Globe'],
    ['assistant', 'second'],
    ['tool', 'second', 'execution-denied'],
  ]);
  expect(model.doStreamCalls).toHaveLength(STEPS.length);
  expect(endpoint.errors).toEqual([]);
});

/** Each client makes up its own ids, so they are numbered in the order in which they appear. */
function withNumberedIds(requests) {
  const ids = requests.flatMap(({ body }) => [
    body.id,
    ...body.messages.flatMap(({ id, parts }) => [id, ...parts.flatMap(({ approval }) => approval?.id ?? [])]),
  ]);
  const numbers = new Map([...new Set(ids)].map((id, number) => [id, number]));
  return JSON.parse(JSON.stringify(requests.map(({ body }) => body)), (key, value) =>
    ['id', 'messageId'].includes(key) ? (numbers.get(value) ?? value) : value,
  );
}

/** Holds one conversation through Cuecard and one through `Chat`, and expects the same requests of both. */
async function compare(makeRoute, actions) {
  const theirs = await startEndpoint(makeRoute());
  const chat = new Chat({ transport: new ai.DefaultChatTransport({ api: theirs.url }) });
  const { endpoint: ours, page } = await connect(makeRoute());
  for (const { say, approve, output } of actions) {
    if (say) {
      await chat.sendMessage({ text: say });
      await page.say(say);
    } else {
      const { approval, toolCallId } = chat.lastMessage.parts.findLast(ai.isToolUIPart);
      if (output) await chat.addToolOutput({ toolCallId, output });
      else await chat.addToolApprovalResponse({ id: approval.id, approved: approve });
      await chat.sendMessage();
      await page.turn(() => page.answer({ value: output ?? approve }));
    }
    expect(chat.error).toBeUndefined();
  }
  expect(ours.requests).toHaveLength(actions.length);
  expect(withNumberedIds(ours.requests)).toEqual(withNumberedIds(theirs.requests));
  return page;
}

const replays =
  (...replies) =>
  () => {
    const left = [...replies];
    return (response) =>
      response
        .writeHead(200, { 'Content-Type': 'text/event-stream' })
        .end(sse(...(left.shift() ?? [...says('Done.'), { type: 'finish' }])));
  };

test("our requests equal Chat's, for a real route", async () => {
  const providerMetadata = { vendor: { signature: 'abc' } };
  const rich = [
    { type: 'reasoning-start', id: 'r' },
    { type: 'reasoning-delta', id: 'r', delta: 'Think.' },
    { type: 'reasoning-end', id: 'r', providerMetadata },
    { type: 'source', sourceType: 'url', id: 's', url: 'https://shop.example/arc', title: 'Arc', providerMetadata },
    {
      type: 'source',
      sourceType: 'document',
      id: 'd',
      mediaType: 'application/pdf',
      title: 'Manual',
      filename: 'm.pdf',
    },
    { type: 'file', mediaType: 'image/png', data: { type: 'data', data: 'AAAA' } },
    { type: 'tool-input-start', id: 'streamed', toolName: 'findLamps', providerMetadata },
    { type: 'tool-input-delta', id: 'streamed', delta: '{"query":"desk"}' },
    { type: 'tool-input-end', id: 'streamed' },
    ...calls('findLamps', { query: 'desk' }, 'streamed'),
    ...calls('findLamps', { query: 7 }, 'invalid'),
    ...calls('noSuchTool', {}, 'unknown'),
  ];
  const page = await compare(
    () => scripted([...STEPS, rich, says(''), says('Bye.')]).respond,
    [
      { say: 'Lamps' },
      { say: 'Order' },
      { approve: true },
      { output: 'express' },
      { say: 'Another' },
      { approve: false },
      { say: 'More' },
      { say: 'Thanks' },
    ],
  );
  expect(page.entries().join()).toMatch(/data:image\/png;base64,AAAA.*https:\/\/shop.example\/arc.*Manual/s);
});

test("our requests equal Chat's, for data parts, metadata and the rarer parts", async () => {
  const call = (toolCallId, rest) => ({
    type: 'tool-input-available',
    toolCallId,
    toolName: 'look',
    input: {},
    ...rest,
  });
  const first = [
    { type: 'start', messageId: 'm1', messageMetadata: { usage: { input: 1 }, tags: ['a', 'b'] } },
    { type: 'data-status', id: 'x', data: { step: 1, extra: true } },
    { type: 'data-other', id: 'x', data: null, transient: false },
    { type: 'data-status', data: 'no id' },
    { type: 'data-status', data: 'no id' },
    { type: 'data-toast', data: 'gone', transient: true },
    { type: 'start-step' },
    { type: 'data-reset', id: 'y', data: 1 },
    ...says('Taken back'),
    { type: 'reset-step' },
    { type: 'data-reset', id: 'y', data: 2 },
    { type: 'custom', kind: 'vendor.compaction', providerMetadata: { vendor: { at: 1 } } },
    { type: 'reasoning-file', mediaType: 'image/png', url: 'https://shop.example/sketch.png' },
    call('a', { dynamic: true, title: 'Look', toolMetadata: { server: 'one' }, providerExecuted: false }),
    { type: 'tool-output-available', toolCallId: 'a', output: 1, preliminary: true },
    { type: 'tool-output-available', toolCallId: 'a', output: 2, providerMetadata: { vendor: { ms: 3 } } },
    call('b'),
    { type: 'tool-approval-request', toolCallId: 'b', approvalId: 'auto', isAutomatic: true },
    { type: 'tool-approval-response', approvalId: 'auto', approved: false, reason: 'Policy' },
    { type: 'tool-output-denied', toolCallId: 'b' },
    { type: 'message-metadata', messageMetadata: { usage: { output: 2 }, tags: ['c'] } },
    call('c', { input: question }),
    { type: 'finish', messageMetadata: { model: 'scripted' } },
  ];
  const second = [
    { type: 'start', messageMetadata: { usage: { output: 5 } } },
    { type: 'data-status', id: 'x', data: { step: 2 } },
    ...says('Noted.'),
    { type: 'finish' },
  ];
  await compare(replays(first, second), [{ say: 'Hi' }, { output: 'standard' }, { say: 'Thanks' }]);
});

test("LangChain's tool messages are drawn once, and one with an error status is a failure", async () => {
  const events = [
    ['ok', 'success', JSON.stringify(note('Arc'))],
    ['bad', 'error', 'Out of stock'],
  ].flatMap(([toolCallId, status, content]) => {
    const output = new ToolMessage({
      id: `result-${toolCallId}`,
      tool_call_id: toolCallId,
      name: 'find',
      status,
      content,
    });
    return [
      ['tools', { event: 'on_tool_start', toolCallId, name: 'find', input: {} }],
      ['tools', { event: 'on_tool_end', toolCallId, name: 'find', output }],
      ['messages', [output, {}]],
    ];
  });
  const chunks = await Array.fromAsync(toUIMessageStream(convertArrayToReadableStream(events)));
  expect(chunks.filter(({ type }) => type.startsWith('tool-output'))).toHaveLength(4);
  const page = await compare(replays(chunks), [{ say: 'Find' }, { say: 'Thanks' }]);
  expect(page.shown()).toEqual([
    'user: Find',
    'searchResults success',
    expect.stringMatching(/ error$/),
    'user: Thanks',
    'assistant: Done.',
  ]);
});
