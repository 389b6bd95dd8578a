import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ALL_HELD, holdEveryCall } from '../support/long-calls.ts';
import { listen } from '../support/ports.ts';
import { Program } from '../support/process.ts';
import { ServerProcess } from '../support/server.ts';

/** Node makes its dispatcher when `Response` is first used. This replaces it with one that gives up sooner. */
const IMPATIENT = `
new Response();
const key = [2, 1].map((version) => Symbol.for('undici.globalDispatcher.' + version)).find((key) => globalThis[key]);
globalThis[key] = new globalThis[key].constructor({ headersTimeout: 100, bodyTimeout: 100 });
`;

test("every call outlasts the silence at which Node's fetch gives up", async () => {
  const preload = `--import=data:text/javascript,${encodeURIComponent(IMPATIENT)}`;
  expect(await holdEveryCall(2500, [preload])).toEqual(ALL_HELD);
});

test.each([
  ['1', 1],
  ['0', 0],
])('with NODE_USE_ENV_PROXY=%s, the proxy carries %i calls', async (NODE_USE_ENV_PROXY, count) => {
  const target = createServer((_, response) => response.end('reached'));
  const port = await listen(target);
  let carried = 0;
  const proxy = createServer((_, response) => response.end(++carried && 'reached')).on('connect', (_, socket) => {
    carried++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => {})
      .pipe(connect(port, '127.0.0.1').on('error', () => {}))
      .pipe(socket);
  });
  onTestFinished(() => [target, proxy].forEach((server) => void server.close()));
  const script = `import { fetchWithoutTimeouts } from './src/lib/fetch.ts';
    console.log(await (await fetchWithoutTimeouts('http://127.0.0.1:${port}', {})).text());`;
  const env = { NODE_USE_ENV_PROXY, HTTP_PROXY: `http://127.0.0.1:${await listen(proxy)}` };
  const program = new Program(process.execPath, ['--input-type=module', '-e', script], { env });
  await program.exited;
  expect(program.output).toContain('reached');
  expect(carried).toBe(count);
});

test("Node's limit on a whole request leaves room for a pushed stream's longest silence", async () => {
  const report = `import { subscribe } from 'node:diagnostics_channel';
    subscribe('http.server.request.start', ({ server }) => console.log('limit ' + server.requestTimeout));`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(report)}`;
  const server = new ServerProcess({ NODE_OPTIONS, CUECARD_TURN_TIMEOUT_MS: '7200000' });
  onTestFinished(() => server.close());
  await (await server.start()).conversation();
  const [, limit] = await server.program.printed(/limit (\d+)/);
  expect(Number(limit)).toBeGreaterThan(7_200_000);
});
