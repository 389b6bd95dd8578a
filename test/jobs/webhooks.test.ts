import { expect, test } from 'vitest';
import { visit } from '../support/agents.ts';
import { startApp } from '../support/app.ts';
import { startReceiver } from '../support/receiver.ts';

async function start(options = {}) {
  const [desk, other] = [await startReceiver(), await startReceiver()];
  const config = { agents: { desk: { endpoint: desk.endpoint }, other: { endpoint: other.endpoint } } };
  const app = await startApp({ config, jobPollMs: 5, webhookRetryMs: 1, shutdownMs: 50, ...options });
  async function write(agent) {
    const page = await visit(app.url, (await app.conversation({ agent })).token);
    await page.send('Hi');
    return page;
  }
  return { app, desk, other, write };
}

test('a hung endpoint gets a bounded number of requests, and its line moves on when it recovers', async () => {
  const { desk, other, write } = await start({ maxWebhookConnections: 2 });
  const hung = [];
  desk.respond = (response) => hung.push(response);
  for (let count = 0; count < 4; count++) await write('desk');
  const stopped = await write('desk');
  await expect.poll(stopped.begun).toHaveLength(1);
  await stopped.act(`turns/${stopped.begun()[0]}/stop`);
  await write('desk');
  await write('other');
  await other.until(1);
  expect(desk.attempts).toHaveLength(2);

  desk.respond = (response) => response.end();
  for (const response of hung) response.end();
  await desk.until(5);
  expect(desk.events().map(({ turn }) => turn)).not.toContain(stopped.begun()[0]);
});

test.each([
  ['seconds', () => '600'],
  ['a date', () => new Date(Date.now() + 600_000).toUTCString()],
])('Retry-After as %s puts the retry off', async (_, header) => {
  const { app, desk, write } = await start();
  desk.respond = (response) => response.writeHead(429, { 'Retry-After': header() }).end();
  await write('desk');
  await expect.poll(() => app.logs.join()).toContain('will be retried');
  await app.jobs.stop();
  const dueIn = async (ms) => (await app.store.claimDue(Date.now() + ms, 1, 10)).map(({ name }) => name);
  expect(await dueIn(590_000)).not.toContain('deliver');
  expect(await dueIn(610_000)).toContain('deliver');
});

test('after a 410 that agent gets nothing more, and visitors and the log are told', async () => {
  const { app, desk, other, write } = await start();
  desk.respond = (response) => response.writeHead(410).end();
  await (await write('desk')).shows(['user: Hi', 'notice failed']);
  await (await write('desk')).shows(['user: Hi', 'notice failed']);
  await write('other');
  await other.until(1);
  expect(desk.attempts).toHaveLength(1);
  expect(app.logs.join()).toContain('not sent, as the endpoint answered 410');
});
