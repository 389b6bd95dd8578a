import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request as post } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { sse, visit } from './agents.ts';
import { clientOf, KEY, note, temporaryFolder } from './app.ts';
import { listen } from './ports.ts';
import { cleanEnvironment, Program } from './process.ts';

const SECRET = `whsec_${Buffer.alloc(32, 1).toString('base64')}`;
const REPLY = sse(
  { type: 'start' },
  { type: 'text-start', id: 't' },
  { type: 'text-delta', id: 't', delta: 'Late.' },
  { type: 'text-end', id: 't' },
  { type: 'finish' },
);

const CLIENT = `
import { Transport } from './src/client/transport.ts';
const [url, apiKey, id, silenceMs] = process.argv.slice(1);
const transport = new Transport({ url, apiKey, retries: 0 });
const path = '/v1/conversations/' + id;
async function* push() {
  yield Buffer.from('data: {"type":"start"}\\n\\n');
  await new Promise((resolve) => setTimeout(resolve, Number(silenceMs)));
  yield Buffer.from('data: {"type":"finish"}\\n\\n');
}
const outcomes = await Promise.allSettled([
  transport.text({ method: 'GET', path: path + '/answers', wait: silenceMs / 1000 }),
  transport.text({ path: path + '/streams/ai-sdk', type: 'text/event-stream', body: ReadableStream.from(push()) }),
]);
console.log(outcomes.map(({ reason }) => reason?.cause?.cause?.code ?? reason?.message ?? 'ok').join());
`;

export const ALL_HELD = {
  bareFetch: 'UND_ERR_HEADERS_TIMEOUT',
  toolHeaders: 200,
  toolBody: 200,
  agentHeaders: 'assistant: Late.',
  agentBody: 'assistant: Late.',
  webhook: 'answered',
  clientWaitAndPush: 'ok,ok',
};

/** Makes every kind of call stay silent at once, from Node processes started with `nodeArgs`, and says how each ended. */
export async function holdEveryCall(silenceMs, nodeArgs = []) {
  const webhook = Promise.withResolvers();
  const slow = createServer(async (request, response) => {
    request.resume();
    const isAgent = request.url.startsWith('/agent');
    response.setHeader('Content-Type', isAgent ? 'text/event-stream' : 'application/json');
    if (request.url.endsWith('/body')) response.write(isAgent ? ': wait\n\n' : ' ');
    await sleep(silenceMs);
    if (request.url === '/webhook') webhook.resolve(request.socket.destroyed ? 'hung up' : 'answered');
    response.end(isAgent ? REPLY : JSON.stringify(note('Late')));
  });
  const origin = `http://127.0.0.1:${await listen(slow)}`;
  onTestFinished(() => slow.close().closeAllConnections());
  const agents = {
    tools: {
      tools: Object.fromEntries(
        ['headers', 'body'].map((at) => [at, { url: `${origin}/tool/${at}`, timeoutMs: 600_000 }]),
      ),
    },
    headers: { endpoint: { protocol: 'ai-sdk', url: `${origin}/agent/headers` } },
    body: { endpoint: { protocol: 'ai-sdk', url: `${origin}/agent/body` } },
    webhook: { endpoint: { protocol: 'webhook', url: `${origin}/webhook`, secret: SECRET } },
  };
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(config, JSON.stringify({ agents }));
  const env = {
    ...cleanEnvironment(),
    PORT: '0',
    CUECARD_API_KEY: KEY,
    CUECARD_STORE: ':memory:',
    CUECARD_CONFIG: config,
    CUECARD_TURN_TIMEOUT_MS: '600000',
    CUECARD_WEBHOOK_TIMEOUT_MS: '600000',
    CUECARD_JOB_LEASE_MS: '900000',
  };
  function node(...args) {
    const program = new Program(process.execPath, [...nodeArgs, ...args], { env });
    onTestFinished(() => program.kill('SIGKILL'));
    return program;
  }
  async function printedBy(script, ...args) {
    const program = node('--input-type=module', '-e', script, ...args);
    await program.exited;
    return program.output.trim();
  }
  const [, url] = await node('src/server.ts').printed(/"url":"(http:[^"]+)\/"/);
  const api = clientOf(url);

  // Not `fetch`, which would give up in this process too.
  async function callTool(name) {
    const { id } = await api.conversation({ agent: 'tools' });
    const headers = { Authorization: `Bearer ${KEY}`, 'Content-Type': 'application/json' };
    const call = post(`${url}/v1/agents/tools/tools/${name}?conversation=${id}`, { method: 'POST', headers }).end('{}');
    const [response] = await once(call, 'response');
    return response.resume().statusCode;
  }
  async function say(agent) {
    const page = await visit(url, (await api.conversation({ agent })).token);
    await page.send('Hello');
    return page;
  }
  async function reply(agent) {
    const page = await say(agent);
    const hasEnded = () => page.stream.named('turn').some(({ running }) => !running);
    await expect.poll(hasEnded, { timeout: silenceMs + 15_000, interval: 100 }).toBe(true);
    return page.shown().at(-1);
  }
  const calls = {
    bareFetch: printedBy('await fetch(process.argv[1]).catch((error) => console.log(error.cause.code))', origin),
    toolHeaders: callTool('headers'),
    toolBody: callTool('body'),
    agentHeaders: reply('headers'),
    agentBody: reply('body'),
    webhook: say('webhook').then(() => webhook.promise),
    clientWaitAndPush: api
      .conversation({ agent: 'tools' })
      .then(({ id }) => printedBy(CLIENT, url, KEY, id, String(silenceMs))),
  };
  return Object.fromEntries(await Promise.all(Object.entries(calls).map(async ([name, call]) => [name, await call])));
}
