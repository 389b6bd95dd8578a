import { StoreDamaged, StoreFull, StoreUnavailable } from './store.ts';

const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_NOTADB = 26;
/** What SQLite reports when the disk has no room for the log's index. */
const SQLITE_IOERR_SHMSIZE = 4874;

/** Names the cause of a failed statement in the store's own terms. */
export function storeErrorOf(error: unknown): StoreUnavailable | StoreDamaged {
  if (error instanceof StoreUnavailable || error instanceof StoreDamaged) return error;
  if (hasCode(error, SQLITE_CORRUPT, SQLITE_NOTADB)) return new StoreDamaged(error);
  if (hasCode(error, SQLITE_FULL, SQLITE_IOERR_SHMSIZE)) {
    return new StoreFull('its disk is full, or it has reached CUECARD_SQLITE_MAX_BYTES');
  }
  return new StoreUnavailable(error);
}

export function isBusy(error: unknown): boolean {
  return hasCode(error, SQLITE_BUSY);
}

export function query<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw storeErrorOf(error);
  }
}

/** An extended code has its primary code in its low byte. */
function hasCode(error: unknown, ...codes: number[]): boolean {
  const { errcode = 0 } = error as { errcode?: number };
  return codes.includes(errcode) || codes.includes(errcode & 0xff);
}
