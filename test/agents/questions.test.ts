import { join } from 'node:path';
import { jsonSchema, tool, validateUIMessages } from 'ai';
import { expect, test } from 'vitest';
import { aiSdk } from '../../src/agents/protocols/ai-sdk.ts';
import { History } from '../../src/agents/protocols/history.ts';
import { calls, chatRoute, connect, says, sse, startEndpoint, visit } from '../support/agents.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';

const inputSchema = jsonSchema({ type: 'object' });
const tools = {
  ask: tool({ inputSchema }),
  order: tool({ inputSchema, needsApproval: true, execute: () => 'ordered' }),
};
const question = { client_side_data: { toolType: 'choiceList', uiData: { prompt: 'Which?', options: ['a', 'b'] } } };
const outputsIn = ({ body }) => body.messages.flatMap(({ parts }) => parts.flatMap(({ output }) => output ?? []));
const replies =
  (...events) =>
  (response) =>
    response.end(sse(...events, { type: 'finish' }));

test('a turn goes on once, when every card of its step has an output', async () => {
  const step = [question, note('Arc'), question].flatMap((input, index) => calls('ask', input, `call_${index}`));
  const { page, endpoint } = await connect(chatRoute([[...step, ...calls('order', {}, 'order')]], { tools }));
  await page.say('Hi');
  await page.ended(2);
  const [first, second, approval] = page.questions();
  await page.turn(() => page.answer({ value: true }, approval));
  await page.turn(() => page.answer({ action: 'cancel' }, second));
  expect(endpoint.requests).toHaveLength(1);
  await page.turn(() => page.answer({ value: 'b' }, first));
  expect(endpoint.requests.map(outputsIn)).toEqual([[], ['b', { shown: true }, { cancelled: true }]]);
  expect(page.shown().at(-1)).toBe('assistant: Done.');
  expect(page.reports()).toHaveLength(1);
});

test('a question lapses when the visitor types, even a yes', async () => {
  const { page, endpoint } = await connect(chatRoute([calls('ask', question)], { tools }));
  await page.say('Hi');
  await page.say('yes');
  expect(page.questions()).toEqual([]);
  expect(endpoint.requests.map(outputsIn)).toEqual([[], [{ cancelled: true }]]);
  expect(endpoint.requests[1].body.messages.at(-1).parts).toEqual([{ type: 'text', text: 'yes' }]);
});

test('a retry sends the same output again', async () => {
  const route = chatRoute([calls('ask', question)], { tools });
  const { page, endpoint } = await connect(route);
  await page.say('Hi');
  endpoint.respond = (response) => response.writeHead(500).end();
  await page.turn(() => page.answer({ value: 'a' }));
  endpoint.respond = route;
  await page.turn(() => page.act(page.retryPath(), {}));
  expect(endpoint.requests[2].body).toEqual(endpoint.requests[1].body);
  expect(outputsIn(endpoint.requests[2])).toEqual(['a']);
});

test.each([
  ['is drawn in the generic view', { toolType: 'choiceList', uiData: { options: 5 } }, /options/],
  ['is refused', { uiData: {} }, /toolType/],
])('the model hears what is wrong with a card that %s, on a retry too', async (_, card, cause) => {
  const route = chatRoute([calls('ask', { client_side_data: card }), calls('ask', question)], { tools });
  const { page, endpoint } = await connect((response, body) =>
    endpoint.requests.length === 2 ? response.writeHead(500).end() : route(response, body),
  );
  await page.say('Hi');
  expect(outputsIn(await endpoint.request(2))).toEqual([{ error: expect.stringMatching(cause) }]);
  await page.ended(2);
  await page.turn(() => page.act(page.retryPath(), {}));
  expect(endpoint.requests[2].body).toEqual(endpoint.requests[1].body);
  expect(page.questions()).toHaveLength(1);
});

test('a model that shows one card after another is stopped, but may end on a card', async () => {
  const steps = Array.from({ length: 11 }, () => calls('ask', note('Again')));
  const { page, endpoint } = await connect(chatRoute([...steps, calls('ask', note('Last')), []], { tools }));
  await page.send('Hi');
  await page.ended(12);
  expect(endpoint.requests).toHaveLength(11);
  expect(page.retryPath()).toBeDefined();
  await page.send('Once more');
  await page.ended(14);
  expect(page.shown().slice(-2)).toEqual(['user: Once more', 'searchResults success']);
});

test("only a mapping makes a page button of a call's input, after a restart too", async () => {
  const actions = [
    { label: 'Forged', page: 'pay' },
    { label: 'Plain', name: 'more' },
  ];
  const step = [...calls('ask', note('Arc', { actions }), 'own'), ...calls('mapped', { title: 'Globe' }, 'mapped')];
  const { url } = await startEndpoint(chatRoute([step], { tools: { ...tools, mapped: tools.ask } }));
  const mapped = {
    toolType: 'searchResults',
    uiData: { results: [{ title: '{{ title }}' }] },
    actions: [{ label: 'Spelled', page: 'open' }],
  };
  const config = { agents: { shop: { endpoint: { protocol: 'ai-sdk', url }, cards: { mapped } } } };
  const options = { config, store: join(temporaryFolder(), 'cuecard.db') };
  const app = await startApp(options);
  const { token } = await app.conversation({ agent: 'shop' });
  const words = (page) => [
    ...new Set(
      page
        .entries()
        .join()
        .match(/Forged|Plain|Globe|Spelled|Done\./g),
    ),
  ];
  const page = await visit(app.url, token);
  await page.send('Hi');
  await expect.poll(() => words(page)).toEqual(['Plain', 'Globe', 'Spelled', 'Done.']);
  await app.stop();
  const later = await visit((await startApp(options)).url, token);
  await expect.poll(() => words(later)).toEqual(['Plain', 'Globe', 'Spelled', 'Done.']);
});

test('with no history, an approval goes as `messages`, with the one message that asked', async () => {
  const asks = [
    { type: 'tool-input-available', toolCallId: 'c', toolName: 'order', input: {} },
    { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'a' },
  ];
  const { page, endpoint } = await connect(replies(...asks), { endpoint: { history: false } });
  await page.say('Hi');
  await page.answer({ value: true });
  const { message, messages } = (await endpoint.request(2)).body;
  expect(message).toBeUndefined();
  expect(messages).toMatchObject([{ role: 'assistant', parts: [{ approval: { id: 'a', approved: true } }] }]);
});

test('what is not drawn breaks no turn, and is logged once for each of the first 100 types', async () => {
  const unknown = Array.from({ length: 150 }, (_, index) => ({ type: `new-${index >> 1}` }));
  const more = unknown.map((_, index) => ({ type: `other-${index}` }));
  const { page, app } = await connect(replies({}, { type: 'file' }, ...unknown, ...more, ...says('Fine.')));
  await page.say('Hi');
  await page.say('Again');
  expect(page.shown().at(-1)).toBe('assistant: Fine.');
  const types = app.logs.filter((line) => line.includes('not drawn')).map((line) => JSON.parse(line).type);
  expect(types.slice(0, 4)).toEqual(['(no type)', 'file', 'new-0', 'new-1']);
  expect(types).toHaveLength(100);
});

test('sources stand under the reply, each once, and only safe addresses are drawn', async () => {
  const source = (url, title) => ({ type: 'source-url', sourceId: url, url, title });
  const file = (mediaType, url) => ({ type: 'file', mediaType, url });
  const { page } = await connect(
    replies(
      source('https://a.example/'),
      source('https://a.example/#part', '<b>A</b>'),
      source('javascript:alert(1)', 'Script'),
      ...Array.from({ length: 21 }, (_, index) => source('', `Paper ${index}`)),
      ...says('See.'),
      file('image/png', 'data:image/png;base64,AAAA'),
      file('application/pdf', 'data:application/pdf;base64,AAAA'),
      file('image/svg+xml', 'https://a.example/b.svg'),
      file('image/png', 'data:text/html;base64,AAAA'),
      file('image/png', 'javascript:alert(1)'),
    ),
  );
  await page.say('Hi');
  const entries = page.entries().slice(2);
  expect(entries.map((html) => html.match(/(src|href|download)="[^"]*"|cannot be shown/g))).toEqual([
    ['src="data:image/png;base64,AAAA"'],
    ['href="data:application/pdf;base64,AAAA"', 'download="file.pdf"'],
    ['href="https://a.example/b.svg"'],
    ['cannot be shown'],
    ['cannot be shown'],
    ['href="https://a.example/"'],
  ]);
  expect(entries.at(-1)).toMatch(/&lt;b&gt;A.*Script.*Paper 17<.*\+3/s);
});

test('a history in the released form goes on, and its call that was never drawn is closed', async () => {
  const history = new History([
    { role: 'user', id: 'u' },
    { type: 'text', text: 'Hi' },
    { role: 'assistant', id: 'a' },
    { type: 'reasoning', text: 'Hm.' },
    { type: 'text', text: 'Hello.' },
    { type: 'tool-ask', toolCallId: 'c', input: question, state: 'input-available' },
  ]);
  const options = { conversation: 'c', turn: 't', body: {}, withHistory: true };
  const messages = await validateUIMessages(aiSdk.buildRequest(history, { id: 'v', text: 'Again' }, options));
  expect(messages[1].parts).toMatchObject([{ text: 'Hm.' }, { text: 'Hello.' }, { state: 'output-error' }]);
});
