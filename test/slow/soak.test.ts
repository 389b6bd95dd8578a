import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { closing } from '../faults/cluster.ts';
import { says, sse, startEndpoint } from '../support/agents.ts';
import { clientOf, note, temporaryFolder } from '../support/app.ts';
import { RedisServer } from '../support/redis.ts';
import { toolResponse } from '../support/responses.ts';
import { API_KEY, ServerProcess } from '../support/server.ts';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 10);
const SAMPLES = 10;
const VISITORS = 8;
const MIB = 2 ** 20;
const question = toolResponse('choiceList', { options: ['red'] });

/** One visit. Its connections end in each way that they can, and it is erased or left to expire. */
async function visit(server, number) {
  const { request } = clientOf(server.url);
  const { id, token } = await server.conversation({ agent: 'shop' });
  const open = (path, key) => {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    socket.write(`GET ${path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${key}\r\n\r\n`);
    return socket;
  };
  const [polite, rude, deaf] = [1, 2, 3].map(() => open('/v1/widget/stream?reports=new&styles=1', token));
  const waiting = open(`/v1/conversations/${id}/answers?wait=60`, API_KEY);
  for (const socket of [polite, rude, waiting]) socket.resume();

  await server.post(id, undefined, { call: 'left', status: 'pending', turn: 'silent' });
  await server.post(id, note(`Card ${number}`), { call: 'card', status: 'partial' });
  await server.post(id, question, { call: 'card', wait: '0.05' });
  if (number % 2) waiting.destroy();
  expect(
    (await request('POST', '/v1/widget/cards/card/answer', { action: 'submit', value: 'red' }, { key: token })).status,
  ).toBe(200);
  await setTimeout(300);
  if (number % 3 === 0) await server.request('DELETE', `/v1/conversations/${id}`);
  polite.end();
  rude.resetAndDestroy();
  for (const socket of [deaf, waiting]) socket.destroy();
}

async function start(engine, endpoint) {
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { shop: { endpoint: { protocol: 'ai-sdk', url: endpoint.url } } } }));
  const server = new ServerProcess({
    ...(engine === 'redis' && { CUECARD_STORE: closing(await new RedisServer().start()).url }),
    NODE_OPTIONS: `--import=${import.meta.resolve('./probe.ts')}`,
    CUECARD_CONFIG: config,
    CUECARD_HEARTBEAT_MS: '200',
    CUECARD_TURN_TIMEOUT_MS: '2000',
    CUECARD_TURN_LEASE_MS: '5000',
    CUECARD_CONVERSATION_TTL_MS: '10000',
    CUECARD_MAX_TURNS_PER_MINUTE: '1000000',
    CUECARD_MAX_TURNS_PER_HOUR: '1000000',
    CUECARD_STORE_TIMEOUT_MS: '10000',
  });
  return closing(await server.start());
}

async function probe({ program }) {
  program.output = '';
  program.child.kill('SIGUSR2');
  return JSON.parse((await program.printed(/probe (\{.*\})/))[1]);
}

test('connections come and go, memory stays flat, and nothing is left', {
  timeout: (MINUTES + 5) * 60_000,
}, async () => {
  const endpoint = await startEndpoint((response) => response.end(sse(...says('Red it is.'), { type: 'finish' })));
  async function soak(engine) {
    const server = await start(engine, endpoint);
    const idle = await probe(server);
    const samples = [];
    let visits = 0;
    while (samples.length < SAMPLES) {
      const until = Date.now() + (MINUTES * 60_000) / SAMPLES;
      const visitor = async () => {
        while (Date.now() < until) await visit(server, visits++);
      };
      await Promise.all(Array.from({ length: VISITORS }, visitor));
      endpoint.requests.length = 0;
      samples.push(await probe(server));
    }
    const mebibytes = (part) => samples.map((sample) => (sample[part] / MIB).toFixed(1)).join(' ');
    console.log(
      `${engine}: ${visits} visits\n  heap and buffers: ${mebibytes('bytes')}\n  resident: ${mebibytes('rss')}`,
    );

    // The first samples include code that is still being compiled.
    const least = (some) => Math.min(...some.map(({ bytes }) => bytes));
    expect(least(samples.slice(-3)) - least(samples.slice(2, 5))).toBeLessThan(MIB);
    await vi.waitFor(
      async () => {
        const left = await probe(server);
        expect(left).toMatchObject({ subscribers: 0, streams: 0 });
        // An agent's hourly rate keeps a timer, however many requests there were.
        expect(left.timers).toBeLessThan(idle.timers + VISITORS);
        expect(left.responses).toBeLessThan(4 * VISITORS);
      },
      // The last conversation's rate window lasts a minute, and a kept-alive connection 75 seconds.
      { timeout: 100_000, interval: 3000 },
    );
  }
  await Promise.all(['sqlite', 'redis'].map(soak));
});
