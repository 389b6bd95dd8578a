import type { DatabaseSync } from 'node:sqlite';
import type { Logger } from 'pino';
import { singleFlight } from '../lib/single-flight.ts';
import { withTimeout } from '../lib/timeout.ts';
import type { GroupCommit } from './group-commit.ts';
import { query } from './sqlite-errors.ts';
import { BACKFILL_WAIT_MS, type ListPage, type ListQuery } from './store.ts';
import type { WriteAheadLog } from './write-ahead-log.ts';

const BATCH_ROWS = 200;
/** A row may rewrite a page of the table and of each index. */
const ROW_BYTES = 3 * 4096;

const inState = (row: string, path: string): string =>
  `iif(json_valid(${row}.state), ${row}.state ->> '$.${path}', NULL)`;

// Triggers keep the list, so an earlier version that opens the file keeps it too. No update of a conversation fires one.
const SCHEMA = `
  CREATE TABLE list (id TEXT PRIMARY KEY, started_us INTEGER NOT NULL, agent TEXT) STRICT, WITHOUT ROWID;
  CREATE INDEX list_by_start ON list (started_us, id);
  CREATE INDEX list_by_agent ON list (agent, started_us, id) WHERE agent IS NOT NULL;
  CREATE TRIGGER list_add AFTER INSERT ON conversations BEGIN
    INSERT INTO list VALUES
      (NEW.id, coalesce(${inState('NEW', 'startedUs')}, NEW.seq * 1000), ${inState('NEW', 'settings.agent')});
  END;
  CREATE TRIGGER list_remove AFTER DELETE ON conversations BEGIN DELETE FROM list WHERE id = OLD.id; END;
  CREATE TABLE list_backfill (after TEXT NOT NULL) STRICT;
  INSERT INTO list_backfill SELECT '' FROM conversations LIMIT 1;
`;

const page = (filter: string): string =>
  `SELECT id, started_us AS startedUs, state FROM list CROSS JOIN conversations USING (id)
    WHERE ${filter} (started_us, id) < (?, ?) ORDER BY started_us DESC, id DESC LIMIT ?`;

const SQL = {
  exists: "SELECT 1 FROM sqlite_schema WHERE name = 'list'",
  all: page(''),
  ofAgent: page('agent = ? AND'),
  progress: 'SELECT after FROM list_backfill',
  batchEnd: `SELECT max(id) AS id FROM (SELECT id FROM conversations WHERE id > ? ORDER BY id LIMIT ${BATCH_ROWS})`,
  // Sequence numbers follow the clock, so the earliest is the best guess at a start that was not recorded.
  fill: `INSERT OR IGNORE INTO list SELECT id, coalesce(${inState('c', 'startedUs')},
    1000 * coalesce((SELECT min(seq) FROM entries WHERE conversation = c.id AND seq > 0), c.seq)),
    ${inState('c', 'settings.agent')} FROM conversations AS c WHERE id > ? AND id <= ?`,
};

/** The index of conversations by their start. Those from before it existed are added a batch at a time. */
export class SqliteList {
  readonly #database: DatabaseSync;
  readonly #group: GroupCommit;
  readonly #wal: WriteAheadLog;
  readonly #fill = singleFlight(() => this.#fillAll());
  #isComplete = false;
  #isClosed = false;

  constructor(database: DatabaseSync, group: GroupCommit, wal: WriteAheadLog, log?: Logger) {
    this.#database = database;
    this.#group = group;
    this.#wal = wal;
    // A store that is full must still start, so that it can be emptied. The next request for the list tries again.
    this.#fill().catch((error: unknown) => log?.warn({ err: error }, 'The list of conversations is not complete'));
  }

  async page({ agent, after, limit }: ListQuery): Promise<ListPage> {
    if (!this.#isComplete)
      await withTimeout(
        BACKFILL_WAIT_MS,
        () => this.#fill(),
        () => {},
      );
    const bounds = [after?.startedUs ?? Number.MAX_SAFE_INTEGER, after?.id ?? '', limit + 1];
    const rows = query(() =>
      agent === undefined
        ? this.#database.prepare(SQL.all).all(...bounds)
        : this.#database.prepare(SQL.ofAgent).all(agent, ...bounds),
    ) as unknown as ListPage['conversations'];
    const conversations = rows.slice(0, limit);
    const last = rows.length > limit ? conversations.at(-1) : undefined;
    return { conversations, next: last && { startedUs: last.startedUs, id: last.id }, incomplete: !this.#isComplete };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    // This joins a backfill that is under way, and starts none.
    await this.#fill().catch(() => {});
  }

  async #fillAll(): Promise<void> {
    if (this.#isClosed) return;
    if (!query(() => this.#database.prepare(SQL.exists).get()))
      await this.#group.write(() => this.#database.exec(SCHEMA));
    while (!this.#isClosed) {
      const progress = query(() => this.#database.prepare(SQL.progress).get());
      this.#isComplete = !progress;
      if (!progress) return;
      await this.#group.write(() => this.#fillBatch(String(progress.after)));
      await this.#wal.record(BATCH_ROWS * ROW_BYTES);
    }
  }

  #fillBatch(after: string): void {
    const end = this.#database.prepare(SQL.batchEnd).get(after)?.id ?? null;
    if (end === null) {
      this.#database.exec('DELETE FROM list_backfill');
      return;
    }
    this.#database.prepare(SQL.fill).run(after, end);
    this.#database.prepare('UPDATE list_backfill SET after = ?').run(end);
  }
}
