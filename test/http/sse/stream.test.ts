import { createHook } from 'node:async_hooks';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { note, startApp } from '../../support/app.ts';
import { toolResponse } from '../../support/cards.ts';

const numbersOn = (stream) => stream.cards.map((card) => Number(card.match(/card (\d+)/)[1]));
const upTo = (count) => Array.from({ length: count }, (_, n) => n);

function rawReader(server, token) {
  const socket = connect(server.port, '127.0.0.1').on('error', () => {});
  socket.write(`GET /v1/widget/stream HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${token}\r\n\r\n`);
  onTestFinished(() => socket.destroy());
  return socket;
}

test('readers that join while cards are posted each get all of them once, in order', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const joining = [];
  for (const n of upTo(150)) {
    if (n % 30 === 0) joining.push(server.read(token));
    await server.post(id, note(`card ${n}`));
  }
  for (const stream of await Promise.all(joining)) {
    await stream.until(150);
    expect(numbersOn(stream)).toEqual(upTo(150));
  }
});

test('Last-Event-ID resumes with only what was missed', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  await server.post(id, note('card 0'));
  const { cursor } = await server.read(token);
  await server.post(id, note('card 1'));
  const resumed = await server.read(token, { cursor });
  expect(resumed.named('hello')[0].redraw).toBe(false);
  expect(numbersOn(resumed)).toEqual([1]);
});

test("a cursor that is garbled, another conversation's or from the future gets a full redraw", async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  await server.post(id, note('card 0'));
  const own = (await server.read(token)).cursor;
  const foreign = (await server.read((await server.conversation()).token)).cursor;
  for (const cursor of ['nonsense', foreign, `${own}0`]) {
    const stream = await server.read(token, { cursor });
    expect(stream.named('hello')[0].redraw).toBe(true);
    expect(numbersOn(stream)).toEqual([0]);
  }
});

test('heartbeats come, and make up for a lost notification', async () => {
  const server = await startApp({ heartbeatMs: 20 });
  vi.spyOn(server.store, 'subscribe').mockReturnValue(() => {});
  const { id, token } = await server.conversation();
  const stream = await server.read(token);
  await server.post(id, note('card 0'));
  await stream.until(1);
  expect(stream.named('ping').length).toBeGreaterThan(0);
});

test('a stored result that its layout no longer accepts is drawn in the generic view', async () => {
  const server = await startApp();
  const { id, token } = await server.conversation();
  const text = JSON.stringify(toolResponse('productList', { products: 'once fine' }));
  await server.conversations.change(id, [], (draft) => draft.publish('call', 'old', { status: 'success' }, text));
  expect((await server.read(token)).cards[0]).toMatch(/data-layout="generic".*once fine/s);
});

test('a reader that never reads is cut, while another gets everything', async () => {
  const server = await startApp({ streamStallMs: 1500 });
  const { id, token } = await server.conversation();
  rawReader(server, token).pause();
  const healthy = await server.read(token);
  await expect.poll(() => server.streams.size).toBe(2);
  // Long texts are shortened, so it takes many, and escaping, to fill the socket's buffers.
  const products = upTo(10).map(() => ({ name: 'Lamp', description: "'".repeat(19_000) }));
  for (const n of upTo(20))
    await server.post(id, toolResponse('productList', { products: [{ name: `card ${n}` }, ...products] }));
  await expect.poll(() => server.streams.size).toBe(1);
  await healthy.until(20);
  expect(numbersOn(healthy)).toEqual(upTo(20));
});

test('200 connections dropped at once leave no stream, subscriber or timer', async () => {
  const server = await startApp({ heartbeatMs: 9_000_000 });
  const { token } = await server.conversation();
  const { store, streams } = server;
  const subscribe = store.subscribe.bind(store);
  let subscribers = 0;
  store.subscribe = (...args) => {
    const leave = subscribe(...args);
    subscribers++;
    return () => {
      subscribers--;
      leave();
    };
  };
  const timers = new Set();
  const hook = createHook({
    init: (id, type, _, resource) => type === 'Timeout' && resource._repeat > 5_000_000 && timers.add(id),
    destroy: (id) => timers.delete(id),
  }).enable();
  onTestFinished(() => hook.disable());

  const sockets = upTo(200).map(() => rawReader(server, token));
  await expect.poll(() => [streams.size, subscribers, timers.size]).toEqual([200, 200, 200]);
  for (const socket of sockets) socket.destroy();
  await expect.poll(() => [streams.size, subscribers, timers.size]).toEqual([0, 0, 0]);
});
