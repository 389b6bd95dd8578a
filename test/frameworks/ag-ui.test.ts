import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { visit } from '../support/agents.ts';
import { startApp, temporaryFolder } from '../support/app.ts';
import { installFramework } from './install.ts';

const NO_TELEMETRY = { MASTRA_TELEMETRY_DISABLED: '1', LANGSMITH_TRACING: 'false', LANGGRAPH_CLI_NO_ANALYTICS: '1' };

async function startAgent(framework) {
  const server = join(await installFramework(framework), 'server.ts');
  const env = { ...NO_TELEMETRY, LOG_LEVEL: 'error' };
  const child = fork(server, { cwd: temporaryFolder(), env, execArgv: [] });
  const exit = once(child, 'exit');
  onTestFinished(() => child.kill('SIGKILL') && exit);
  const [{ port }] = await Promise.race([once(child, 'message'), exit]);
  expect(port, 'The agent has started').toBeDefined();
  const prompts = [];
  child.on('message', ({ prompt }) => prompts.push(prompt));
  return { url: `http://127.0.0.1:${port}/agent`, prompts };
}

test.for([
  { framework: 'langgraph', refusal: /^tool: Kept/, answerCity: (page) => page.send('Leeds') },
  {
    framework: 'mastra',
    refusal: /^tool: .*not approved/,
    answerCity: (page) => page.answer({ value: { city: 'Leeds' } }),
  },
])('$framework holds a conversation across restarts', async ({ framework, refusal, answerCity }) => {
  const { url, prompts } = await startAgent(framework);
  const config = { agents: { shop: { endpoint: { protocol: 'ag-ui', url } } } };
  const options = { config, store: join(temporaryFolder(), 'cuecard.db'), progressMs: 1 };
  let app = await startApp(options);
  const { token } = await app.conversation({ agent: 'shop' });
  let page = await visit(app.url, token);
  async function restart() {
    await app.stop();
    app = await startApp(options);
    page = await visit(app.url, token);
  }

  await page.say('findProducts {"query":"mug"}');
  expect(page.entries().join()).toContain('Blue mug');
  await page.say('cancelOrder {"order":"A1"}');
  expect(page.entries().at(-1)).toMatch(/toolApproval.*A1/s);
  await restart();
  await page.turn(() => page.answer({ value: true }));
  expect(page.shown().at(-1)).toBe('assistant: Heard tool: Cancelled A1.');

  await page.say('cancelOrder {"order":"B2"}');
  await page.turn(() => page.answer({ value: false }));

  await page.say('askForCity {}');
  expect(page.entries().at(-1)).toContain('Which city do you live in?');
  await restart();
  await page.turn(() => answerCity(page));
  expect(page.shown().at(-1)).toBe('assistant: Heard tool: The city is Leeds.');

  // Writing instead of deciding refuses the call, and the words still reach the model.
  await page.say('cancelOrder {"order":"C3"}');
  await page.send('When do you open?');
  await expect.poll(() => page.shown().at(-1)).toBe('assistant: Heard user: When do you open?');

  const exchange = (request, result) => [
    `user: ${request}`,
    `call: ${request.split(' ')[0]}`,
    expect.stringMatching(result),
    expect.stringMatching(/^assistant: /),
  ];
  await expect
    .poll(() => prompts.at(-1))
    .toEqual([
      ...exchange('findProducts {"query":"mug"}', /^tool: .*Blue mug/),
      ...exchange('cancelOrder {"order":"A1"}', /^tool: Cancelled A1/),
      ...exchange('cancelOrder {"order":"B2"}', refusal),
      ...exchange('askForCity {}', /^tool: The city is Leeds/),
      ...exchange('cancelOrder {"order":"C3"}', refusal),
      'user: When do you open?',
    ]);
  expect(prompts).toHaveLength(11);
  expect(page.shown().filter((entry) => entry.startsWith('productList'))).toHaveLength(1);
  expect(page.shown().filter((entry) => entry.startsWith('assistant: H'))).toHaveLength(6);
  expect([page.questions(), page.retryPath()]).toEqual([[], undefined]);
});
