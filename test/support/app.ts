import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { createParser } from 'eventsource-parser';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { assemble } from '../../src/app.ts';

export const KEY = 'test-key';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'cuecard-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A card whose text is easy to find. */
export function note(text, rest = {}) {
  return { client_side_data: { toolType: 'searchResults', uiData: { results: [{ title: text }] }, ...rest } };
}

/** The app in this process, on a real socket, until the test ends. `mount` may wrap it in a host app. */
export async function startApp({ mount = (app) => app, prefix = '', ...options } = {}) {
  const logs = [];
  const logger = pino({}, { write: (line) => logs.push(line) });
  const { app, ...parts } = assemble({ env: {}, apiKey: KEY, store: ':memory:', logger, ...options });
  const server = serve({ fetch: mount(app).fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const stop = async () => {
    server.close();
    await app.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  const { port } = server.address();
  return { app, ...parts, logs, port, stop, ...clientOf(`http://127.0.0.1:${port}${prefix}`) };
}

export function clientOf(url) {
  async function request(method, path, body, { key = KEY, headers } = {}) {
    const response = await fetch(url + path, {
      method,
      headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers },
      body: body === undefined || typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const json = text && /json/.test(response.headers.get('Content-Type')) ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }
  const under = (id, path) => `/v1/conversations/${encodeURIComponent(id)}${path}`;
  return {
    url,
    request,
    conversation: async (settings) => (await request('POST', '/v1/conversations', settings)).json,
    post: (id, response, query = {}) => request('POST', under(id, `/results?${new URLSearchParams(query)}`), response),
    read: (token, options) => readStream(url, token, options),
  };
}

/** Opens a stream and resolves once it has caught up. `events` and `cards` go on filling. */
export async function readStream(url, token, { cursor, query = {}, headers } = {}) {
  const abort = new AbortController();
  onTestFinished(() => abort.abort());
  const response = await fetch(`${url}/v1/widget/stream?${new URLSearchParams(query)}`, {
    headers: { Authorization: `Bearer ${token}`, ...(cursor && { 'Last-Event-ID': cursor }), ...headers },
    signal: abort.signal,
  });
  expect(response.status).toBe(200);
  const stream = {
    headers: response.headers,
    raw: '',
    events: [],
    cards: [],
    cursor: undefined,
    ended: false,
    close: () => abort.abort(),
    named: (name) => stream.events.filter(({ event }) => event === name).map(({ data }) => JSON.parse(data)),
    until: (count) => expect.poll(() => stream.cards.length).toBeGreaterThanOrEqual(count),
  };
  const parser = createParser({
    onEvent(event) {
      stream.events.push(event);
      stream.cursor = event.id ?? stream.cursor;
      if (!event.event) stream.cards.push(event.data);
    },
  });
  const write = (text) => {
    stream.raw += text;
    parser.feed(text);
  };
  const end = () => Object.assign(stream, { ended: true });
  response.body.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })).then(end, end);
  await expect.poll(() => stream.named('ready').length).toBe(1);
  return stream;
}
