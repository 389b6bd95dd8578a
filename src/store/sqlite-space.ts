import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { type DiskReserve, sizeOf } from './disk-reserve.ts';
import { limitSize, pragma } from './sqlite-file.ts';
import { StoreFull } from './store.ts';
import type { WriteAheadLog } from './write-ahead-log.ts';

const LOG_ROOM_BYTES = 2 * 1024 * 1024;
const SMALL_WRITE_BYTES = 16 * 1024;
/** The pages of tables and indexes that a write may take beside its text. */
const OVERHEAD_BYTES = 64 * 1024;
const DISK_FULL = 'its disk is full';

/**
 * Keeps a SQLite store able to erase on a full disk. An erasure is first written to the write-ahead log, which can
 * start over only once the file has grown to take all of it. So the reserve covers both the log and that growth.
 */
export class SqliteSpace {
  readonly #database: DatabaseSync;
  readonly #wal: WriteAheadLog;
  readonly #reserve: DiskReserve | undefined;
  readonly #maxBytes: number;
  readonly #file: string;
  readonly #pageBytes: number;
  readonly #pageCount: StatementSync;
  readonly #diskBytes: number;
  #refusedBytes = 0;

  constructor(database: DatabaseSync, wal: WriteAheadLog, reserve: DiskReserve | undefined, maxBytes: number) {
    this.#database = database;
    this.#wal = wal;
    this.#reserve = reserve;
    this.#maxBytes = maxBytes;
    this.#file = database.location() ?? '';
    this.#pageBytes = pragma(database, 'page_size');
    this.#pageCount = database.prepare('PRAGMA page_count');
    this.#diskBytes = reserve?.disk().total ?? Infinity;
    limitSize(database, maxBytes);
    this.refill();
  }

  /** Call it before committing anything but an erasure or a claim. Throws if that would leave no room for those. */
  secure(): void {
    if (this.#reserve?.hold(this.#reserveFor(this.#growth())) === false) throw new StoreFull(DISK_FULL);
  }

  /** Takes back as much of the reserve as the disk has. */
  refill(): void {
    this.#reserve?.hold(this.#reserveFor(this.#growth()));
  }

  /** Spends the reserve on emptying the log. Returns whether a write that did not fit is worth another try. */
  makeRoom(mayUseReserve: boolean): boolean {
    if (!this.#reserve) return false;
    const isDiskAtFault = this.#maxBytes === Infinity || this.#reserve.disk().free < LOG_ROOM_BYTES;
    if (!mayUseReserve && !(isDiskAtFault && sizeOf(`${this.#file}-wal`) > 0)) return false;
    this.#reserve.release();
    this.#wal.emptyNow();
    return true;
  }

  /** Erasing and claiming are what empty a full store, so they may take a page past the limit. */
  withoutLimit<T>(run: () => T): T {
    if (this.#maxBytes === Infinity) return run();
    limitSize(this.#database, Infinity);
    try {
      return run();
    } finally {
      limitSize(this.#database, this.#maxBytes);
    }
  }

  recordRefusal(bytes: number): void {
    // Capped, so that a write which even an empty store would refuse does not fail `check` for ever.
    this.#refusedBytes = Math.min(bytes + OVERHEAD_BYTES, this.#maxBytes / 2, this.#diskBytes / 4);
  }

  /** Throws unless a write would fit: one as large as the last that was refused, or else a small one. */
  check(): void {
    const needed = this.#refusedBytes || SMALL_WRITE_BYTES;
    const reusable = pragma(this.#database, 'freelist_count') * this.#pageBytes;
    if (reusable + Math.max(this.#maxBytes - this.#size(), 0) < needed) {
      throw new StoreFull('it has reached CUECARD_SQLITE_MAX_BYTES');
    }
    if (this.#reserve) {
      const { free } = this.#reserve.disk();
      const obtainable = free + this.#reserve.bytes + sizeOf(`${this.#file}-wal`);
      const growth = this.#growth() + Math.max(needed - reusable, 0);
      if (free + reusable < needed || obtainable < needed + this.#reserveFor(growth)) throw new StoreFull(DISK_FULL);
    }
    this.#refusedBytes = 0;
  }

  /** Growing the file must leave room in the log twice: for erasing, and for the writes that reuse what is erased. */
  #reserveFor(growth: number): number {
    const logRoom = Math.ceil(Math.min(LOG_ROOM_BYTES, this.#diskBytes / 8));
    return growth > 0 ? growth + 2 * logRoom : logRoom;
  }

  /** How much the next checkpoint will add to the file. */
  #growth(): number {
    return Math.max(this.#size() - sizeOf(this.#file), 0);
  }

  #size(): number {
    return Number(this.#pageCount.get()?.page_count) * this.#pageBytes;
  }
}
