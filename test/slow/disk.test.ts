import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, KEY, note, temporaryFolder } from '../support/app.ts';

const SERVER = `
  import { serve } from '@hono/node-server';
  import { pino } from 'pino';
  import { assemble } from './src/app.ts';
  const { app } = assemble({ apiKey: '${KEY}', logger: pino({ level: 'silent' }) });
  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => console.log(port, process.pid));`;
const RUN = '"$NODE" --input-type=module -e "$SERVER"';

/** Runs a shell script that has a disk of its own at $DISK. */
function onSmallDisk(size, script, settings = {}) {
  const DISK = temporaryFolder();
  const env = { PATH: process.env.PATH, DISK, SERVER, NODE: process.execPath, CUECARD_STORE: `${DISK}/c.db` };
  const shell = spawn('unshare', ['-rm', 'sh', '-c', `mount -t tmpfs -o size=${size} disk "$DISK" && ${script}`], {
    env: { ...env, ...settings },
    detached: true,
  });
  onTestFinished(() => void (shell.exitCode === null && process.kill(-shell.pid, 'SIGKILL')));
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  async function started() {
    const [port, pid] = (await lines.next()).value.split(' ');
    return { ...clientOf(`http://127.0.0.1:${port}`), pid: Number(pid) };
  }
  return { shell, started, filler: `/proc/${shell.pid}/root${DISK}/filler` };
}

const card = note('x'.repeat(50_000));
const ready = (server) => server.request('GET', '/readyz');
const erase = async (server, id) => (await server.request('DELETE', `/v1/conversations/${id}`)).status;
const fill = (path) => expect(() => writeFileSync(path, Buffer.alloc(64 * 1024 * 1024))).toThrow('ENOSPC');

async function postUntilRefused(server, id) {
  for (let count = 0; count < 2000; count++) {
    const reply = await server.post(id, card);
    if (reply.status !== 200) return reply;
  }
}

test.each(['2m', '16m', '32m'])('a store that has filled a disk of %s is emptied, again and again', async (size) => {
  const server = await onSmallDisk(size, RUN).started();
  for (let round = 0; round < 3; round++) {
    const { id } = await server.conversation();
    expect((await server.post(id, card)).status).toBe(200);
    expect((await postUntilRefused(server, id)).status).toBe(503);
    expect((await ready(server)).json.detail).toContain('its disk is full');
    expect(await erase(server, id)).toBe(204);
    expect((await ready(server)).status).toBe(200);
  }
});

test('on a disk that another program filled, a crashed server starts and erases', async () => {
  const { started, filler } = onSmallDisk('40m', `{ ${RUN}; ${RUN}; }`);
  const first = await started();
  const [one, two] = [await first.conversation(), await first.conversation()];
  for (let count = 0; count < 60; count++) for (const { id } of [one, two]) await first.post(id, card);
  fill(filler);
  expect((await ready(first)).status).toBe(503);
  expect(await erase(first, one.id)).toBe(204);
  fill(`${filler}2`);
  process.kill(first.pid, 'SIGKILL');
  const second = await started();
  fill(`${filler}3`);
  expect(await erase(second, two.id)).toBe(204);
  rmSync(filler);
  expect((await ready(second)).status).toBe(200);
});

test('expiry empties a full disk', async () => {
  const server = await onSmallDisk('8m', RUN, { CUECARD_CONVERSATION_TTL_MS: '3000' }).started();
  await postUntilRefused(server, (await server.conversation()).id);
  expect((await ready(server)).status).toBe(503);
  await expect.poll(async () => (await ready(server)).status).toBe(200);
});

test.each([
  ['folder', 'mount -o remount,bind,ro "$DISK"'],
  ['file', 'touch "$CUECARD_STORE" && mount --bind -o ro "$CUECARD_STORE" "$CUECARD_STORE"'],
])('a read-only %s stops the start', async (_, prepare) => {
  const { shell } = onSmallDisk('2m', `${prepare} && ${RUN}`);
  const [errors, [code]] = await Promise.all([shell.stderr.toArray(), once(shell, 'exit')]);
  expect([code, errors.join('')]).toEqual([1, expect.stringContaining("is read-only. Let this server's user write")]);
});
