import { setTimeout } from 'node:timers/promises';
import type { Hono } from 'hono';
import { type Logger, pino } from 'pino';
import proxyAddr from 'proxy-addr';
import { loadLayouts } from './cards/registry.ts';
import { loadAgents } from './config/agents.ts';
import { type KeptKey, keptApiKey } from './config/api-key.ts';
import { readSettings, type SettingOptions, type Settings, type Variables } from './config/environment.ts';
import { limitsSchema } from './config/limits.ts';
import { Conversations } from './conversation/conversations.ts';
import { createQuotas } from './http/core/quotas.ts';
import type { Env } from './http/core/route.ts';
import { JobRunner } from './jobs/runner.ts';
import { SetupError } from './lib/setup-error.ts';
import { Shutdown } from './lib/shutdown.ts';
import { createRouter } from './routes/index.ts';
import type { Services } from './services.ts';
import { isRedisUrl, openStore } from './store/open.ts';
import { createMetrics } from './telemetry/metrics.ts';

export interface AppOptions extends SettingOptions {
  /** Where settings come from that no option gives. Defaults to `process.env`. */
  env?: Variables;
  logger?: Logger;
}

export type App = Hono<Env> & {
  /** Refuses new requests, ends the streams, finishes what it had accepted, and closes the store. */
  close(): Promise<void>;
};

/**
 * Cuecard as a Hono app, to serve with `@hono/node-server` or mount in your own.
 *
 * @example
 * app.route('/cards', createApp({ apiKey: process.env.CARDS_KEY, store: 'data/cards.db' }));
 */
export function createApp(options: AppOptions = {}): App {
  return assemble(options).app;
}

/** The app, with the parts that the server's start-up and the tests also need. */
export function assemble(options: AppOptions): { app: App; services: Services; settings: Settings; kept?: KeptKey } {
  const variables = options.env ?? process.env;
  const settings = readSettings(options, variables);
  const agents = loadAgents(settings.config, variables);
  if (isRedisUrl(settings.store) && !settings.apiKey) {
    throw new SetupError('CUECARD_API_KEY is required with Redis, so that all replicas share one.');
  }
  const log = options.logger ?? createLogger(settings.logLevel);
  const layouts = loadLayouts(settings.layouts);
  const store = openStore(settings, log);
  const kept = settings.apiKey ? undefined : keptApiKey(settings.store);
  const limits = limitsSchema.parse(settings);
  const services: Services = {
    apiKeys: kept ? [kept.key] : (settings.apiKey ?? []),
    agents,
    limits,
    quotas: createQuotas(limits),
    layouts,
    store,
    conversations: new Conversations(store),
    streams: new Set(),
    jobs: { wake: () => jobs.wake() },
    shutdown: new Shutdown(),
    trust: proxyAddr.compile(settings.trustProxy),
    log,
    metrics: createMetrics(() => services.streams.size),
  };
  const jobs = new JobRunner(services);

  async function close(): Promise<void> {
    services.shutdown.begin();
    for (const stream of services.streams) stream.close();
    const finished = Promise.all([services.shutdown.idle(), jobs.stop()]);
    await Promise.race([finished, setTimeout(settings.shutdownMs, undefined, { ref: false })]);
    await store.close();
  }
  return { app: Object.assign(createRouter(services, settings), { close }), services, settings, kept };
}

function createLogger(level: string): Logger {
  return pino({
    level,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  });
}
