import { readFileSync } from 'node:fs';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { expect, test } from 'vitest';
import { agUi } from '../../src/agents/protocols/ag-ui.ts';
import { History } from '../../src/agents/protocols/history.ts';
import { connect, sse } from '../support/agents.ts';
import { note } from '../support/app.ts';

/** Each run is a list of events, or makes one from the request. It finishes, unless it has ended itself. */
async function start(runs, endpoint = {}, options = {}) {
  const respond = (response, body) => {
    RunAgentInputSchema.parse(body);
    const run = runs.shift() ?? [says('Done.')];
    response.end(sse(...(typeof run === 'function' ? run(body) : run), { type: 'RUN_FINISHED' }));
  };
  const started = await connect(respond, { endpoint: { protocol: 'ag-ui', ...endpoint }, ...options });
  return { ...started, sent: async (number) => (await started.endpoint.request(number)).body };
}
const says = (delta, messageId = delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
const calls = (toolCallId, input = {}) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId,
  toolCallName: 'act',
  delta: JSON.stringify(input),
});
const returns = (toolCallId, content) => ({ type: 'TOOL_CALL_RESULT', messageId: 'streamed', toolCallId, content });
const asks = (...interrupts) => ({ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } });
const custom = (id, value) => ({ type: 'CUSTOM', name: 'on_interrupt', value, rawEvent: { id } });
const lines = ({ messages }) => messages.map(({ role, content }) => `${role}: ${content ?? 'calls'}`);
const resolved = (interruptId, payload) => ({ interruptId, status: 'resolved', payload });
const FAILS = { type: 'RUN_ERROR' };
const approval = { id: 'a', reason: 'tool_call', toolCallId: 'c' };
const responseSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const form = { id: 'f', reason: 'input_required', message: 'Where to?', responseSchema };
const retry = (page) => page.turn(() => page.act(page.retryPath()));

test('a snapshot replaces the history, keeps what follows it, and draws what was never streamed', async () => {
  const toolCalls = [{ id: 'c', type: 'function', function: { name: 'act', arguments: '{}' } }];
  const own = [
    { id: 'm1', role: 'assistant', toolCalls },
    { id: 'm2', role: 'tool', toolCallId: 'c', content: 'ok' },
    { id: 'm3', role: 'assistant', content: 'Streamed.' },
    { id: 'm4', role: 'assistant', content: 'Unstreamed.' },
  ];
  const { page, sent } = await start([
    ({ messages }) => [
      calls('c'),
      returns('c', 'ok'),
      says('Streamed.'),
      { type: 'MESSAGES_SNAPSHOT', messages: [...messages, ...own] },
      says('Later.'),
    ],
  ]);
  await page.say('Hi');
  expect(page.shown().toSorted()).toEqual([
    'assistant: Later.',
    'assistant: Streamed.',
    'assistant: Unstreamed.',
    'user: Hi',
  ]);
  await page.say('More');
  expect((await sent(2)).messages.slice(1, -1)).toEqual([
    ...own,
    { id: 'Later.', role: 'assistant', content: 'Later.' },
  ]);
});

test('the state of a finished run goes with the next, and what is not drawn is logged once', async () => {
  const add = (path) => ({ type: 'STATE_DELTA', delta: [{ op: 'add', path, value: 2 }] });
  const step = { type: 'STEP_STARTED' };
  const { app, page, sent } = await start(
    [
      [add('/cart/-'), add('/no/such'), add('/__proto__/x'), step, step, says('One.')],
      [add('/lost'), FAILS],
      [{ type: 'STATE_SNAPSHOT', snapshot: { a: 1 } }, add('/b'), says('Two.')],
    ],
    { body: { state: { cart: [1] } } },
  );
  await page.say('1');
  await page.say('2');
  await retry(page);
  await page.say('3');
  const states = await Promise.all([1, 2, 3, 4].map(async (number) => (await sent(number)).state));
  expect(states).toEqual([{ cart: [1] }, { cart: [1, 2] }, { cart: [1, 2] }, { a: 1, b: 2 }]);
  expect(app.logs.join().match(/STEP_STARTED|STATE_DELTA/g)).toEqual(['STATE_DELTA', 'STEP_STARTED']);
});

test('a state that doubles itself fails the turn at the limit', async () => {
  const delta = Array.from({ length: 40 }, (_, index) => ({ op: 'copy', from: '', path: `/k${index}` }));
  const { app, page } = await start(
    [[{ type: 'STATE_DELTA', delta }, says('Hi.')]],
    {},
    { maxConversationBytes: 9000 },
  );
  await page.say('Hi');
  expect(app.logs.join()).toContain('state has too many bytes');
});

test('an approval that comes in both forms is asked once, and its call is in the history once', async () => {
  const call = calls('c', { order: 'A1' });
  const { page, sent } = await start([
    [call, custom('a', JSON.stringify(approval)), asks(approval)],
    [call, returns('c', JSON.stringify(note('Receipt')))],
  ]);
  await page.say('Cancel');
  expect(page.questions()).toHaveLength(1);
  expect(page.entries().at(-1)).toContain('A1');
  await page.say('yes');
  expect((await sent(2)).resume).toEqual([resolved('a', { approved: true })]);
  expect(lines(await sent(2))).toEqual(['user: Cancel', 'assistant: calls']);
  expect(page.entries().at(-1)).toContain('Receipt');
  await page.say('Thanks');
  const third = await sent(3);
  expect(third.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user']);
  expect(third.resume).toBeUndefined();
});

test('the next text answers a question, also on a retry, and is no message', async () => {
  const { page, sent } = await start([[custom('q', 'Which city?')], [says('Broken'), FAILS]]);
  await page.say('Hi');
  expect(page.shown().at(-1)).toBe('assistant: Which city?');
  await page.say('Leeds');
  await retry(page);
  expect((await sent(3)).resume).toEqual([resolved('q', 'Leeds')]);
  expect(lines(await sent(3))).toEqual(['user: Hi']);
});

test('an interrupt with no id is resumed by a command', async () => {
  const { page, sent } = await start([[custom(undefined, '{"question":"Which city?"}')]]);
  await page.say('Hi');
  await page.say('Leeds');
  expect((await sent(2)).forwardedProps).toEqual({ command: { resume: 'Leeds' } });
});

test('several interrupts are resumed together, after the last answer', async () => {
  const { page, sent } = await start([[asks(approval, form, { id: 'q', reason: 'ask', message: 'Your name?' })]]);
  await page.say('Hi');
  const [first, second, third] = page.questions();
  await page.turn(() => page.answer({ value: { answer: 'Ann' } }, third));
  await page.turn(() => page.answer({ value: false }, first));
  await page.turn(() => page.answer({ value: { city: 'Leeds' } }, second));
  expect((await sent(2)).resume).toEqual([
    resolved('a', { approved: false }),
    resolved('f', { city: 'Leeds' }),
    resolved('q', 'Ann'),
  ]);
  expect(page.retryPath()).toBeUndefined();
});

test('a text refuses what is open in a run of its own, and then goes by itself', async () => {
  const { page, sent } = await start([[asks(approval, form)], []]);
  await page.say('Hi');
  await page.send('Opening hours?');
  expect((await sent(2)).resume).toEqual([
    resolved('a', { approved: false }),
    { interruptId: 'f', status: 'cancelled' },
  ]);
  expect(lines(await sent(2))).toEqual(['user: Hi']);
  expect((await sent(3)).resume).toBeUndefined();
  expect(lines(await sent(3))).toEqual(['user: Hi', 'user: Opening hours?']);
});

test('an agent that asks again cannot hold a text back, nor drop it from the history', async () => {
  const forgets = ({ messages }) => [{ type: 'MESSAGES_SNAPSHOT', messages: messages.slice(0, 1) }, says('Fine.')];
  const { page, sent } = await start([[asks(form)], [asks(form)], forgets]);
  await page.say('Hi');
  await page.send('Opening hours?');
  expect(lines(await sent(3))).toEqual(['user: Hi', 'user: Opening hours?']);
  await page.send('Well?');
  expect(lines(await sent(4))).toEqual(['user: Hi', 'assistant: Fine.', 'user: Opening hours?', 'user: Well?']);
});

test('a grant whose run failed is not sent with a later text', async () => {
  const { page, sent } = await start([[calls('c'), asks(approval)], [FAILS], [FAILS]]);
  await page.say('Hi');
  await page.say('yes');
  await page.say('Something else');
  expect((await sent(3)).resume).toEqual([resolved('a', { approved: false })]);
  expect(page.entries().join()).toContain('may not have run');
  await retry(page);
  expect((await sent(4)).resume).toBeUndefined();
});

test.for([
  ['2001-01-01T00:00:00Z', { interruptId: 'a', status: 'cancelled' }, true],
  ['2999-01-01T00:00:00Z', resolved('a', { approved: true }), false],
])('a yes to an approval that expires at %s', async ([expiresAt, entry, isLate]) => {
  const { page, sent } = await start([[asks({ ...approval, expiresAt })]]);
  await page.say('Hi');
  await page.turn(() => page.answer({ value: true }));
  expect((await sent(2)).resume).toEqual([entry]);
  expect(page.entries().join().includes('the request had expired')).toBe(isLate);
});

const ask = { client_side_data: { toolType: 'address', answerSchema: responseSchema } };

test.for([true, false])('frontend tools are answered by tool messages, with history %s', async (history) => {
  const { page, sent } = await start([[calls('shows', note('Mug')), calls('asks', ask)], [calls('asks', ask)]], {
    history,
  });
  const outputs = async (number) => lines(await sent(number)).filter((line) => !line.startsWith('assistant'));
  await page.say('Hi');
  await page.ended(2);
  await page.turn(() => page.answer({ value: { city: 'Leeds' } }));
  const first = ['tool: {"shown":true}', 'tool: {"city":"Leeds"}'];
  expect(await outputs(2)).toEqual(history ? ['user: Hi', ...first] : first);
  await page.say('Opening hours?');
  const second = ['tool: {"cancelled":true}', 'user: Opening hours?'];
  expect(await outputs(3)).toEqual(history ? ['user: Hi', ...first, ...second] : second);
});

test.for([
  ['langgraph', ['graph.ts', 'route.ts']],
  ['mastra', ['agent.ts', 'route.ts']],
])('the guide to %s shows the code that is tested', ([name, files]) => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const blocks = [...read(`docs/frameworks/${name}.md`).matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  expect(blocks).toEqual(files.map((file) => read(`test/frameworks/${name}/${file}`)));
});

test('a history in the items of the first release is sent as it was then', () => {
  const call = { id: 'c', name: 'act' };
  const history = new History([
    { id: 'u', role: 'user', content: 'Hi' },
    { id: 'm', role: 'assistant', call, args: '{}', result: { id: 'r', content: 'ok' } },
    null,
    { id: 'm', role: 'assistant', content: 'Done.' },
    { id: 'stray', role: 'assistant', result: { id: 'stray', content: 'late' } },
  ]);
  const toolCalls = [{ id: 'c', type: 'function', function: { name: 'act', arguments: '{}' } }];
  expect(agUi.buildRequest(history, { id: 'n', text: 'More' }, { body: {}, withHistory: true }).messages).toEqual([
    { id: 'u', role: 'user', content: 'Hi' },
    { id: 'm', role: 'assistant', content: 'Done.', toolCalls },
    { id: 'r', role: 'tool', toolCallId: 'c', content: 'ok' },
    { id: 'n', role: 'user', content: 'More' },
  ]);
});
