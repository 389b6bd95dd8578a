import { accessSync, constants, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { SetupError } from '../lib/setup-error.ts';
import { DiskReserve } from './disk-reserve.ts';
import { isBusy, storeErrorOf } from './sqlite-errors.ts';
import { StoreDamaged } from './store.ts';

export type Synchronous = 'off' | 'normal' | 'full';

const FORMAT_VERSION = 1;
/** "CUEC", in the file's header. */
const APPLICATION_ID = 0x43554543;
export const BUSY_MS = 1000;
/** SQLite's page cache is small: most pages are written once and never read, and the system caches the file too. */
const CACHE_KIB = 2 * 1024;
const MAX_PAGES = 0xfffffffe;

const SCHEMA = `
  CREATE TABLE conversations (id TEXT PRIMARY KEY, seq INTEGER NOT NULL, state TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE entries (
    conversation TEXT NOT NULL, key TEXT NOT NULL, place INTEGER NOT NULL, seq INTEGER NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
  ) STRICT;
  CREATE INDEX entries_by_seq ON entries (conversation, seq) WHERE seq > 0;
  CREATE TABLE jobs (
    conversation TEXT NOT NULL, name TEXT NOT NULL, due_at INTEGER NOT NULL, PRIMARY KEY (conversation, name)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX jobs_by_due ON jobs (due_at);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
`;

export interface SqliteFile {
  database: DatabaseSync;
  /** A store in memory has none. */
  reserve: DiskReserve | undefined;
  close(): void;
}

/** Opens or creates the file, having made sure that this version may write to it and that no other server does. */
export function openFile(path: string, synchronous: Synchronous): SqliteFile {
  using opened = new DisposableStack();
  try {
    let reserve: DiskReserve | undefined;
    if (path !== ':memory:') {
      const file = existsSync(path) ? realpathSync(path) : path;
      checkWritable(file);
      lock(opened.use(new DatabaseSync(`${file}-lock`, { timeout: BUSY_MS })));
      reserve = new DiskReserve(file);
      if (existsSync(file)) checkFormat(file);
    }
    const database = opened.use(new DatabaseSync(path, { timeout: BUSY_MS }));
    database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = ${synchronous}; PRAGMA secure_delete = ON`);
    database.exec(`PRAGMA cache_size = -${CACHE_KIB}`);
    if (pragma(database, 'user_version') === 0) database.exec(`BEGIN IMMEDIATE; ${SCHEMA} COMMIT`);
    const kept = opened.move();
    return { database, reserve, close: () => kept.dispose() };
  } catch (error) {
    const advice = storeErrorOf(error) instanceof StoreDamaged ? '. Check the path, or restore a backup.' : '';
    throw new SetupError(`CUECARD_STORE: cannot open ${path}: ${(error as Error).message}${advice}`);
  }
}

/** SQLite would open a read-only file without a word, and fail at the first write. */
function checkWritable(file: string): void {
  let folder = dirname(file);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  const files = ['', '-wal', '-shm', '-lock', '-reserve'].map((suffix) => file + suffix);
  for (const path of [folder, ...files.filter((path) => existsSync(path))]) {
    try {
      accessSync(path, constants.W_OK);
    } catch {
      throw new Error(
        `${path} is read-only. Let this server's user write to it, or set CUECARD_STORE to a path that it may write.`,
      );
    }
  }
  mkdirSync(dirname(file), { recursive: true });
}

/**
 * Holds a transaction open on an empty file beside the store. The system drops that lock when the process ends,
 * however it ends, and the store itself stays open to backups.
 */
function lock(lockFile: DatabaseSync): void {
  try {
    lockFile.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    if (!isBusy(error)) throw error;
    throw new Error(
      'another Cuecard server is using it. Stop that one first, give this one its own file, or use Redis for several.',
    );
  }
}

/** Stops the file growing past this size, or past its present size if that is larger. */
export function limitSize(database: DatabaseSync, maxBytes: number): void {
  const pages = Math.min(Math.ceil(maxBytes / pragma(database, 'page_size')), MAX_PAGES);
  database.exec(`PRAGMA max_page_count = ${pages}`);
}

// Read-only, because merely closing a writable connection folds the log into the file.
function checkFormat(path: string): void {
  using database = new DatabaseSync(path, { readOnly: true, timeout: BUSY_MS });
  if (pragma(database, 'schema_version') === 0) return;
  if (pragma(database, 'application_id') !== APPLICATION_ID) throw new Error("it is another program's database.");
  const version = pragma(database, 'user_version');
  if (version > FORMAT_VERSION) {
    throw new Error(`a newer Cuecard wrote it (format ${version}; this one reads ${FORMAT_VERSION}). Upgrade Cuecard.`);
  }
}

export type Statements<Sql> = Record<keyof Sql, StatementSync>;

export function prepareAll<Sql extends Record<string, string>>(database: DatabaseSync, sql: Sql): Statements<Sql> {
  return Object.fromEntries(
    Object.entries(sql).map(([name, text]) => [name, database.prepare(text)]),
  ) as Statements<Sql>;
}

export function pragma(database: DatabaseSync, name: string): number {
  return Number(database.prepare(`PRAGMA ${name}`).get()?.[name]);
}
