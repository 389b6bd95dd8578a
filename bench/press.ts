import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { createParser } from 'eventsource-parser';
import { temporaryFolder } from '../test/support/process.ts';
import { RedisServer } from '../test/support/redis.ts';
import { toolResponse } from '../test/support/responses.ts';
import { type Figures, interleave, printRounds, quantile } from './figures.ts';
import { openStream, post } from './http.ts';
import { startNode } from './processes.ts';

const PRESSES = 200;
const KEY = 'bench-key-0123456789abcdef0123456789';
const GOAL_MS = 15;

/** Times a press from its request until the cart that its tool returned is on the stream. */
export default async function press(): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const folder = stack.adopt(temporaryFolder(), (each) => each.remove());
  const tool = stack.use(
    createServer(async (request, response) => {
      const { quantity } = (await json(request)) as { quantity: number };
      response.setHeader('Content-Type', 'application/json').end(JSON.stringify(cart(quantity)));
    }),
  );
  await once(tool.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(tool.address() as AddressInfo).port}/`;
  const config = join(folder.path, 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { shop: { tools: { set_quantity: { url, fromCards: true } } } } }));

  const redis = stack.adopt(await new RedisServer({ args: ['--appendfsync', 'everysec'] }).start(), (each) =>
    each.close(),
  );
  const env = { CUECARD_API_KEY: KEY, CUECARD_CONFIG: config, CUECARD_MAX_PRESSES_PER_MINUTE: '100000' };
  const ports = {
    SQLite: stack.use(await startNode('../src/server.ts', env)).port,
    Redis: stack.use(await startNode('../src/server.ts', { ...env, CUECARD_STORE: redis.url })).port,
  };
  for (const port of Object.values(ports)) await measure(port);
  printRounds(
    `A press to its card on the stream. The goal is a p50 of ${GOAL_MS} ms`,
    await interleave(ports, measure),
  );
}

function cart(quantity: number): object {
  const actions = [{ label: 'One more', tool: 'set_quantity', value: { quantity: quantity + 1 } }];
  const items = ['Arc', 'Beam', 'Cove'].map((name) => ({ name, quantity, price: 49.5, actions }));
  const metadata = { key: 'cart', title: `Cart #${quantity}#` };
  return toolResponse('order', { currency: 'USD', items, total: quantity * 148.5 }, { metadata });
}

/** One visitor, who presses the button of each new cart as soon as it comes. */
async function measure(port: number): Promise<Figures> {
  const { id, token } = JSON.parse(await post({ port, path: '/v1/conversations', key: KEY }, '{"agent": "shop"}'));
  const stream = await openStream({ port, path: '/v1/widget/stream', key: token });
  let onEntry = (_html: string): void => {};
  const parser = createParser({ onEvent: ({ event, data }) => event || onEntry(data) });
  stream.on('data', (text) => parser.feed(text));
  const untilCart = (quantity: number): Promise<{ path: string; at: number }> =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Cart ${quantity} never came.`)), 10_000);
      onEntry = (html) => {
        if (!html.includes(`#${quantity}#`)) return;
        clearTimeout(timer);
        resolve({ at: performance.now(), path: `/${html.match(/v1\/widget\/cards\/[^/"?]+/)}/press` });
      };
    });

  const first = post({ port, path: `/v1/conversations/${id}/results`, key: KEY }, JSON.stringify(cart(1)));
  let [shown] = await Promise.all([untilCart(1), first]);
  const latencies = [];
  for (let quantity = 2; latencies.length < PRESSES; quantity++) {
    const body = JSON.stringify({ id: `press-${quantity}`, button: '0.1.0' });
    const start = performance.now();
    [shown] = await Promise.all([untilCart(quantity), post({ port, path: shown.path, key: token }, body)]);
    latencies.push(shown.at - start);
  }
  stream.destroy();
  return { 'p50 ms': quantile(latencies, 0.5), 'p99 ms': quantile(latencies, 0.99) };
}
