// Counts the commands that an idle replica sends, by Redis's own statistics, which include those inside scripts.
// node bench/idle-redis.ts [seconds] [seconds between /readyz probes]
import { setTimeout as sleep } from 'node:timers/promises';
import { RedisServer } from '../test/support/redis.ts';
import { ServerProcess } from '../test/support/server.ts';

const [seconds = 120, probeSeconds = 0] = process.argv.slice(2).map(Number);
const redis = await new RedisServer().start();
const server = new ServerProcess({ CUECARD_STORE: redis.url });
try {
  await (await server.start()).conversation();
  await sleep(2000);
  await redis.send('CONFIG', 'RESETSTAT');
  const probes = probeSeconds ? setInterval(() => fetch(`${server.url}/readyz`), probeSeconds * 1000) : undefined;
  await sleep(seconds * 1000 + 100);
  clearInterval(probes);
  const stats = String(await redis.send('INFO', 'commandstats'));
  // The measuring connection sends CONFIG and CLIENT.
  const calls = [...stats.matchAll(/cmdstat_(?!config|client)(\S+?):calls=(\d+)/g)].map(
    ([, name, count]) => [name, Number(count)] as const,
  );
  const total = calls.reduce((sum, [, count]) => sum + count, 0);
  console.log({ ...Object.fromEntries(calls), perDay: Math.round((total * 86_400) / seconds) });
} finally {
  await server.close();
  await redis.close();
}
