import { expect, test } from 'vitest';
import { connect, encodeAgUi, says, sse, visit } from '../support/agents.ts';
import { toolResponse } from '../support/responses.ts';

const output = toolResponse('choiceList', { options: ['tea', 'coffee'] });
const aiSdk = (text, ends) =>
  sse(
    ...says(text),
    { type: 'tool-input-available', toolCallId: 'a', toolName: 'ask', input: {} },
    { type: 'tool-output-available', toolCallId: 'a', output },
    ...(ends ? [{ type: 'finish' }] : []),
  );
const agUi = (delta, ends) =>
  encodeAgUi(
    { type: 'TEXT_MESSAGE_CHUNK', messageId: delta, delta },
    { type: 'TOOL_CALL_CHUNK', toolCallId: 'a', toolCallName: 'ask', delta: '{}' },
    { type: 'TOOL_CALL_RESULT', messageId: `r${delta}`, toolCallId: 'a', content: JSON.stringify(output) },
    ...(ends ? [{ type: 'RUN_FINISHED', threadId: 't', runId: 'r' }] : []),
  );

test.each([
  ['ai-sdk', aiSdk],
  ['ag-ui', agUi],
])('with %s, a retry replaces what broke off on every page and in the history', async (protocol, reply) => {
  const replies = [reply('Before', true), reply('Broken'), reply('Broken again'), reply('Whole', true)];
  const { app, token, page, endpoint } = await connect((response) => response.end(replies.shift()), {
    endpoint: { protocol },
  });
  await page.say('One');
  await page.say('Two');
  const broken = page.questions()[1];
  await page.turn(() => page.act(page.retryPath()));
  await page.turn(() => page.act(page.retryPath()));

  const expected = [
    'user: One',
    'assistant: Before',
    'choiceList success',
    'user: Two',
    'assistant: Whole',
    'choiceList success',
  ];
  expect([page.shown(), (await visit(app.url, token)).shown()]).toEqual([expected, expected]);
  expect(endpoint.requests[3].body.messages).toEqual(endpoint.requests[1].body.messages);
  expect((await page.act(`cards/${broken}/answer`, { value: 'tea' })).status).toBe(404);
});
