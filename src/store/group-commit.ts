import type { DatabaseSync } from 'node:sqlite';
import { isBusy, storeErrorOf } from './sqlite-errors.ts';
import type { SqliteSpace } from './sqlite-space.ts';
import { StoreFull } from './store.ts';

interface Write {
  run(): unknown;
  resolve(result: unknown): void;
  reject(error: Error): void;
  mayUseReserve: boolean;
}

/** Runs the writes of one turn of the event loop in one transaction, so that they share its cost. */
export class GroupCommit {
  /** Counts transactions, so that the writes in one can share a budget. */
  transaction = 0;
  readonly #database: DatabaseSync;
  readonly #space: SqliteSpace;
  #waiting: Write[] = [];

  constructor(database: DatabaseSync, space: SqliteSpace) {
    this.#database = database;
    this.#space = space;
  }

  /** Resolves only after the transaction has committed. */
  write<T>(run: () => T): Promise<T> {
    return this.#enqueue(run, false);
  }

  /** For the writes that empty a store, which must work when it is full. */
  writeEvenIfFull<T>(run: () => T): Promise<T> {
    return this.#enqueue(() => this.#space.withoutLimit(run), true);
  }

  #enqueue<T>(run: () => T, mayUseReserve: boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ run, resolve, reject, mayUseReserve }) === 1) setImmediate(() => this.#flush());
    });
  }

  #flush(): void {
    const writes = this.#waiting;
    this.#waiting = [];
    try {
      if (writes.length > 1) this.#transact(writes);
      else writes.forEach(this.#writeAlone, this);
    } catch (error) {
      // A write that does not fit, or meets a damaged page, must not take the others down with it.
      for (const write of writes) {
        if (isBusy(error)) write.reject(storeErrorOf(error));
        else this.#writeAlone(write);
      }
    }
  }

  #writeAlone(write: Write): void {
    try {
      try {
        this.#transact([write]);
      } catch (error) {
        if (!(storeErrorOf(error) instanceof StoreFull) || !this.#space.makeRoom(write.mayUseReserve)) throw error;
        this.#transact([write]);
      }
    } catch (error) {
      write.reject(storeErrorOf(error));
    }
  }

  #transact(writes: Write[]): void {
    try {
      this.transaction++;
      this.#database.exec('BEGIN IMMEDIATE');
      const results = writes.map((write) => write.run());
      if (!writes.every((write) => write.mayUseReserve)) this.#space.secure();
      this.#database.exec('COMMIT');
      for (const [index, write] of writes.entries()) write.resolve(results[index]);
    } finally {
      if (this.#database.isOpen && this.#database.isTransaction) this.#database.exec('ROLLBACK');
    }
  }
}
