import { once } from 'node:events';
import type { DatabaseSync } from 'node:sqlite';
import { Worker } from 'node:worker_threads';
import { BUSY_MS } from './sqlite-file.ts';
import type { Commit } from './store.ts';

const MIB = 1024 * 1024;
const CHECKPOINT_BYTES = 24 * MIB;
/** A log smaller than this is copied at once, without waking the worker thread. */
const SMALL_BYTES = MIB / 2;
/** A commit also rewrites a page of each table and index. */
const PAGES_BYTES = 12 * 1024;
const WORKER = new URL('checkpoint-worker.js', import.meta.url);

/** Checkpoints SQLite's log. Left to itself, SQLite does so inside a commit, and every request waits for the disk. */
export class WriteAheadLog {
  readonly #database: DatabaseSync;
  #worker: Worker | undefined;
  #checkpoint: Promise<void> | undefined;
  #bytes = 0;
  #holdsErased = false;

  constructor(database: DatabaseSync) {
    this.#database = database;
    // SQLite's own checkpoint remains, from 100 MB, for writes that outrun the thread.
    database.exec(`PRAGMA wal_autocheckpoint = 25000; PRAGMA journal_size_limit = ${2 * CHECKPOINT_BYTES}`);
  }

  recordCommit({ entries }: Commit): void {
    void this.record(entries.reduce((sum, { value }) => sum + value.length, PAGES_BYTES));
  }

  /** Counts what was written, and starts a checkpoint when that is enough. Awaiting it waits for the checkpoint. */
  async record(bytes: number): Promise<void> {
    this.#bytes += bytes;
    if (this.#bytes > CHECKPOINT_BYTES) await this.#start();
  }

  /** Gives the log's space back to a full disk, unless a backup is reading it. */
  emptyNow(): void {
    try {
      this.#copy('TRUNCATE');
    } catch {
      // The write that needed the room reports the lack of it.
    }
  }

  /** The log keeps old copies of pages, erased text included. Erasing also overwrites each page that it frees. */
  emptyAfterErasing(): Promise<void> {
    this.#holdsErased = true;
    return this.#start();
  }

  /** Empties a log that still holds erased text because a backup was reading it at the last try. */
  retryEmptying(): void {
    if (this.#holdsErased) void this.#start();
  }

  async close(): Promise<void> {
    await this.#checkpoint;
    await this.#worker?.terminate();
  }

  /** A checkpoint that fails loses nothing, and the writes report a failing disk themselves. */
  #start(): Promise<void> {
    this.#checkpoint ??= this.#copyInBackground()
      .finally(() => this.#finish())
      .catch(() => {});
    return this.#checkpoint;
  }

  async #copyInBackground(): Promise<void> {
    const file = this.#database.location();
    if (!file || this.#bytes < SMALL_BYTES) return;
    this.#worker ??= new Worker(WORKER, { workerData: file, execArgv: [], trackUnmanagedFds: false }).on(
      'error',
      () => {
        this.#worker = undefined;
      },
    );
    this.#worker.ref();
    this.#worker.postMessage('start');
    await once(this.#worker, 'message');
    this.#worker.unref();
  }

  /** Copies what the thread did not: the log starts over only if all of it is copied between two commits. */
  #finish(): void {
    this.#checkpoint = undefined;
    this.#bytes = 0;
    this.#copy(this.#holdsErased ? 'TRUNCATE' : 'PASSIVE');
  }

  #copy(mode: 'TRUNCATE' | 'PASSIVE'): void {
    this.#database.exec('PRAGMA busy_timeout = 0');
    try {
      const checkpoint = this.#database.prepare(`PRAGMA wal_checkpoint(${mode})`);
      if (!checkpoint.get()?.busy) this.#holdsErased = false;
    } finally {
      this.#database.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
    }
  }
}
