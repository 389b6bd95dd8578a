import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { serve } from '@hono/node-server';
import type { Logger } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { type App, assemble, type Parts } from './app.ts';
import { readAddress } from './config/environment.ts';
import { version } from './config/package.ts';
import { curlLine } from './demo/curl-line.ts';
import { connectShopAgent } from './demo/shop/agent.ts';
import { SetupError } from './lib/setup-error.ts';

export const running = await start().catch((error) => {
  if (!(error instanceof SetupError)) throw error;
  console.error(`Cuecard cannot start. ${error.message}`);
  process.exit(1);
});

async function start(): Promise<Parts> {
  const { host, port } = readAddress(process.env);
  // Little survives a minor collection here, so sharing one out saves less than waiting for a thread to get a core.
  setFlagsFromString('--no-parallel-scavenge');
  const parts = assemble({});
  const { app, settings, agents, apiKeys, storedKey, demo, shutdown, metrics, log } = parts;
  collectDefaultMetrics({ register: metrics.registry });
  await demo?.join();
  // Longer than a load balancer keeps an idle connection, so that it never sends on one that we are closing.
  const keepAliveTimeout = 75_000;
  // A pushed stream lasts as long as its turn. Other bodies have their own, shorter limit.
  const longestSilence = Math.max(settings.turnTimeoutMs, settings.bodyTimeoutMs);
  // Node keeps this limit in 32 bits.
  const requestTimeout = Math.min(60 * 60 * 1000 + longestSilence, 2 ** 32 - 1);
  const serverOptions = { keepAliveTimeout, requestTimeout };
  const server = serve({ fetch: app.fetch, hostname: host, port, serverOptions }) as Server;
  await once(server, 'listening').catch((error: Error) => {
    throw new SetupError(`Choose another PORT or HOST: ${error.message}.`);
  });
  // npm passes on the signal that the terminal already sent, so it may come twice.
  for (const signal of ['SIGTERM', 'SIGINT']) {
    process.on(signal, () => shutdown.signal.aborted || stop(server, app, log));
  }

  const url = urlOf(server.address() as AddressInfo) + settings.basePath.replace(/\/?$/, '/');
  if (demo) connectShopAgent(agents, url);
  log.info({ url, version, keyFile: storedKey?.file }, 'listening');
  // These are for a person, and stay out of the log.
  if (storedKey?.isNew) console.error(`Cuecard made an API key: ${storedKey.key}`);
  if (demo) {
    const curl = curlLine(url, demo.id, apiKeys[0] ?? '');
    console.log(`\nOpen ${url} and paste this into another terminal:\n\n${curl}\n`);
    console.log(`Or talk to the scripted agent of the demo shop: ${url}shop\n`);
  }
  return parts;
}

async function stop(server: Server, app: App, log: Logger): Promise<void> {
  log.info('stopping');
  server.close();
  await app.close();
  // The last replies are written just after their handlers return.
  await setImmediate();
  server.closeAllConnections();
  process.exit(0);
}

function urlOf({ address, port }: AddressInfo): string {
  const host = address === '0.0.0.0' || address === '::' ? '127.0.0.1' : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
