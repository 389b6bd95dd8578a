import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { note, readStream, temporaryFolder } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';
import { API_KEY, ServerProcess } from '../support/server.ts';

const MIB = 2 ** 20;
/** The largest limit, and what the sockets between can hold. */
const MAX_TAKEN = 64 * MIB;

/** A real server with a 256 MiB heap, and an ordinary conversation that `goesOn` posts one more card to. */
async function start() {
  const { endpoint } = await startReceiver();
  const tools = Object.fromEntries(
    ['json', 'vapi', 'retell'].map((protocol) => [protocol, { url: endpoint.url, protocol }]),
  );
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { shop: { endpoint, tools } } }));
  const env = { NODE_OPTIONS: '--max-old-space-size=256', CUECARD_CONFIG: config, CUECARD_DEMO: '1' };
  const server = await new ServerProcess(env).start();
  onTestFinished(() => server.close());
  const ordinary = await server.conversation();
  const stream = await readStream(server.url, ordinary.token);
  async function goesOn() {
    const count = stream.cards.length;
    await server.post(ordinary.id, note('Lamp'));
    await stream.until(count + 1);
  }
  return { server, goesOn, ...(await server.conversation({ agent: 'shop' })) };
}

/** Writes chunks until the server answers, then resolves to its reply. */
function send(server, { method, path, key }, header, chunks) {
  const socket = connect(new URL(server.url).port, '127.0.0.1').setEncoding('utf8');
  const own = `Authorization: Bearer ${key}\r\nHX-Request: true`;
  socket.write(`${method} ${path} HTTP/1.1\r\nHost: a\r\n${own}\r\n${header}\r\n\r\n`);
  let reply = '';
  const pump = () => {
    for (let next = chunks.next(); !next.done && !reply; next = chunks.next()) if (!socket.write(next.value)) return;
  };
  socket
    .on('data', (text) => {
      reply += text;
      // We hang up, not the server: its reset could overtake a reply that is still unread.
      const length = Number(reply.match(/content-length: (\d+)/i)?.[1]);
      if (Buffer.byteLength(reply) - reply.indexOf('\r\n\r\n') - 4 >= length) socket.destroy();
    })
    .on('drain', pump)
    .on('error', () => {});
  pump();
  return new Promise((resolve) => socket.on('close', () => resolve(reply)));
}

function* endless(text) {
  const piece = text.repeat(65_536 / text.length);
  for (let sent = 0; sent < MAX_TAKEN; sent += piece.length) yield `${piece.length.toString(16)}\r\n${piece}\r\n`;
  throw new Error('An endless body was still being taken.');
}

/** Every operation with a body, from the server's own description, so that a new one is tried too. */
async function bodyRoutes(server, id, token) {
  const { paths } = await (await fetch(`${server.url}/openapi.json`)).json();
  const values = {
    id: [id],
    call: ['q'],
    press: ['p'],
    example: ['none'],
    agent: ['shop'],
    tool: ['json', 'vapi', 'retell'],
    protocol: ['ai-sdk', 'ag-ui'],
  };
  const fill = (path) => {
    const [slot, name] = path.match(/\{(\w+)\}/) ?? [];
    return slot ? values[name].flatMap((value) => fill(path.replace(slot, value))) : [path];
  };
  return Object.entries(paths).flatMap(([template, operations]) =>
    Object.entries(operations).flatMap(([method, { requestBody, security }]) =>
      (requestBody ? fill(template) : []).map((path) => ({
        method: method.toUpperCase(),
        path,
        key: security[0]?.token ? token : API_KEY,
      })),
    ),
  );
}

test('oversized, endless and deep bodies are refused on every route, while a conversation goes on', async () => {
  const { server, goesOn, id, token } = await start();
  await server.post(id, toolResponse('choiceList', { options: ['red'] }), { call: 'q' });
  const routes = await bodyRoutes(server, id, token);
  expect(routes.length).toBeGreaterThan(15);

  for (const route of routes) {
    const isStream = route.path.includes('/streams/');
    const depth = route.path.startsWith('/v1/widget/') ? 30_000 : 500_000;
    const nested = `{"a":${'['.repeat(depth)}${']'.repeat(depth)}}`;
    const deep = isStream ? `data: ${nested}\n\n` : nested;
    const [oversized, unending, tooDeep] = await Promise.all([
      // Not one byte follows, so only a refusal on sight can answer it.
      send(server, route, `Content-Length: ${2 ** 32}`, [].values()),
      send(server, route, 'Transfer-Encoding: chunked', endless(isStream ? `:${' '.repeat(1022)}\n` : ' ')),
      send(server, route, `Content-Length: ${deep.length}`, [deep].values()),
      goesOn(),
    ]);
    const name = `${route.method} ${route.path}`;
    expect(oversized, name).toMatch(/^HTTP\/1.1 413.*CUECARD_MAX_\w+_BYTES/s);
    expect(unending, name).toMatch(/^HTTP\/1.1 413.*CUECARD_MAX_\w+_BYTES/s);
    // The demo's pages take a form, which this is not.
    const takesForm = ['/demo/results', '/mapping'].includes(route.path);
    const isSmallForm = route.path.startsWith('/gallery/');
    if (takesForm) expect(tooDeep, name).toMatch(/^HTTP\/1.1 400/);
    else expect(tooDeep, name).toMatch(isSmallForm ? /^HTTP\/1.1 413.*INPUT_BYTES/s : /^HTTP\/1.1 413.*JSON_DEPTH/s);
  }
  await goesOn();
});

test('readers that never read hold none of a full conversation on the heap', async () => {
  const { server, goesOn, id, token } = await start();
  for (let count = 0; count < 30; count++)
    await server.post(id, { ...note('Big'), padding: 'é'.repeat(500_000) }, { tool: 'big' });
  const request = `GET /v1/widget/stream?renderers=big&reports=0 HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${token}\r\n\r\n`;
  for (let count = 0; count < 30; count++) {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    socket.pause().write(request);
    onTestFinished(() => void socket.destroy());
  }
  const metric = async (name) =>
    Number((await (await server.request('GET', '/metrics')).text()).match(`\n${name} (.*)`)[1]);
  await expect.poll(() => metric('cuecard_open_streams')).toBe(31);
  await goesOn();
  // Buffering their 60 MB each would take nearly two gigabytes.
  expect(await metric('process_resident_memory_bytes')).toBeLessThan(700 * MIB);
});
