import { expect, onTestFinished, test, vi } from 'vitest';
import { deliver } from '../../src/agents/deliver.ts';
import { OUTBOX, outboxOf } from '../../src/conversation/outbox.ts';
import { noticeClockJump } from '../../src/lib/clock.ts';
import { connect, says, sse, visit } from '../support/agents.ts';
import { startApp } from '../support/app.ts';
import { toolResponse } from '../support/responses.ts';

const HOUR = 3_600_000;

/** Moves the wall clock, and resolves once the jobs that this made due have run. */
async function jump(app, ms) {
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => {
    clock.mockRestore();
    noticeClockJump();
  });
  const claims = vi.spyOn(app.store, 'claimDue');
  await expect.poll(() => claims.mock.calls.length).toBeGreaterThan(8);
}

test.each([20_000, HOUR, -HOUR])("a jump of %i ms leaves a connected agent's turn alone", async (ms) => {
  const { app, endpoint, page } = await connect(undefined, { jobPollMs: 5, shutdownMs: 80 });
  await page.send('Hi');
  const { response } = await endpoint.request(1);
  await jump(app, ms);
  response.end(sse(...says('Hello'), { type: 'finish' }));
  await page.shows(['user: Hi', 'assistant: Hello']);
});

test('a jump forward interrupts no call and ends no turn', async () => {
  const app = await startApp({ jobPollMs: 5 });
  const { id, token } = await app.conversation();
  await app.post(id, undefined, { status: 'pending', call: 'c', turn: 't' });
  await jump(app, HOUR);
  expect((await visit(app.url, token)).shown()).toEqual(['notice pending']);
  expect((await app.conversations.read(id, ['turn:t'])).get('turn', 't').record.finished).toBeFalsy();
});

test('after a jump forward, an answer still goes to the request that waits and not to the agent', async () => {
  const { app, id, page } = await connect(undefined, { jobPollMs: 5, shutdownMs: 80 });
  const held = app.post(id, toolResponse('choiceList', { options: ['red', 'blue'] }), { wait: 60 });
  await expect.poll(page.questions).toHaveLength(1);
  await jump(app, HOUR);
  await page.answer({ value: 'red' });
  expect((await held).json.answer.value).toBe('red');
  expect((await app.conversations.read(id, [OUTBOX])).get('outbox')).toBeUndefined();
});

test('a lease that looks lapsed, as one from a replica with a slower clock does, is given time to be renewed', async () => {
  const { app, endpoint, id, page } = await connect(undefined);
  await page.send('Hi');
  const { response } = await endpoint.request(1);
  await app.conversations.change(id, [OUTBOX], (draft) => {
    const outbox = outboxOf(draft);
    draft.keep('outbox', '', { ...outbox, lease: { ...outbox.lease, until: draft.now - HOUR } });
  });
  await deliver({ ...app, webhookPools: new Map() }, id);
  response.end(sse(...says('Hello'), { type: 'finish' }));
  await page.shows(['user: Hi', 'assistant: Hello']);
});
