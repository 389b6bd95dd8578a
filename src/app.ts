import { Hono } from 'hono';
import type { Logger } from 'pino';
import proxyAddr from 'proxy-addr';
import { deliver } from './agents/deliver.ts';
import { loadLayouts } from './cards/registry.ts';
import { agentsSharingByDefault, loadAgents } from './config/agents.ts';
import { loadOrCreateApiKey } from './config/api-key.ts';
import { readSettings, type SettingOptions, type Variables } from './config/environment.ts';
import { limitsSchema } from './config/limits.ts';
import { timeOutCall } from './conversation/calls.ts';
import { Conversations } from './conversation/conversations.ts';
import { expire } from './conversation/expiry.ts';
import { sendUnclaimedAnswer } from './conversation/holds.ts';
import { timeOutMessage } from './conversation/messages.ts';
import { DELIVER } from './conversation/outbox.ts';
import { Results } from './conversation/results.ts';
import { StoredCards } from './conversation/stored-cards.ts';
import { timeOutTurn } from './conversation/turn-timeout.ts';
import { DemoConversation } from './demo/conversation.ts';
import { demoEditor } from './demo/editor-mount.ts';
import { galleryRoutes } from './demo/gallery-routes.ts';
import { playgroundRoutes } from './demo/playground-routes.ts';
import { shopRoutes } from './demo/shop/routes.ts';
import { editorRoutes } from './editor/routes.ts';
import { runPress } from './gateway/pressed-tools.ts';
import { healthRoutes } from './http/admin/health.ts';
import { openApiRoute } from './http/admin/openapi.ts';
import { answerRoutes } from './http/api/answers.ts';
import { conversationRoutes } from './http/api/conversations.ts';
import { gatewayRoutes } from './http/api/gateway.ts';
import { HeldRequests } from './http/api/held-requests.ts';
import { pushedStreamRoutes } from './http/api/pushed-streams.ts';
import { renderRoutes } from './http/api/render.ts';
import { resultRoutes } from './http/api/results.ts';
import { turnRoutes } from './http/api/turns.ts';
import { RateLimit } from './http/core/rate-limit.ts';
import type { Env } from './http/core/route.ts';
import { addFallbacks, addRoutes } from './http/core/router.ts';
import { Streams } from './http/sse/streams.ts';
import { agentRoutes } from './http/widget/agents.ts';
import { widgetAnswerRoutes } from './http/widget/answers.ts';
import { cardRoutes } from './http/widget/cards.ts';
import { historyRoutes } from './http/widget/history.ts';
import { messageRoutes } from './http/widget/messages.ts';
import { pressRoutes } from './http/widget/presses.ts';
import { staticRoute } from './http/widget/static.ts';
import { streamRoutes } from './http/widget/stream.ts';
import { stringsRoute } from './http/widget/strings.ts';
import { inspectorRoutes } from './inspector/routes.ts';
import { JobRunner } from './jobs/runner.ts';
import { Shutdown } from './lib/shutdown.ts';
import { withTimeout } from './lib/timeout.ts';
import { checkMappings } from './mapping/agent-mappings.ts';
import { checkStoreSettings, openStore } from './store/open.ts';
import { createLogger } from './telemetry/logger.ts';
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

export type Parts = ReturnType<typeof assemble>;

/** Makes each part and hands it what it uses. Beside the app, it returns the parts that start-up and tests reach for. */
export function assemble(options: AppOptions) {
  const variables = options.env ?? process.env;
  const settings = readSettings(options, variables);
  const limits = limitsSchema.parse(settings);
  const agents = loadAgents(settings.config, variables);
  checkMappings(agents);
  checkStoreSettings(settings);
  const log = options.logger ?? createLogger(settings.logLevel);
  for (const agent of agentsSharingByDefault(agents)) {
    log.warn({ agent }, 'This agent has "tools" and no "shareOutput", so any visitor can read their whole output');
  }
  const layouts = loadLayouts(settings.layouts, settings);
  const store = openStore(settings, log);
  const storedKey = settings.apiKey ? undefined : loadOrCreateApiKey(settings.store);
  const apiKeys = storedKey ? [storedKey.key] : (settings.apiKey ?? []);
  const trust = proxyAddr.compile(settings.trustProxy);
  const shutdown = new Shutdown();
  const metrics = createMetrics((): number => streams.size);

  const conversations = new Conversations(store, { agents, limits }, (): void => jobs.wake());
  const cards = new StoredCards(conversations, layouts, limits);
  const results = new Results({ conversations, cards, layouts, limits, metrics, log });
  const streams = new Streams({ store, conversations, cards, layouts, limits, metrics, log });
  const delivery = { conversations, results, limits, shutdown, metrics, log, webhookPools: new Map() };
  const jobs = new JobRunner(
    { store, limits, log },
    {
      expire: (id) => expire(conversations, id),
      call: (id, call) => timeOutCall(conversations, id, call),
      turn: (id, turn) => timeOutTurn(conversations, id, turn),
      message: (id, message) => timeOutMessage(conversations, id, message),
      held: (id, call) => sendUnclaimedAnswer(conversations, id, call),
      press: (id, press) => runPress(delivery, id, press),
      [DELIVER]: (id) => deliver(delivery, id),
    },
  );

  const held = new HeldRequests(conversations, limits, shutdown);
  const conversationRate = new RateLimit(
    limits,
    'conversations',
    'maxConversationsPerMinute',
    'maxConversationsPerHour',
  );
  const turnRate = new RateLimit(limits, 'turns', 'maxTurnsPerMinute', 'maxTurnsPerHour');
  const pressRate = new RateLimit(limits, 'presses', 'maxPressesPerMinute', 'maxPressesPerHour');
  const demo = settings.demo ? new DemoConversation(conversations, apiKeys[0] ?? '') : undefined;
  const health = healthRoutes({ store, metrics });
  const routes = [
    ...conversationRoutes({ conversations, agents, limits }),
    ...resultRoutes({ conversations, results, held, limits }),
    ...turnRoutes({ conversations, limits }),
    ...pushedStreamRoutes({ conversations, results, limits, log }),
    ...messageRoutes({ conversations, cards, turnRate, limits, log }),
    ...answerRoutes({ conversations, cards, held, limits, shutdown }),
    ...widgetAnswerRoutes({ conversations, cards, turnRate, limits, log }),
    ...pressRoutes({ conversations, cards, pressRate, turnRate, limits, log }),
    ...agentRoutes({ conversations, agents, conversationRate, trust, limits }),
    ...gatewayRoutes({ conversations, cards, results, agents, apiKeys, limits, shutdown, metrics, log }),
    ...renderRoutes({ layouts, limits, log }),
    ...streamRoutes({ conversations, streams, limits, shutdown }),
    ...historyRoutes({ streams }),
    ...cardRoutes({ conversations, cards, log }),
    stringsRoute(),
    ...health,
    staticRoute(layouts),
  ];
  if (demo) {
    routes.push(
      ...playgroundRoutes({ demo, results, layouts, limits, trust }),
      ...editorRoutes({ layouts, limits, trust, log }, demoEditor),
      ...galleryRoutes({ layouts, limits, trust, log }),
      ...shopRoutes({ conversations, agents, conversationRate, limits, trust }),
    );
  }
  if (settings.inspector) {
    routes.push(...inspectorRoutes({ conversations, cards, agents, apiKeys, layouts, limits, trust, log }));
  }

  const router = new Hono<Env>({ strict: false });
  const access = { apiKeys, agents, conversations, trust, shutdown, log };
  addRoutes(router.basePath(settings.basePath), [...routes, openApiRoute(routes)], access);
  addFallbacks(router.basePath(settings.basePath), routes);
  // A container's health check does not know the prefix.
  if (settings.basePath !== '/') addRoutes(router, health, access);

  async function close(): Promise<void> {
    shutdown.begin();
    for (const stream of streams) stream.close();
    await withTimeout(
      limits.shutdownMs,
      () => Promise.all([shutdown.idle(), jobs.stop()]),
      () => undefined,
    );
    await shutdown.extensionsOver();
    await store.close();
  }

  const app: App = Object.assign(router, { close });
  return {
    app,
    settings,
    limits,
    agents,
    layouts,
    cards,
    apiKeys,
    storedKey,
    demo,
    store,
    conversations,
    streams,
    jobs,
    shutdown,
    metrics,
    log,
  };
}
