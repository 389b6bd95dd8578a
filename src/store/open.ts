import type { Logger } from 'pino';
import { SetupError } from '../lib/setup-error.ts';
import { RedisStore } from './redis.ts';
import { parseRedisUrl } from './redis-url.ts';
import { SqliteStore } from './sqlite.ts';
import type { Synchronous } from './sqlite-file.ts';
import type { Store } from './store.ts';

interface StoreSettings {
  store: string;
  sqliteSynchronous: Synchronous;
  sqliteMaxBytes?: number | undefined;
  storeTimeoutMs: number;
}

/** Returns at once: Redis connects in the background, and early calls wait for it. */
export function openStore(settings: StoreSettings, log: Logger): Store {
  const { store, sqliteSynchronous, sqliteMaxBytes, storeTimeoutMs } = settings;
  if (isRedisUrl(store)) return new RedisStore(store, storeTimeoutMs, log);
  checkPath(store);
  return new SqliteStore(store, sqliteSynchronous, sqliteMaxBytes, log);
}

/** Finds the mistakes that show with nothing opened. */
export function checkStoreSettings({ store, apiKey }: { store: string; apiKey?: unknown }): void {
  if (isRedisUrl(store)) {
    if (!apiKey) throw new SetupError('CUECARD_API_KEY is required with Redis, so that all replicas share one.');
    parseRedisUrl(store);
  } else checkPath(store);
}

/** Taken for a path, a mistyped URL would give each replica its own file, named after the password. */
function checkPath(store: string): void {
  if (store.includes('://')) {
    throw new SetupError('CUECARD_STORE must be a file path, or a URL that starts with redis:// or rediss://.');
  }
}

function isRedisUrl(store: string): boolean {
  return /^\s*(redis|valkey)s?:/i.test(store);
}
