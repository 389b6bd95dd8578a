import { describe, expect, test } from 'vitest';
import { connect, says, sse } from '../support/agents.ts';
import { startReceiver } from '../support/receiver.ts';
import { toolResponse } from '../support/responses.ts';

const notices = (page) => page.shown().filter((entry) => entry.startsWith('notice'));
const stop = (page, turn) => page.act(`turns/${turn}/stop`);

describe('a connected agent', () => {
  test.each([
    ['no events but the last', [], 'notice failed'],
    ['blank text', says(' '), 'notice failed'],
    [
      'a result with no card',
      [
        { type: 'tool-input-available', toolCallId: 'a', toolName: 'log' },
        { type: 'tool-output-available', toolCallId: 'a', output: {} },
      ],
      'notice empty',
    ],
  ])('that replies with %s leaves one notice', async (_, events, notice) => {
    const { page } = await connect((response) => response.end(sse(...events, { type: 'finish' })));
    await page.say('Hi');
    expect(page.shown()).toEqual(['user: Hi', notice]);
    expect(Boolean(page.retryPath())).toBe(notice === 'notice failed');
  });

  test.each(['toReversed', 'slice'])(
    'never gets queued messages that were stopped, and one notice says so: %s',
    async (order) => {
      const { page, endpoint } = await connect(undefined);
      for (const text of ['One', 'Two', 'Three']) await page.send(text);
      await endpoint.request(1);
      await expect.poll(page.begun).toHaveLength(3);
      const [running, ...queued] = page.begun();
      for (const turn of [...queued[order](), running]) await stop(page, turn);
      await expect.poll(() => page.entries().join()).toContain('2 of your messages were not sent');
      expect(notices(page)).toEqual(['notice stopped']);
      await page.send('Four');
      expect((await endpoint.request(2)).body.messages.map(({ parts }) => parts[0].text)).toEqual(['One', 'Four']);
      await expect.poll(page.begun).toHaveLength(4);
      await stop(page, page.begun()[3]);
      await expect.poll(() => notices(page)).toHaveLength(2);
    },
  );
});

describe('a webhook', () => {
  async function connectTo(respond, options) {
    const receiver = await startReceiver();
    const accept = receiver.respond;
    receiver.respond = respond ?? accept;
    const rig = await connect(undefined, { endpoint: receiver.endpoint, jobPollMs: 10, ...options });
    return { ...rig, receiver, recover: () => Object.assign(receiver, { respond: accept }) };
  }
  const refuse = (response) => response.writeHead(500).end();

  test('that is down never gets a message that was stopped', async () => {
    const { page, receiver, recover } = await connectTo(refuse, { webhookRetryMs: 60_000 });
    await page.send('One');
    await page.shows(['user: One', 'notice waiting']);
    await stop(page, page.begun()[0]);
    await expect.poll(() => page.entries().join()).toContain('Your message was not sent');
    expect(notices(page)).toEqual(['notice stopped']);
    recover();
    await page.send('Two');
    await receiver.until(2);
    expect(receiver.events().map(({ text }) => text)).toEqual(['One', 'Two']);
  });

  test('that is down leaves an answer waiting, and says so until it is delivered', async () => {
    const { app, id, page, recover } = await connectTo(refuse, { webhookRetryMs: 10 });
    await app.post(id, toolResponse('choiceList', { options: ['tea'] }), { call: 'c' });
    await page.answer({ value: 'tea' }, 'c');
    await page.shows(['choiceList answered', 'notice waiting']);
    recover();
    await page.shows(['choiceList answered']);
  });

  test('that hangs leaves messages waiting, not interrupted, until it takes them', async () => {
    const held = [];
    const { page, receiver, recover } = await connectTo((response) => held.push(response), { turnTimeoutMs: 200 });
    await page.send('One');
    await page.send('Two');
    await expect.poll(() => notices(page)).toEqual(['notice waiting']);
    await receiver.until(1);
    recover();
    held[0].writeHead(204).end();
    await expect.poll(() => notices(page)).toEqual(['notice interrupted', 'notice interrupted']);
    expect(receiver.attempts).toHaveLength(2);
  });

  test('that finishes a turn with nothing in it leaves a notice, which a late reply withdraws', async () => {
    const { app, id, page, receiver } = await connectTo();
    await page.send('Hi');
    await receiver.until(1);
    const { turn } = receiver.events()[0];
    await app.request('POST', `/v1/conversations/${id}/turns/${turn}/finish`);
    await page.shows(['user: Hi', 'notice empty']);
    await app.request('POST', `/v1/conversations/${id}/messages`, { role: 'assistant', text: 'Late', turn });
    await page.shows(['user: Hi', 'assistant: Late']);
  });
});
