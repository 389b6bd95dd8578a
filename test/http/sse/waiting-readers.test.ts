import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ResponseWriter } from '../../../src/http/sse/response-writer.ts';
import { WaitingReaders } from '../../../src/http/sse/waiting-readers.ts';

const MIB = 1024 * 1024;

test('readers that stop reading are cut once too much is held for them together', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const waiting = new WaitingReaders(40 * MIB);
  const writers: ResponseWriter[] = [];
  for (let count = 0; count < 3; count++) {
    const socket = connect((server.address() as AddressInfo).port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
    const [, response] = (await once(server, 'request')) as [unknown, ServerResponse];
    const writer = new ResponseWriter(response, 60_000, waiting);
    void writer.send([Buffer.alloc(32 * MIB)]);
    writers.push(writer);
  }
  await vi.waitFor(() => expect(writers.filter(({ closed }) => !closed)).toHaveLength(1), 3000);
});

test('a shared chunk counts once, a reader that went on is forgotten, and the longest wait is cut first', () => {
  const waiting = new WaitingReaders(25);
  const cut: string[] = [];
  const add = (name: string, chunk: Buffer): Disposable => waiting.add({ chunks: [chunk], cut: () => cut.push(name) });
  const shared = Buffer.alloc(10);
  add('gone on', Buffer.alloc(30))[Symbol.dispose]();
  add('oldest', Buffer.alloc(10));
  for (const name of ['a', 'b', 'c']) add(name, shared);
  expect(cut).toEqual([]);
  add('newest', Buffer.alloc(10));
  expect(cut).toEqual(['oldest']);
});
