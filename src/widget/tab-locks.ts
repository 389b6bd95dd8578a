import { storageKey } from './storage.ts';

/** Long enough for what the winner wrote to storage to reach every tab. */
const HOLD_MS = 5000;

/** Decides which tab does a thing that several set out to do at once. Storage cannot: tabs see its changes late. */
export class TabLocks {
  readonly #held = new Set<string>();

  /** Resolves to whether this tab has the lock, which lapses by itself. Without Web Locks, as on plain HTTP, all do. */
  async tryLock(name: string): Promise<boolean> {
    if (!navigator.locks || this.#held.has(name)) return true;
    const granted = Promise.withResolvers<boolean>();
    const hold = async (lock: Lock | null): Promise<void> => {
      granted.resolve(lock !== null);
      if (!lock) return;
      const { promise, resolve } = Promise.withResolvers<unknown>();
      this.#held.add(name);
      setTimeout(resolve, HOLD_MS);
      // A page that holds a lock cannot enter the back/forward cache.
      addEventListener('pagehide', resolve);
      await promise;
      removeEventListener('pagehide', resolve);
      this.#held.delete(name);
    };
    navigator.locks.request(storageKey(name), { ifAvailable: true }, hold).catch(() => granted.resolve(true));
    return granted.promise;
  }
}
