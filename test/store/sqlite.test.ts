import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { SqliteStore } from '../../src/store/sqlite.ts';
import { temporaryFolder } from '../support/app.ts';
import { commit, entry, storeSuite } from './suite.ts';

function open(path = join(temporaryFolder(), 'new/cuecard.db')) {
  const store = new SqliteStore(path);
  onTestFinished(() => store.close());
  return store;
}

function alter(path, sql) {
  using database = new DatabaseSync(path);
  database.exec(sql);
}

storeSuite(open);

test('entries and jobs outlive the process', async () => {
  const path = join(temporaryFolder(), 'cuecard.db');
  const first = open(path);
  await first.commit('a', commit(0, 1, [entry('k', 1)], [{ name: 'j', dueAt: 1 }]));
  await first.close();
  const second = open(path);
  expect((await second.read('a', 0)).entries).toEqual([entry('k', 1)]);
  expect(await second.claimDue(1, 1, 1)).toHaveLength(1);
});

test.each([
  [
    'a newer Cuecard',
    (path) =>
      open(path)
        .close()
        .then(() => alter(path, 'PRAGMA user_version = 2')),
  ],
  ["another program's", (path) => alter(path, 'CREATE TABLE orders (id)')],
  ['not a database', (path) => writeFileSync(path, 'some notes, longer than a header is'.repeat(9))],
])('a file is refused, untouched: %s', async (cause, prepare) => {
  const path = join(temporaryFolder(), 'cuecard.db');
  await prepare(path);
  const before = readFileSync(path);
  expect(() => open(path)).toThrow(cause);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a full file refuses only the write that does not fit, and can still be emptied', async () => {
  const store = new SqliteStore(join(temporaryFolder(), 'cuecard.db'), 'normal', 200_000);
  onTestFinished(() => store.close());
  const sized = (id, bytes) =>
    store.commit(id, commit(0, 1, [entry('k', 1, 'x'.repeat(bytes))], [{ name: 'j', dueAt: 1 }]));
  const together = await Promise.allSettled([sized('a', 150_000), sized('b', 150_000), sized('c', 10)]);
  expect(together.map(({ value, reason }) => value ?? reason.name)).toEqual([true, 'StoreFull', true]);
  expect(await store.get('b', [])).toBeUndefined();

  expect(await store.claimDue(1, 1, 10)).toHaveLength(2);
  await expect(sized('b', 150_000)).rejects.toThrow('no room');
  await expect(store.ping()).rejects.toThrow('CUECARD_SQLITE_MAX_BYTES');
  await store.erase('a');
  await store.ping();
  expect(await sized('b', 150_000)).toBe(true);
});

test('a long log is copied into the file by itself, and an erasure empties it', async () => {
  const path = join(temporaryFolder(), 'cuecard.db');
  const store = open(path);
  const value = 'x'.repeat(1_000_000);
  for (let number = 0; number < 30; number++) await store.commit(`c${number}`, commit(0, 1, [entry('k', 1, value)]));
  // Only a checkpoint moves pages into the file, and SQLite's own is not due.
  await expect.poll(() => statSync(path).size).toBeGreaterThan(20_000_000);
  await store.erase('c0');
  expect(statSync(`${path}-wal`).size).toBe(0);
  expect((await store.get('c29', ['k'])).entries[0].value).toBe(value);
});

test('text that a backup kept in the log is removed once the backup is over', async () => {
  const path = join(temporaryFolder(), 'cuecard.db');
  const store = open(path);
  const isReadable = () => [path, `${path}-wal`].some((file) => readFileSync(file).includes('a secret'));
  await store.commit('a', commit(0, 1, [entry('k', 1, 'a secret')]));
  using backup = new DatabaseSync(path, { readOnly: true });
  backup.exec('BEGIN; SELECT * FROM entries');
  expect(await store.erase('a')).toBe(true);
  expect(isReadable()).toBe(true);

  backup.exec('COMMIT');
  await store.claimDue(0, 1, 1);
  await expect.poll(isReadable).toBe(false);
});
