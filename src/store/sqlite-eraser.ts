import type { DatabaseSync } from 'node:sqlite';
import type { Logger } from 'pino';
import type { GroupCommit } from './group-commit.ts';
import { query } from './sqlite-errors.ts';
import { prepareAll, type Statements } from './sqlite-file.ts';
import { StoreDamaged, StoreFull } from './store.ts';
import type { WriteAheadLog } from './write-ahead-log.ts';

/** An unfinished erasure is marked by a job that never falls due, so the file's format needs nothing new. */
const NEVER = Number.MAX_SAFE_INTEGER;
/** How much one transaction removes. */
const PIECE_BYTES = 1024 * 1024;
/** Removing a row also rewrites pages of the table and its indexes. */
const ROW_BYTES = 4096;

const SQL = {
  eraseHead: 'DELETE FROM conversations WHERE id = ? AND seq = coalesce(?, seq)',
  eraseJobs: 'DELETE FROM jobs WHERE conversation = ?',
  mark: `INSERT INTO jobs (conversation, name, due_at) VALUES (?, 'erase', ${NEVER})`,
  unmark: `DELETE FROM jobs WHERE conversation = ? AND name = 'erase' AND due_at = ${NEVER}`,
  isMarked: `SELECT 1 FROM jobs WHERE conversation = ? AND name = 'erase' AND due_at = ${NEVER}`,
  // An older release knows no marks, and may have given the id to a new conversation.
  marked: `SELECT conversation FROM jobs WHERE due_at = ${NEVER} AND name = 'erase'
    AND conversation NOT IN (SELECT id FROM conversations)`,
  nextRow: 'SELECT rowid, octet_length(value) AS bytes FROM entries WHERE conversation = ? LIMIT 1',
  rows: 'SELECT rowid FROM entries WHERE conversation = ?',
  eraseRow: 'DELETE FROM entries WHERE rowid = ?',
};

/** Erases a conversation's head at once, which hides all of it, and then its entries a piece at a time. */
export class SqliteEraser {
  readonly #sql: Statements<typeof SQL>;
  readonly #group: GroupCommit;
  readonly #wal: WriteAheadLog;
  readonly #log: Logger | undefined;
  readonly #sweeps = new Map<string, Promise<void>>();
  readonly #damaged = new Set<string>();
  /** What all erasures have removed in this transaction, so that many pause the event loop no longer than one does. */
  #piece = { transaction: 0, bytes: 0 };
  #mayHaveUnfinished = true;

  constructor(database: DatabaseSync, group: GroupCommit, wal: WriteAheadLog, log?: Logger) {
    this.#sql = prepareAll(database, SQL);
    this.#group = group;
    this.#wal = wal;
    this.#log = log;
  }

  /** Resolves to whether it was there to erase. Its entries remain until `sweep` has removed them. */
  hide(conversation: string, expectedSeq?: number): Promise<boolean> {
    return this.#group.writeEvenIfFull(() => {
      if (!this.#sql.eraseHead.run(conversation, expectedSeq ?? null).changes) return false;
      this.#sql.eraseJobs.run(conversation);
      this.#sql.mark.run(conversation);
      return true;
    });
  }

  /** Whether entries of an erased conversation with this id are still in the file. */
  hasRemains(conversation: string): boolean {
    return this.#sql.isMarked.get(conversation) !== undefined;
  }

  sweep(conversation: string): Promise<void> {
    const sweep =
      this.#sweeps.get(conversation) ?? this.#sweep(conversation).finally(() => this.#sweeps.delete(conversation));
    this.#sweeps.set(conversation, sweep);
    return sweep;
  }

  /** Takes up the erasures that a crash or a failed write left unfinished. */
  resume(): void {
    if (!this.#mayHaveUnfinished) return;
    this.#mayHaveUnfinished = false;
    try {
      for (const row of query(() => this.#sql.marked.all())) {
        const conversation = String(row.conversation);
        if (!this.#damaged.has(conversation)) this.sweep(conversation).catch(() => {});
      }
    } catch (error) {
      this.#log?.error({ err: error }, 'Unfinished erasures could not be read');
    }
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.#sweeps.values());
  }

  async #sweep(conversation: string): Promise<void> {
    try {
      await this.#removeAll(conversation, PIECE_BYTES).catch((error: unknown) => {
        if (!(error instanceof StoreFull)) throw error;
        // A full disk may still have room to log one row at a time.
        return this.#removeAll(conversation, 1);
      });
    } catch (error) {
      if (!(error instanceof StoreDamaged)) {
        this.#mayHaveUnfinished = true;
        throw error;
      }
      await this.#removeAroundDamage(conversation, error);
      throw error;
    } finally {
      void this.#wal.emptyAfterErasing();
    }
  }

  async #removeAll(conversation: string, pieceBytes: number): Promise<void> {
    for (;;) {
      const { bytes, done } = await this.#group.writeEvenIfFull(() => this.#removePiece(conversation, pieceBytes));
      await this.#wal.record(bytes);
      if (done) return;
    }
  }

  #removePiece(conversation: string, pieceBytes: number): { bytes: number; done: boolean } {
    const { transaction } = this.#group;
    if (this.#piece.transaction !== transaction) this.#piece = { transaction, bytes: 0 };
    const spent = this.#piece.bytes;
    let bytes = 0;
    while (spent + bytes < pieceBytes) {
      if (bytes === 0 && !this.hasRemains(conversation)) return { bytes, done: true };
      const row = this.#sql.nextRow.get(conversation);
      if (!row) {
        this.#sql.unmark.run(conversation);
        return { bytes, done: true };
      }
      this.#sql.eraseRow.run(Number(row.rowid));
      bytes += Number(row.bytes) + ROW_BYTES;
      this.#piece.bytes = spent + bytes;
    }
    return { bytes, done: false };
  }

  /** Removes each row that SQLite can still reach. The mark stays, so the rest is never shown under this id. */
  async #removeAroundDamage(conversation: string, cause: StoreDamaged): Promise<void> {
    if (this.#damaged.has(conversation)) return;
    this.#damaged.add(conversation);
    this.#log?.error({ err: cause, conversation }, 'Damaged entries of an erased conversation remain in the file');
    for (const { rowid } of query(() => this.#sql.rows.all(conversation))) {
      await this.#group.writeEvenIfFull(() => this.#sql.eraseRow.run(Number(rowid))).catch(() => {});
    }
  }
}
