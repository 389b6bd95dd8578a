import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { CUT_OFF } from '../../src/agents/protocols/history.ts';
import { agUiAgent, calls, chatRoute, connect, partsOf, returning, says, sse, success } from '../support/agents.ts';
import { note } from '../support/app.ts';
import { toolResponse } from '../support/responses.ts';

const lamp = note('Arc lamp', { audioResponse: { text: 'One lamp.' } });
const replying =
  (...replies) =>
  (response) =>
    response.end(sse(...replies.shift()));
const CARD = 'searchResults success';

describe('an AI SDK route', () => {
  test('replies with text and a card, and its second turn has the first, under the same call id', async () => {
    const steps = [[...says('Let me look.'), ...calls('find', { q: 'lamp' })], says('Here it is.'), calls('find')];
    const route = chatRoute(steps, { tools: { find: returning(() => lamp) } });
    const { page, endpoint, id, app } = await connect(route);
    expect(page.stream.named('hello')[0].connected).toBe(true);
    expect((await page.say('Lamps?')).speech).toBeUndefined();
    expect(page.shown()).toEqual(['user: Lamps?', 'assistant: Let me look.', CARD, 'assistant: Here it is.']);
    expect(page.entries()[2]).toContain('data-speech="One lamp."');
    expect(page.reports()).toEqual([success('find', lamp)]);
    expect(endpoint.requests[0].body).toMatchObject({ id, trigger: 'submit-message' });

    await page.say('More');
    expect(page.shown().slice(4)).toEqual(['user: More', CARD, 'assistant: Done.']);
    expect(page.reports()).toHaveLength(2);
    expect(route.prompts()[2]).toMatchObject([
      { role: 'user', content: [{ text: 'Lamps?' }] },
      { role: 'assistant', content: [{ text: 'Let me look.' }, { toolName: 'find', input: { q: 'lamp' } }] },
      { role: 'tool', content: [{ output: { value: lamp } }] },
      { role: 'assistant', content: [{ text: 'Here it is.' }] },
      { role: 'user', content: [{ text: 'More' }] },
    ]);
    expect((await app.request('GET', '/metrics')).text).toContain('cuecard_turns_total{outcome="finished"} 2\n');
  });

  test('has its text spoken at the finish if no card spoke, and never its reasoning', async () => {
    const signed = { providerMetadata: { anthropic: { signature: 'abc' } } };
    const thinks = [
      { type: 'reasoning-start', id: 'r' },
      { type: 'reasoning-delta', id: 'r', delta: 'Musing' },
      { type: 'reasoning-end', id: 'r', ...signed },
    ];
    const route = chatRoute([[...thinks, ...says('We open at **nine**.')]]);
    const { page } = await connect(route);
    expect((await page.say('When?')).speech).toEqual({ text: 'We open at nine.', lang: 'en-US' });
    await page.say('Thanks');
    expect(page.stream.raw).not.toContain('Musing');
    expect(partsOf(route.prompts()[1], 'reasoning')).toMatchObject([{ providerOptions: signed.providerMetadata }]);
  });

  test('gets only the new message, with UUIDs and the extra keys, without history', async () => {
    const settings = { history: false, body: { selectedChatModel: 'small', id: 'ignored' } };
    const { page, endpoint, id } = await connect((response) => response.end(sse(...says('Hi'), { type: 'finish' })), {
      endpoint: settings,
    });
    await page.say('One');
    await page.say('Two');
    const { body } = endpoint.requests[1];
    const message = { id: expect.any(String), role: 'user', parts: [{ type: 'text', text: 'Two' }] };
    expect(body).toEqual({ id, trigger: 'submit-message', selectedChatModel: 'small', message });
    z.uuid().array().parse([body.id, body.message.id]);
  });

  test("shows a generator's values as progress, and reports its last once", async () => {
    const goOn = Promise.withResolvers();
    const find = returning(async function* () {
      yield note('So far');
      await goOn.promise;
      yield lamp;
    });
    const { page } = await connect(chatRoute([calls('find')], { tools: { find } }));
    await page.send('Go');
    await page.shows(['user: Go', 'searchResults partial']);
    goOn.resolve();
    await page.ended(1);
    expect(page.shown()).toEqual(['user: Go', CARD, 'assistant: Done.']);
    expect(page.reports()).toEqual([success('find', lamp)]);
    expect(page.stream.raw.match(/data-speech=/g)).toHaveLength(1);
  });

  test('goes on after a tool that throws, bad input, an unknown tool and a tool that it does not run', async () => {
    const tools = { find: returning(() => Promise.reject(new Error('No'))), locate: returning(undefined) };
    const step = [calls('find', {}, 'a'), calls('find', { q: 1 }, 'b'), calls('nope', {}, 'c'), calls('locate')].flat();
    const route = chatRoute([step], { tools });
    const { page, endpoint } = await connect(route);
    await page.say('Go');
    expect(page.shown()).toEqual(['user: Go', 'notice error', 'notice error', 'notice error']);
    expect(page.reports().map(({ status }) => status)).toEqual(['error', 'error', 'error']);
    await page.say('Again');
    expect(endpoint.errors).toEqual([]);
    expect(partsOf(route.prompts()[1], 'tool-result').at(-1).output).toEqual({ type: 'error-text', value: CUT_OFF });
  });

  test('retracts a step that is reset, from the page, the callback and the history', async () => {
    const call = { toolCallId: 'a', toolName: 'find', input: {} };
    const first = [
      { type: 'start-step' },
      ...says('Wrong'),
      { type: 'tool-input-available', ...call },
      { type: 'tool-output-available', toolCallId: 'a', output: note('Wrong', { audioResponse: { text: 'Wrong' } }) },
      { type: 'tool-input-available', ...call, toolCallId: 'b' },
      { type: 'tool-approval-request', toolCallId: 'b', approvalId: 'p' },
      { type: 'reset-step' },
      { type: 'data-weather', data: 1 },
      ...says('Right'),
      { type: 'finish' },
    ];
    const { page, endpoint } = await connect(replying(first, [{ type: 'finish' }]));
    expect((await page.say('Go')).speech?.text).toBe('Right');
    await page.say('Yes');
    expect(page.shown()).toEqual(['user: Go', 'assistant: Right', 'user: Yes', 'notice failed']);
    expect(page.reports()).toEqual([]);
    expect(JSON.stringify(endpoint.requests[1].body)).not.toMatch(/Wrong|find/);
  });

  test.each(['abort', 'error'])('that ends with %s leaves a cut-off call as an error in the history', async (type) => {
    const started = { type: 'tool-input-start', toolCallId: 'a', toolName: 'find' };
    const { page, endpoint } = await connect(replying([...says('Hm'), started, { type, errorText: 'Secret' }]));
    await page.say('Go');
    expect(page.shown()).toEqual(['user: Go', 'assistant: Hm', 'notice failed']);
    expect(page.stream.raw).not.toContain('Secret');
    const route = chatRoute([], { tools: { find: returning(() => lamp) } });
    endpoint.respond = route;
    await page.say('Well?');
    expect(page.shown().at(-1)).toBe('assistant: Done.');
    expect(partsOf(route.prompts()[0], 'tool-result')).toMatchObject([{ output: { value: CUT_OFF } }]);
  });

  test('completes a call whose card is refused', async () => {
    const broken = toolResponse(
      'productList',
      { products: 'private words' },
      { audioResponse: { text: 'Two lamps.' } },
    );
    const route = chatRoute([calls('find')], { tools: { find: returning(() => broken) } });
    const { page, app } = await connect(route);
    await page.say('Go');
    expect(page.shown()).toEqual(['user: Go', 'notice error', 'assistant: Done.']);
    expect(page.entries()[1]).toContain('data-speech="Two lamps."');
    expect(page.reports()).toEqual([success('find', broken)]);
    expect(app.logs.join()).toContain('uiData.products');
    expect(app.logs.join()).not.toContain('private words');
  });

  test('gets an answer as a user message, unless a tool is waiting for it', async () => {
    const calendar = toolResponse('datePicker', {});
    const wait = returning(async () => (await app.post(id, calendar, { wait: 20 })).json.answer.value);
    const route = chatRoute([calls('wait'), says('Noted.'), calls('pick')], {
      tools: { wait, pick: returning(() => calendar) },
    });
    const { page, app, id, endpoint } = await connect(route);
    await page.send('Book');
    await expect.poll(page.questions).toHaveLength(1);
    await page.turn(() => page.answer({ value: '2027-03-09' }));
    expect(page.reports().at(-1)).toEqual(success('wait', '2027-03-09'));

    await page.say('Another');
    await page.turn(() => page.answer({ value: '2027-03-10' }));
    expect(endpoint.requests.map(({ body }) => body.messages.at(-1).parts[0].text)).toEqual([
      'Book',
      'Another',
      expect.stringContaining('March 10, 2027'),
    ]);
    expect((await app.request('GET', `/v1/conversations/${id}/answers`)).json.answers).toHaveLength(2);
  });
});

describe('an AG-UI agent', () => {
  const endpoint = { protocol: 'ag-ui' };
  const result = { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: JSON.stringify(lamp) };
  const start = { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'find', parentMessageId: 'm' };

  test('replies with text and a card, and its later runs have the earlier ones', async () => {
    const first = [
      { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' },
      { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: 'Looking.' },
      { type: 'TEXT_MESSAGE_END', messageId: 'm' },
      start,
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"q":' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '1}' },
      { type: 'TOOL_CALL_END', toolCallId: 'c' },
      { type: 'STATE_SNAPSHOT', snapshot: {} },
      result,
      result,
    ];
    const second = [
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'again', delta: '{}' },
      { ...result, content: [{ type: 'text', text: result.content }] },
      { type: 'TEXT_MESSAGE_CHUNK', messageId: 'n', delta: 'In ' },
      { type: 'TEXT_MESSAGE_CHUNK', delta: 'chunks.' },
    ];
    const { page, id, endpoint: agent } = await connect(agUiAgent(first, second), { endpoint });
    const { id: runId } = await page.say('One');
    await page.say('Two');
    await page.say('Three');
    expect(agent.errors).toEqual([]);
    expect(page.shown()).toEqual([
      ...['user: One', 'assistant: Looking.', CARD],
      ...['user: Two', CARD, 'assistant: In chunks.', 'user: Three', 'notice failed'],
    ]);
    expect(page.reports()).toEqual([success('find', lamp), success('again', lamp)]);
    expect(agent.requests[0].body).toMatchObject({ threadId: id, runId });
    expect(agent.requests[1].body.messages).toMatchObject([
      { role: 'user', content: 'One' },
      { id: 'm', content: 'Looking.', toolCalls: [{ id: 'c', function: { name: 'find', arguments: '{"q":1}' } }] },
      { role: 'tool', toolCallId: 'c', content: result.content },
      { role: 'user', content: 'Two' },
    ]);
  });

  test('that ends with RUN_ERROR leaves a cut-off call as an error in the history', async () => {
    const half = { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"q' };
    const rig = await connect(agUiAgent([start, half, { type: 'RUN_ERROR', message: 'No' }]), { endpoint });
    await rig.page.say('One');
    expect(rig.page.shown()).toEqual(['user: One', 'notice failed']);
    await rig.page.say('Two');
    expect(rig.endpoint.errors).toEqual([]);
    expect(rig.endpoint.requests[1].body.messages.slice(1, 3)).toMatchObject([
      { toolCalls: [{ function: { arguments: '{}' } }] },
      { role: 'tool', error: CUT_OFF },
    ]);
  });

  test('gets only the new message, and the extra keys, without history', async () => {
    const body = { forwardedProps: { shop: 7 } };
    const rig = await connect(agUiAgent(), { endpoint: { ...endpoint, history: false, body } });
    await rig.page.say('One');
    await rig.page.say('Two');
    expect(rig.endpoint.errors).toEqual([]);
    expect(rig.endpoint.requests[1].body).toMatchObject({ ...body, messages: [{ content: 'Two' }] });
  });
});
