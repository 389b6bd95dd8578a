import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defaultLimits } from '../../src/config/limits.ts';
import { JobRunner } from '../../src/jobs/runner.ts';
import { startProxy } from '../support/proxy.ts';
import { open, startRedis, untilReady } from './redis-rig.ts';
import { commit } from './suite.ts';

const NEVER = 3_600_000;

/** A replica's jobs, once it has found that none is due. `ran` fills with conversations. */
async function runJobs(store, limits) {
  await untilReady(store);
  const ran = [];
  const polls = vi.spyOn(store, 'hasDue');
  const deps = { store, limits: { ...defaultLimits, jobPollMs: 5, ...limits }, log: pino({ enabled: false }) };
  const runner = new JobRunner(deps, { job: async (conversation) => void ran.push(conversation) });
  onTestFinished(() => runner.stop());
  const afterPolls = async (count) => {
    const target = polls.mock.settledResults.length + count;
    await expect.poll(() => polls.mock.settledResults.length).toBeGreaterThanOrEqual(target);
  };
  await afterPolls(3);
  return { ran, afterPolls };
}

const schedule = (store, id, dueAt) => store.commit(id, commit(0, 1, [], [{ name: 'job', dueAt }]));

test.each(['-client|setname', '-client'])('it works for a user with %s', async (rule) => {
  const { port } = await startRedis({ args: `--user cards on >pw ~cuecard:* &cuecard:* +@all ${rule}`.split(' ') });
  const store = open(`redis://cards:pw@127.0.0.1:${port}/1`);
  expect(await schedule(store, 'a', 1)).toBe(true);
  expect(store.logs).toEqual([expect.stringContaining('Connected to Redis')]);
});

test('connections are named where that is allowed', async () => {
  const redis = await startRedis();
  await untilReady(open(redis.url));
  expect((await redis.send('CLIENT', 'LIST')).match(/name=cuecard /g)).toHaveLength(2);
});

test('polls send nothing while no job is due', async () => {
  const redis = await startRedis();
  const store = open(redis.url, NEVER / 100);
  await schedule(store, 'later', Date.now() + NEVER);
  const { afterPolls } = await runJobs(store, { jobLeaseMs: NEVER });
  await redis.send('CONFIG', 'RESETSTAT');
  await afterPolls(20);
  expect(await redis.send('INFO', 'commandstats')).not.toMatch(/cmdstat_(eval|zrange)/);
});

test('a job runs when due, whichever replica stored it, and also after a claim by a replica that died', async () => {
  const redis = await startRedis();
  const [store, other] = [open(redis.url), open(redis.url)];
  const { ran } = await runJobs(store, { jobLeaseMs: NEVER });
  await schedule(store, 'own', Date.now() + 50);
  await expect.poll(() => ran).toEqual(['own']);
  await schedule(other, 'other', Date.now() + 50);
  await expect.poll(() => ran).toEqual(['own', 'other']);
  const dueAt = Date.now() + 500;
  await schedule(other, 'abandoned', dueAt);
  expect(await other.claimDue(dueAt, 100, 1)).toHaveLength(1);
  await other.close();
  await expect.poll(() => ran).toEqual(['own', 'other', 'abandoned']);
});

test('a job whose notification is lost still runs', async () => {
  const redis = await startRedis({ args: '--user mute on >pw ~* &* +@all -publish'.split(' ') });
  const { ran } = await runJobs(open(redis.url), { jobLeaseMs: 400 });
  await schedule(open(`redis://mute:pw@127.0.0.1:${redis.port}`), 'unannounced', 1);
  await expect.poll(() => ran).toContain('unannounced');
});

test('an idle store notices connections that went silent, and runs the job that it did not hear of', async () => {
  const redis = await startRedis();
  const network = await startProxy(redis.url);
  onTestFinished(() => network.close());
  const { ran } = await runJobs(open(network.url.replace('http', 'redis'), 200), { jobLeaseMs: NEVER });
  network.blackHole();
  await schedule(open(redis.url), 'missed', 1);
  await expect.poll(() => ran).toEqual(['missed']);
});
