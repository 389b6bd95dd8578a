import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '../config/limits.ts';
import type { Shutdown } from '../lib/shutdown.ts';
import { StoreUnavailable } from '../store/store.ts';

/** For work that runs under a lease. It gives up after the lease's length, by when another replica has ended the work. */
export async function retryWhileStoreIsDown<T>(
  { limits, shutdown }: { limits: Limits; shutdown: Shutdown },
  attempt: () => Promise<T>,
): Promise<T> {
  for (const deadline = performance.now() + limits.turnLeaseMs; ; await sleep(limits.jobPollMs)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof StoreUnavailable) || performance.now() > deadline || shutdown.signal.aborted) throw error;
    }
  }
}
