import { writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Program, temporaryFolder } from '../test/support/process.ts';
import { KEY } from './contenders.ts';
import { openStream, post } from './http.ts';
import { peakResident, startNode } from './processes.ts';
import { STALL_CASES, type Stage, type StallCase } from './stall-cases.ts';

const GOAL_MS = 100;
const PATIENCE_MS = 120_000;
const VIEWERS = process.env.VIEWERS?.split(',').map(Number) ?? [1, 250];
const FLAGS = ['--max-old-space-size=256', '--import', import.meta.resolve('./pause-probe.ts')];
const HEADINGS = ['viewers', 'pause ms', 'its CPU', 'most CPU', 'peak MiB', 'kB out', 'took s'];
const LAST_WORDS = 'That was everything';

/** How long the worst inputs keep a server from everyone else. `word` is a pattern that picks rows. */
export default async function stalls(word = ''): Promise<void> {
  const cases = Object.entries(STALL_CASES).filter(([name]) => new RegExp(word, 'i').test(name));
  if (cases.length === 0) throw new Error(`No row has "${word}". Choose from:\n${Object.keys(STALL_CASES).join('\n')}`);
  console.log('\nThe longest pause of the event loop, under a heap of 256 MiB');
  printRow('', HEADINGS);
  for (const [name, stall] of cases) {
    for (const viewers of stall.viewers ?? VIEWERS) {
      const { figures, verdict } = await measure(stall, viewers);
      printRow(name, [viewers, ...figures.map(Math.round)], verdict);
    }
  }
}

function printRow(name: string, cells: (string | number)[], verdict = ''): void {
  const columns = HEADINGS.map((_, index) => String(cells[index] ?? '-').padStart(10));
  console.log(`${name.padEnd(36)}${columns.join('')}  ${verdict}`.trimEnd());
}

async function measure(stall: StallCase, viewers: number): Promise<{ figures: number[]; verdict: string }> {
  using cleanup = new DisposableStack();
  const config = join(cleanup.adopt(temporaryFolder(), (folder) => folder.remove()).path, 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { shop: { cards: { find: stall.mapping } } } }));
  await using server = await startNode('../src/server.ts', { CUECARD_API_KEY: KEY, CUECARD_CONFIG: config }, FLAGS);
  const { port, program } = server;
  const streams: IncomingMessage[] = [];
  const received = { bytes: 0 };
  const work = async () => {
    const stage = await stageOn(port, viewers, streams, received);
    await stall.prepare?.(stage);
    await pausesOf(program);
    const [start, before] = [performance.now(), received.bytes];
    await stall.run(stage);
    const { pause, itsCpu, mostCpu } = await pausesOf(program);
    const [kB, seconds] = [(received.bytes - before) / 1000, (performance.now() - start) / 1000];
    const figures = [pause, itsCpu, mostCpu, peakResident(program) / 2 ** 20, kB, seconds];
    return { figures, verdict: pause <= GOAL_MS ? '' : `MISSED${mostCpu <= GOAL_MS ? ', while waiting' : ''}` };
  };
  try {
    const late = { figures: [], verdict: `MISSED: not done in ${PATIENCE_MS / 1000} s` };
    return await Promise.race([work(), setTimeout(PATIENCE_MS, late, { ref: false })]);
  } catch (error) {
    // A request fails a moment before its server is known to have ended.
    const ending = await Promise.race([program.exited, setTimeout(2000)]);
    if (ending === undefined) return { figures: [], verdict: `FAILED: ${(error as Error).message.slice(0, 200)}` };
    return { figures: [], verdict: `CRASHED: ${/out of memory/.test(program.output) ? 'out of memory' : ending}` };
  } finally {
    for (const stream of streams) stream.destroy();
    // A stalled server would not hear a polite signal.
    await program.kill('SIGKILL');
  }
}

async function pausesOf(program: Program): Promise<{ pause: number; itsCpu: number; mostCpu: number }> {
  program.output = '';
  program.child.kill('SIGUSR2');
  return JSON.parse((await program.printed(/pauses (\{.*\})/))[1]);
}

async function stageOn(
  port: number,
  viewers: number,
  streams: IncomingMessage[],
  received: { bytes: number },
): Promise<Stage> {
  const { id, token } = JSON.parse(await post({ port, path: '/v1/conversations', key: KEY }, '{"agent":"shop"}'));
  async function call(method: string, path: string, key: string, body?: RequestInit['body']): Promise<string> {
    const headers = { Authorization: `Bearer ${key}` };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body, duplex: 'half' });
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return text;
  }
  const send: Stage['send'] = (method, path, body) => call(method, `/v1/conversations/${id}${path}`, KEY, body);
  return {
    send,
    async view(card, query) {
      const bytes = Buffer.byteLength(await call('GET', `/v1/widget/cards/${card}?${query}`, token));
      received.bytes += bytes;
    },
    async render(body) {
      const bytes = Buffer.byteLength(await call('POST', '/v1/render', KEY, body));
      received.bytes += bytes;
    },
    async watch() {
      const open = async (): Promise<void> => {
        const stream = await openStream({ port, path: '/v1/widget/stream?styles=1', key: token });
        streams.push(stream.on('data', (chunk: string) => (received.bytes += chunk.length)));
        await arrival(stream, 'event: ready');
      };
      await Promise.all(Array.from({ length: viewers }, open));
    },
    async delivered() {
      const arrivals = streams.map((stream) => arrival(stream, LAST_WORDS));
      await Promise.all([...arrivals, send('POST', '/messages', JSON.stringify({ role: 'user', text: LAST_WORDS }))]);
    },
  };
}

function arrival(stream: IncomingMessage, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    let tail = '';
    const cut = (): void => reject(new Error('A stream was cut.'));
    if (stream.destroyed) cut();
    stream.on('close', cut).on('data', function look(chunk: string) {
      tail = tail.slice(-text.length) + chunk;
      if (!tail.includes(text)) return;
      stream.off('data', look);
      resolve();
    });
  });
}
