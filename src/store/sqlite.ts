import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { GroupCommit } from './group-commit.ts';
import { limitSize, openDatabase, type Synchronous } from './sqlite-file.ts';
import type { Commit, Entry, Head, Job, Lane, Listener, Page, Snapshot, Store } from './store.ts';
import { PAGE_BYTES, PAGE_ENTRIES, StoreUnavailable } from './store.ts';
import { Subscribers } from './subscribers.ts';
import { WriteAheadLog } from './write-ahead-log.ts';

const SQL = {
  head: 'SELECT seq, state FROM conversations WHERE id = ?',
  entry: 'SELECT key, place, seq, value FROM entries WHERE conversation = ? AND key = ?',
  entriesAfter:
    'SELECT key, place, seq, value FROM entries WHERE conversation = ? AND seq > ? AND seq > 0 ORDER BY seq',
  create: 'INSERT OR IGNORE INTO conversations (seq, state, id) VALUES (?, ?, ?)',
  advance: 'UPDATE conversations SET seq = ?, state = ? WHERE id = ? AND seq = ?',
  put: 'REPLACE INTO entries (conversation, key, place, seq, value) VALUES (?, ?, ?, ?, ?)',
  schedule: 'REPLACE INTO jobs (conversation, name, due_at) VALUES (?, ?, ?)',
  cancel: 'DELETE FROM jobs WHERE conversation = ? AND name = ?',
  anyDue: `SELECT 1 FROM jobs WHERE due_at <= ? AND (name = 'expire') IS NOT ? LIMIT 1`,
  claim: `UPDATE jobs SET due_at = ? WHERE (conversation, name) IN
    (SELECT conversation, name FROM jobs WHERE due_at <= ? AND (name = 'expire') IS NOT ? ORDER BY due_at LIMIT ?)
    RETURNING conversation, name`,
  eraseHead: 'DELETE FROM conversations WHERE id = ? AND seq = coalesce(?, seq)',
  eraseEntries: 'DELETE FROM entries WHERE conversation = ? RETURNING octet_length(value) AS bytes',
  eraseJobs: 'DELETE FROM jobs WHERE conversation = ?',
};

/** The store in one file, for one server process. */
export class SqliteStore implements Store {
  readonly #database: DatabaseSync;
  readonly #sql: Record<keyof typeof SQL, StatementSync>;
  readonly #group: GroupCommit;
  readonly #subscribers = new Subscribers();
  readonly #maxBytes: number;
  readonly #log: WriteAheadLog;

  constructor(path: string, synchronous: Synchronous = 'normal', maxBytes = Infinity) {
    this.#database = openDatabase(path, synchronous);
    this.#maxBytes = maxBytes;
    limitSize(this.#database, maxBytes);
    this.#log = new WriteAheadLog(this.#database);
    this.#group = new GroupCommit(this.#database);
    const prepared = Object.entries(SQL).map(([name, sql]) => [name, this.#database.prepare(sql)]);
    this.#sql = Object.fromEntries(prepared);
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
    return query(() => {
      const head = this.#head(conversation);
      if (!head) return undefined;
      const entries: Entry[] = [];
      let size = 0;
      for (const row of head.seq > after ? this.#sql.entriesAfter.iterate(conversation, after) : []) {
        if (entries.length === PAGE_ENTRIES || size >= PAGE_BYTES) return { head, entries, more: true };
        const entry = row as unknown as Entry;
        entries.push(entry);
        size += entry.value.length;
      }
      return { head, entries, more: false };
    });
  }

  async commit(conversation: string, commit: Commit): Promise<boolean> {
    const stored = await this.#group.write(() => this.#apply(conversation, commit));
    if (!stored) return false;
    this.#log.recordCommit(commit);
    this.#subscribers.notify(conversation, commit);
    return true;
  }

  subscribe(conversation: string, listener: Listener): () => void {
    return this.#subscribers.add(conversation, listener);
  }

  async claimDue(now: number, leaseMs: number, limit: number, lane?: Lane): Promise<Job[]> {
    const otherLane = lane ? Number(lane === 'prompt') : null;
    // `claimDue` is polled, so the write-ahead log needs no timer of its own.
    this.#log.retryEmptying();
    if (!query(() => this.#sql.anyDue.get(now, otherLane))) return [];
    // Expiry is what empties a full store, so claiming it may take a page past the limit.
    return this.#group.write(() => {
      limitSize(this.#database, Infinity);
      try {
        return this.#sql.claim.all(now + leaseMs, now, otherLane, limit) as unknown as Job[];
      } finally {
        limitSize(this.#database, this.#maxBytes);
      }
    });
  }

  async erase(conversation: string, expectedSeq?: number): Promise<boolean> {
    const erased = await this.#group.write(() => {
      if (!this.#sql.eraseHead.run(conversation, expectedSeq ?? null).changes) return undefined;
      this.#sql.eraseJobs.run(conversation);
      return this.#sql.eraseEntries.all(conversation);
    });
    if (!erased) return false;
    this.#subscribers.notify(conversation);
    await this.#log.emptyAfterErasing(erased.reduce((sum, { bytes }) => sum + Number(bytes), 0));
    return true;
  }

  async ping(): Promise<void> {
    query(() => this.#head(''));
  }

  async close(): Promise<void> {
    // Writes commit in order, so waiting for an empty one waits for all that were accepted before it.
    await this.#group.write(() => {}).catch(() => {});
    await this.#log.close();
    if (this.#database.isOpen) this.#database.close();
  }

  #head(conversation: string): Head | undefined {
    return this.#sql.head.get(conversation) as Head | undefined;
  }

  #apply(conversation: string, { expectedSeq, head, entries, jobs }: Commit): boolean {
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

function query<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw new StoreUnavailable(error);
  }
}
