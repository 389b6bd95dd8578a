import type { Logger } from 'pino';
import type { Layouts } from './cards/registry.ts';
import type { Agent } from './config/agents.ts';
import type { Limits } from './config/limits.ts';
import type { Conversations } from './conversation/conversations.ts';
import type { Trust } from './http/core/forwarded.ts';
import type { Quotas } from './http/core/quotas.ts';
import type { Stream } from './http/sse/stream.ts';
import type { Shutdown } from './lib/shutdown.ts';
import type { Store } from './store/store.ts';
import type { Metrics } from './telemetry/metrics.ts';

/** What routes, rules and streams work with. `createApp` makes one of these. */
export interface Services {
  apiKeys: string[];
  agents: ReadonlyMap<string, Agent>;
  limits: Limits;
  quotas: Quotas;
  layouts: Layouts;
  store: Store;
  conversations: Conversations;
  /** Those open on this replica. */
  streams: Set<Stream>;
  jobs: { wake(): void };
  shutdown: Shutdown;
  trust: Trust;
  log: Logger;
  metrics: Metrics;
}
