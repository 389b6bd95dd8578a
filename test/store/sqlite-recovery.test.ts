import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteStore } from '../../src/store/sqlite.ts';
import { note, startApp, temporaryFolder } from '../support/app.ts';
import { commit, entry } from './suite.ts';

const newPath = () => join(temporaryFolder(), 'cuecard.db');
const large = Array.from({ length: 12 }, (_, at) => entry(`k${at}`, at + 1, 'x'.repeat(500_000)));

function open(path) {
  const store = new SqliteStore(path);
  onTestFinished(() => store.close());
  return store;
}

function count(path, table) {
  using database = new DatabaseSync(path, { readOnly: true });
  return database.prepare(`SELECT count(*) AS count FROM ${table}`).get().count;
}

test('a second server is refused under any name for the file, and a backup is not', async () => {
  const path = newPath();
  await open(path).commit('a', commit(0, 1));
  symlinkSync(path, `${path}.link`);
  expect(() => open(`${path}.link`)).toThrow('another Cuecard server is using it. Stop that one');
  using reader = new DatabaseSync(path, { readOnly: true });
  reader.exec(`VACUUM INTO '${path}.backup'`);
  expect(count(`${path}.backup`, 'conversations')).toBe(1);
});

test('a large conversation is gone at once, is removed in pieces, and leaves nothing to the next with its id', async () => {
  const path = newPath();
  const store = open(path);
  await store.commit('a', commit(0, 12, large));
  const erased = store.erase('a');
  const created = store.commit('a', commit(0, 1, [entry('new', 1)]));
  await nextTurn();
  expect(await store.read('a', 0)).toBeUndefined();
  expect(await store.commit('a', commit(12, 13))).toBe(false);
  expect(count(path, 'entries')).toBeGreaterThan(5);
  expect(await Promise.all([erased, created])).toEqual([true, true]);
  expect((await store.read('a', 0)).entries).toEqual([entry('new', 1)]);
  expect(count(path, 'jobs')).toBe(0);
});

test('a crash during an erasure leaves no lock, and the next start finishes it', async () => {
  const path = newPath();
  const first = open(path);
  await first.commit('a', commit(0, 12, large));
  await first.close();
  const crash = `
    import { SqliteStore } from '${new URL('../../src/store/sqlite.ts', import.meta.url)}';
    const store = new SqliteStore(process.argv[1]);
    store.subscribe('a', () => process.kill(process.pid, 'SIGKILL'));
    await store.erase('a');`;
  await once(spawn(process.execPath, ['--input-type=module', '-e', crash, path]), 'exit');
  expect(count(path, 'entries')).toBe(12);
  expect(await open(path).get('a', ['k1'])).toBeUndefined();
  await expect.poll(() => count(path, 'entries') + count(path, 'jobs')).toBe(0);
});

test('a damaged page fails only its own conversation, which can be erased', async () => {
  const path = newPath();
  const first = await startApp({ store: path });
  const [broken, sound] = [await first.conversation(), await first.conversation()];
  await first.post(broken.id, note('a secret'));
  await first.post(broken.id, note('Z'.repeat(30_000)), { call: 'long' });
  await first.stop();
  const bytes = readFileSync(path);
  const page = bytes.indexOf('Z'.repeat(4092)) - 4;
  writeFileSync(path, bytes.fill(0xff, page, page + 4096));

  const app = await startApp({ store: path });
  const stream = await app.read(broken.token);
  expect(stream.cards).toEqual([expect.stringContaining('a secret'), expect.stringContaining('is damaged')]);
  expect([stream.ended, app.logs.join()]).toEqual([false, expect.stringContaining('A stream met damage')]);
  const refused = await app.post(broken.id, note('again'), { call: 'long' });
  expect([refused.status, refused.json.detail]).toEqual([500, expect.stringContaining('The store is damaged')]);
  expect(app.logs.join()).toContain('malformed');
  expect((await app.request('GET', '/readyz')).status).toBe(200);

  const [erased, posted] = await Promise.all([
    app.request('DELETE', `/v1/conversations/${broken.id}`),
    app.post(sound.id, note('fine')),
  ]);
  expect([erased.status, posted.status]).toEqual([204, 200]);
  await expect.poll(() => stream.ended).toBe(true);
  expect(app.logs.join()).toContain('remain in the file');
  await app.stop();
  expect(readFileSync(path).includes('a secret')).toBe(false);
});
