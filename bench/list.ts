import { join } from 'node:path';
import { pino } from 'pino';
import { listConversations } from '../src/conversation/list.ts';
import { openStore } from '../src/store/open.ts';
import type { Store } from '../src/store/store.ts';
import { temporaryFolder } from '../test/support/process.ts';
import { RedisServer } from '../test/support/redis.ts';
import { compare, type Figures, interleave, printRounds, quantile } from './figures.ts';

const LIMIT = 20;
const REPEATS = 101;
const OF_RARE_AGENT = 50;

/** Times a page of the list among few conversations and among many. The rare agent's are the oldest. */
export default async function list(): Promise<void> {
  for (const engine of ['SQLite', 'Redis']) {
    await using stack = new AsyncDisposableStack();
    const open = async (count: number): Promise<Store> => {
      const folder = temporaryFolder();
      stack.defer(() => folder.remove());
      const redis =
        engine === 'Redis' && stack.adopt(new RedisServer({ args: ['--appendonly', 'no'] }), (each) => each.close());
      const address = redis ? (await redis.start()).url : join(folder.path, 'cuecard.db');
      const settings = { store: address, sqliteSynchronous: 'normal', storeTimeoutMs: 10_000 } as const;
      const store = stack.adopt(openStore(settings, pino({ enabled: false })), (each) => each.close());
      await fill(store, count);
      return store;
    };
    const rounds = await interleave({ '100': await open(100), '100,000': await open(100_000) }, measure);
    printRounds(`A page of ${LIMIT} conversations on ${engine}, by how many are stored`, rounds);
    for (const figure of ['all, ms', 'one agent, ms']) compare(rounds, figure, '100,000', '/', '100');
  }
}

async function fill(store: Store, count: number): Promise<void> {
  for (let done = 0; done < count; done += 100) {
    const batch = Array.from({ length: 100 }, (_, index) => {
      const number = done + index + 1;
      const settings = { agent: number <= OF_RARE_AGENT ? 'rare' : 'common' };
      const head = { seq: number, state: JSON.stringify({ settings, startedUs: number * 1000, writtenAt: number }) };
      return store.commit(crypto.randomUUID(), { expectedSeq: 0, head, entries: [], jobs: [] });
    });
    await Promise.all(batch);
  }
}

async function measure(store: Store): Promise<Figures> {
  const time = async (agent?: string): Promise<number> => {
    const times = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const start = performance.now();
      const { conversations } = await listConversations(store, { agent, limit: LIMIT });
      times.push(performance.now() - start);
      if (conversations.length !== LIMIT) throw new Error(`A page had ${conversations.length} conversations.`);
    }
    return quantile(times, 0.5);
  };
  return { 'all, ms': await time(), 'one agent, ms': await time('rare') };
}
