import { withTimeout } from '../lib/timeout.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { Conversations } from './conversations.ts';

export interface WatchOptions {
  timeoutMs: number;
  /** A notification can be lost, so the conversation is also checked this often. */
  pollMs: number;
  /** Any of these ends the wait early. */
  signals: AbortSignal[];
}

type Find<T> = () => Promise<T | undefined>;

/** Calls `find` now and after each change to a conversation, until it finds something or the wait is over. */
export async function watch<T>(
  conversations: Conversations,
  id: string,
  { timeoutMs, pollMs, signals }: WatchOptions,
  find: Find<T>,
): Promise<T | undefined> {
  if (timeoutMs <= 0) return find();
  const findUntil = (timeout: AbortSignal): Promise<T | undefined> =>
    findOnEachChange(conversations, id, pollMs, [...signals, timeout], find);
  // The last try catches a change whose notification was lost, and reports a store that is still away.
  return (await withTimeout(timeoutMs, findUntil, () => undefined)) ?? find();
}

async function findOnEachChange<T>(
  conversations: Conversations,
  id: string,
  pollMs: number,
  signals: AbortSignal[],
  find: Find<T>,
): Promise<T | undefined> {
  let changed = Promise.withResolvers<void>();
  const wake = (): void => changed.resolve();
  const unsubscribe = conversations.subscribe(id, wake);
  const poll = setInterval(wake, pollMs);
  for (const signal of signals) signal.addEventListener('abort', wake);
  try {
    while (!signals.some((signal) => signal.aborted)) {
      const found = await find().catch((error: unknown) => {
        if (!(error instanceof StoreUnavailable)) throw error;
        return undefined;
      });
      if (found !== undefined) return found;
      await changed.promise;
      changed = Promise.withResolvers();
    }
    return undefined;
  } finally {
    unsubscribe();
    clearInterval(poll);
    for (const signal of signals) signal.removeEventListener('abort', wake);
  }
}
