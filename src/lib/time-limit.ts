import { createContext, Script } from 'node:vm';
import { memoize } from './memoize.ts';

const ATTEMPTS = 3;
const call = new Script('work()');
const sharedContext = memoize(() => createContext({}));

/**
 * Runs synchronous work, and stops it after `ms`, even inside a regular expression. Gives `undefined` if it was stopped.
 * The work must change nothing outside itself: it can end at any line, and can run again.
 */
export function withinTime<T>(ms: number, work: () => T): T | undefined {
  const context = Object.assign(sharedContext(), { work });
  const before = process.threadCpuUsage();
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        return call.runInContext(context, { timeout: ms });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      }
      // On a busy machine the time may have gone to other processes, which is not the work's fault.
      const { user, system } = process.threadCpuUsage(before);
      if ((user + system) / 1000 > ms / 2) break;
    }
    return undefined;
  } finally {
    Object.assign(context, { work: undefined });
  }
}
