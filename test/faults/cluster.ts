import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/app.ts';
import { runNginx } from '../support/nginx.ts';
import { startProxy } from '../support/proxy.ts';
import { startReceiver } from '../support/receiver.ts';
import { RedisServer } from '../support/redis.ts';
import { ServerProcess } from '../support/server.ts';
import { startTool } from './shop.ts';

const SHIPPED_NGINX = readFileSync(new URL('../../examples/compose/nginx.conf', import.meta.url), 'utf8');

export function closing(thing) {
  onTestFinished(() => thing.close());
  return thing;
}

/** Clients → a network that can fail → nginx → two replicas on Redis, or one on SQLite → the agent's webhook and tool. */
export async function startCluster(engine, sqliteMaxBytes) {
  const receiver = await startReceiver();
  const tool = await startTool();
  const tools = { add: { url: tool.url, fromCards: true } };
  const config = join(temporaryFolder(), 'config.json');
  writeFileSync(config, JSON.stringify({ agents: { shop: { endpoint: receiver.endpoint, tools } } }));
  const redis = engine === 'redis' ? closing(await new RedisServer().start()) : undefined;
  const env = {
    ...(redis ? { CUECARD_STORE: redis.url } : { CUECARD_SQLITE_MAX_BYTES: String(sqliteMaxBytes) }),
    CUECARD_CONFIG: config,
    CUECARD_HEARTBEAT_MS: '1000',
    CUECARD_JOB_LEASE_MS: '2000',
    CUECARD_TURN_LEASE_MS: '2000',
    CUECARD_MAX_PRESSES_PER_MINUTE: '100000',
    CUECARD_WEBHOOK_RETRY_MS: '100',
    CUECARD_MAX_CONVERSATION_ENTRIES: '100000',
    CUECARD_MAX_CONVERSATION_BYTES: String(2 ** 30),
  };
  const replicas = await Promise.all(
    Array.from({ length: redis ? 2 : 1 }, async () => closing(await new ServerProcess(env).start())),
  );
  const hostOf = (index) => new URL(replicas[index % replicas.length].url).host;
  const nginx = closing(
    await runNginx((port) =>
      SHIPPED_NGINX.replace(/cuecard-(\d):3000/g, (_, number) => hostOf(number))
        .replace('listen 8080', `listen 127.0.0.1:${port}`)
        .replace(/worker_shutdown_timeout \w+/, 'worker_shutdown_timeout 500ms')
        .replace(/worker_rlimit_nofile \d+;/, ''),
    ),
  );
  const network = closing(await startProxy(nginx.url));

  /** A conversation's calls as `{call, place}` in commit order, read from the engine with none of Cuecard's code. */
  async function committed(id) {
    const rows = redis ? await redisRows(redis, id) : sqliteRows(replicas[0].store, id);
    return rows.filter(({ key }) => key.startsWith('call:')).map(({ key, place }) => ({ call: key.slice(5), place }));
  }
  return { url: network.url, network, nginx, replicas, redis, receiver, tool, committed };
}

async function redisRows(redis, id) {
  const keys = await redis.send('ZRANGE', `cuecard:order:${id}`, '0', '-1');
  const values = await redis.send('HMGET', `cuecard:entries:${id}`, ...keys);
  return keys.map((key, index) => ({ key, place: Number.parseInt(values[index], 10) }));
}

function sqliteRows(path, id) {
  using database = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
  return database.prepare('SELECT key, place FROM entries WHERE conversation = ? ORDER BY seq').all(id);
}
