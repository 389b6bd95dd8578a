import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cards, createClient, showLiveKit } from '../../../src/client/index.ts';
import { KEY, note, startApp } from '../../support/app.ts';
import { installFramework } from '../install.ts';

const fromRoot = (path) => new URL(`../../../${path}`, import.meta.url);
const lamps = (room) => cards.productList({ products: [{ name: `Arc ${room} lamp`, price: 49.5 }] });
const turnAbout = (room) => [
  { input: `Light my ${room}`, toolCalls: [{ name: 'findLamps', args: { room } }] },
  { input: JSON.stringify(lamps(room)), content: `This suits a ${room}.` },
];

await installFramework('livekit');
const livekit = await import('@livekit/agents');
livekit.initializeLogger({ pretty: false, level: 'silent' });
// The guide's code imports the client by its published name.
const client = fromRoot('src/client/index.ts').href;
const hooks = registerHooks({ resolve: (name, from, next) => next(name === 'cuecard/client' ? client : name, from) });
const { startAgent } = await import('./agent.ts');
hooks.deregister();

async function setUp(script, options = {}) {
  const app = await startApp();
  const { id, token } = await app.conversation();
  const { AgentSession, testing } = livekit.voice;
  const llm = new testing.FakeLLM(script);
  const session = new AgentSession({ llm, vad: null, turnHandling: { turnDetection: 'manual' } });
  onTestFinished(() => session.close());
  return {
    app,
    session,
    conversation: createClient({ url: app.url, apiKey: KEY, retries: 0, ...options }).conversation(id),
    say: (userInput) => session.run({ userInput }).wait(),
    shown: async () => (await app.read(token)).cards,
    lastSaid: () => session.history.items.at(-1).textContent,
  };
}

const holding = (...texts) => texts.map((text) => expect.stringContaining(text));

test('the guide shows the code that is tested, and its types fit those of LiveKit', () => {
  const code = readFileSync(new URL('agent.ts', import.meta.url), 'utf8');
  expect(readFileSync(fromRoot('docs/frameworks/livekit.md'), 'utf8')).toContain(`\`\`\`ts\n${code}\`\`\``);
  const args = ['node_modules/typescript/bin/tsc', '-p', import.meta.dirname];
  const checked = spawnSync(process.execPath, args, { cwd: fromRoot(''), encoding: 'utf8' });
  expect(checked).toMatchObject({ stdout: '', status: 0 });
});

test('a slow Cuecard holds up no turn, and gets each line and card in order until the stop', async () => {
  const gate = Promise.withResolvers();
  let requests = 0;
  const slowFirst = async (...request) => {
    if (requests++ === 0) await gate.promise;
    return fetch(...request);
  };
  const call = await setUp(['hall', 'study', 'shed'].flatMap(turnAbout), { fetch: slowFirst });
  const stop = await startAgent(call.session, call.conversation);
  await call.say('Light my hall');
  await call.say('Light my study');
  expect(requests).toBe(1);
  gate.resolve();
  await stop();
  await call.say('Light my shed');
  await stop();
  expect(call.lastSaid()).toBe('This suits a shed.');
  const turns = ['hall', 'study'].flatMap((room) => [`Light my ${room}`, `Arc ${room} lamp`, `This suits a ${room}.`]);
  expect(await call.shown()).toEqual(holding(...turns));
});

test('a failed tool is a notice, JSON text is a card, and a refused card holds up nothing', async () => {
  const results = {
    fails: () => Promise.reject(new livekit.llm.ToolError('No stock.')),
    refused: async () => ({ client_side_data: { toolType: 'productList', uiData: { products: 3 } } }),
    nothing: async () => {},
    words: async () => 'Done.',
    text: async () => JSON.stringify(note('From text')),
  };
  const names = Object.keys(results);
  const call = await setUp(names.map((name) => ({ input: name, toolCalls: [{ name, args: {} }] })));
  const tools = Object.fromEntries(
    names.map((name) => [name, livekit.llm.tool({ description: name, execute: results[name] })]),
  );
  const onError = vi.fn(() => Promise.reject(new Error('The handler fails too.')));
  const stop = showLiveKit(call.session, call.conversation, { transcript: false, onError });
  await call.session.start({ agent: new livekit.voice.Agent({ instructions: 'You sell lamps.', tools }) });
  for (const name of names) await call.say(name);
  await stop();
  expect(onError.mock.calls).toEqual([[expect.objectContaining({ status: 422 })]]);
  const shown = await call.shown();
  expect([shown[0], shown.at(-1)]).toEqual(holding('error', 'From text'));
  expect(shown.join()).not.toMatch(/No stock|Done\./);
});

test('the call goes on when Cuecard is down, and each loss is reported', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const call = await setUp(turnAbout('hall'));
  await call.app.stop();
  const stop = await startAgent(call.session, call.conversation);
  await call.say('Light my hall');
  await stop();
  expect(call.lastSaid()).toBe('This suits a hall.');
  expect(warn.mock.calls.flat()).toEqual(holding(...Array(3).fill('could not be reached')));
});

test('at most 100 lines wait to be sent', async () => {
  const call = await setUp([]);
  const onError = vi.fn();
  const stop = showLiveKit(call.session, call.conversation, { onError });
  const item = livekit.llm.ChatMessage.create({ role: 'user', content: 'Hello' });
  for (let count = 0; count < 101; count++) call.session.emit('conversation_item_added', { item });
  await stop();
  expect(onError.mock.calls).toEqual([[expect.any(RangeError)]]);
  expect(await call.shown()).toHaveLength(100);
});
