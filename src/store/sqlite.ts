import type { Logger } from 'pino';
import { GroupCommit } from './group-commit.ts';
import { SqliteEraser } from './sqlite-eraser.ts';
import { query } from './sqlite-errors.ts';
import { openFile, prepareAll, type SqliteFile, type Statements, type Synchronous } from './sqlite-file.ts';
import { SqliteList } from './sqlite-list.ts';
import { SqliteSpace } from './sqlite-space.ts';
import type { Commit, Entry, Head, Job, Lane, Listener, ListPage, ListQuery, Page, Snapshot, Store } from './store.ts';
import { bytesOf, PAGE_BYTES, PAGE_ENTRIES, StoreDamaged, StoreFull } from './store.ts';
import { Subscribers } from './subscribers.ts';
import { WriteAheadLog } from './write-ahead-log.ts';

const SQL = {
  head: 'SELECT seq, state FROM conversations WHERE id = ?',
  entry: 'SELECT key, place, seq, value FROM entries WHERE conversation = ? AND key = ?',
  entriesAfter:
    'SELECT key, place, seq, value FROM entries WHERE conversation = ? AND seq > ? AND seq > 0 ORDER BY seq',
  entriesBefore:
    'SELECT key, place, seq, value FROM entries WHERE conversation = ? AND seq < ? AND seq > 0 ORDER BY seq DESC',
  create: 'INSERT OR IGNORE INTO conversations (seq, state, id) VALUES (?, ?, ?)',
  advance: 'UPDATE conversations SET seq = ?, state = ? WHERE id = ? AND seq = ?',
  put: 'REPLACE INTO entries (conversation, key, place, seq, value) VALUES (?, ?, ?, ?, ?)',
  schedule: 'REPLACE INTO jobs (conversation, name, due_at) VALUES (?, ?, ?)',
  cancel: 'DELETE FROM jobs WHERE conversation = ? AND name = ?',
  anyDue: `SELECT 1 FROM jobs WHERE due_at <= ? AND (name = 'expire') IS NOT ? LIMIT 1`,
  claim: `UPDATE jobs SET due_at = ? WHERE (conversation, name) IN
    (SELECT conversation, name FROM jobs WHERE due_at <= ? AND (name = 'expire') IS NOT ? ORDER BY due_at LIMIT ?)
    RETURNING conversation, name`,
};

/** The store in one file, for one server process. */
export class SqliteStore implements Store {
  readonly #file: SqliteFile;
  readonly #sql: Statements<typeof SQL>;
  readonly #group: GroupCommit;
  readonly #subscribers = new Subscribers();
  readonly #space: SqliteSpace;
  readonly #eraser: SqliteEraser;
  readonly #list: SqliteList;
  readonly #wal: WriteAheadLog;

  constructor(path: string, synchronous: Synchronous = 'normal', maxBytes = Infinity, log?: Logger) {
    this.#file = openFile(path, synchronous);
    const { database, reserve } = this.#file;
    this.#wal = new WriteAheadLog(database);
    this.#space = new SqliteSpace(database, this.#wal, reserve, maxBytes);
    this.#group = new GroupCommit(database, this.#space);
    this.#eraser = new SqliteEraser(database, this.#group, this.#wal, log);
    this.#eraser.resume();
    this.#list = new SqliteList(database, this.#group, this.#wal, log);
    this.#sql = prepareAll(database, SQL);
  }

  async get(conversation: string, keys: string[]): Promise<Snapshot | undefined> {
    return query(() => {
      const head = this.#head(conversation);
      if (!head) return undefined;
      const rows = keys.map((key) => this.#sql.entry.get(conversation, key) as Entry | undefined);
      return { head, entries: rows.filter((row) => row !== undefined) };
    });
  }

  async read(conversation: string, after: number): Promise<Page | undefined> {
    return this.#page(conversation, ({ seq }) =>
      seq > after ? this.#sql.entriesAfter.iterate(conversation, after) : [],
    );
  }

  async readBack(conversation: string, before: number): Promise<Page | undefined> {
    return this.#page(conversation, () => this.#sql.entriesBefore.iterate(conversation, before));
  }

  list(listQuery: ListQuery): Promise<ListPage> {
    return this.#list.page(listQuery);
  }

  async commit(conversation: string, commit: Commit): Promise<boolean> {
    const stored = await this.#group
      .write(() => this.#apply(conversation, commit))
      .catch((error: unknown) => {
        if (error instanceof StoreFull) this.#space.recordRefusal(bytesOf(commit));
        throw error;
      });
    if (stored === 'erasing') {
      await this.#eraser.sweep(conversation);
      return this.commit(conversation, commit);
    }
    if (!stored) return false;
    this.#wal.recordCommit(commit);
    this.#subscribers.notify(conversation, commit);
    return true;
  }

  subscribe(conversation: string, listener: Listener): () => void {
    return this.#subscribers.add(conversation, listener);
  }

  async claimDue(now: number, leaseMs: number, limit: number, lane?: Lane): Promise<Job[]> {
    // The queries skip rows whose `name = 'expire'` has this value. No row has null, so with no lane none is skipped.
    const otherLane = lane ? Number(lane === 'prompt') : null;
    // `claimDue` is polled, so the write-ahead log and the eraser need no timers of their own.
    this.#eraser.resume();
    this.#wal.retryEmptying();
    if (!query(() => this.#sql.anyDue.get(now, otherLane))) return [];
    return this.#group.writeEvenIfFull(
      () => this.#sql.claim.all(now + leaseMs, now, otherLane, limit) as unknown as Job[],
    );
  }

  async erase(conversation: string, expectedSeq?: number): Promise<boolean> {
    if (!(await this.#eraser.hide(conversation, expectedSeq))) return false;
    this.#subscribers.notify(conversation);
    await this.#eraser.sweep(conversation).catch((error: unknown) => {
      // Nobody can read what is left, and the eraser has logged it.
      if (!(error instanceof StoreDamaged)) throw error;
    });
    await this.#wal.emptyAfterErasing();
    query(() => this.#space.refill());
    return true;
  }

  async ping(): Promise<void> {
    query(() => this.#space.check());
  }

  async close(): Promise<void> {
    await this.#list.close();
    // Writes commit in order, so waiting for an empty one waits for all that were accepted before it.
    await this.#group.write(() => {}).catch(() => {});
    await this.#eraser.settled();
    await this.#group.write(() => {}).catch(() => {});
    await this.#wal.close();
    this.#file.close();
  }

  #page(conversation: string, rowsFor: (head: Head) => Iterable<unknown>): Page | undefined {
    return query(() => {
      const head = this.#head(conversation);
      if (!head) return undefined;
      const entries: Entry[] = [];
      let size = 0;
      try {
        for (const entry of rowsFor(head) as Iterable<Entry>) {
          if (entries.length === PAGE_ENTRIES || size >= PAGE_BYTES) return { head, entries, more: true };
          entries.push(entry);
          size += entry.value.length;
        }
      } catch (error) {
        // What was read ahead of a damaged page can still be shown. The next read meets the damage itself.
        if (entries.length > 0) return { head, entries, more: true };
        throw error;
      }
      return { head, entries, more: false };
    });
  }

  #head(conversation: string): Head | undefined {
    return this.#sql.head.get(conversation) as Head | undefined;
  }

  #apply(conversation: string, { expectedSeq, head, entries, jobs }: Commit): boolean | 'erasing' {
    // A new conversation waits until the entries of the last one with its id are gone.
    if (!expectedSeq && this.#eraser.hasRemains(conversation) && !this.#head(conversation)) return 'erasing';
    const { changes } = expectedSeq
      ? this.#sql.advance.run(head.seq, head.state, conversation, expectedSeq)
      : this.#sql.create.run(head.seq, head.state, conversation);
    if (!changes) return false;
    for (const { key, place, seq, value } of entries) this.#sql.put.run(conversation, key, place, seq, value);
    for (const { name, dueAt } of jobs) {
      if (dueAt === null) this.#sql.cancel.run(conversation, name);
      else this.#sql.schedule.run(conversation, name, Math.ceil(dueAt));
    }
    return true;
  }
}
