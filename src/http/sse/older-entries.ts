import type { z } from 'zod';
import type { Visit } from '../../conversation/tokens.ts';
import { PAGE_ENTRIES, type Store, StoreDamaged, StoreUnavailable } from '../../store/store.ts';
import type { Audience } from './audience.ts';
import type { DrawingDependencies } from './drawing.ts';
import { encodeFrames, eventFrame } from './frame.ts';
import { chooseOlder } from './history.ts';
import type { olderOptionsSchema } from './preferences.ts';
import { Presenter } from './presenter.ts';

export type OlderOptions = z.output<typeof olderOptionsSchema>;

interface Dependencies extends DrawingDependencies {
  store: Store;
  audienceOf(conversation: string): Audience;
}

/** A batch of what a stream left out, as the frames that it would have sent. Each has its entry's place as its id. */
export async function drawOlder(deps: Dependencies, visit: Visit, options: OlderOptions): Promise<Buffer<ArrayBuffer>> {
  const { store, log } = deps;
  const { keys, older } = await deps.audienceOf(visit.id).step(() => chooseOlder(store, visit.id, options));
  const presenter = new Presenter(deps, visit, options);
  const chunks: Buffer[] = [];
  for (let start = 0; start < keys.length; start += PAGE_ENTRIES) {
    const { entries = [] } = (await store.get(visit.id, keys.slice(start, start + PAGE_ENTRIES))) ?? {};
    // What has changed since is the stream's to send, in order, so that it is spoken and reported once.
    for (const entry of entries.filter(({ seq }) => seq <= options.upTo).sort((a, b) => a.seq - b.seq)) {
      try {
        const frames = await deps.audienceOf(visit.id).step((shared) => presenter.present(entry, false, shared));
        for (const frame of frames) if (frame.event !== 'turn') chunks.push(...encodeFrames([frame], `${entry.place}`));
      } catch (error) {
        if (error instanceof StoreUnavailable || error instanceof StoreDamaged) throw error;
        log.error({ err: error, conversation: visit.id }, 'An entry could not be drawn');
      }
    }
  }
  return Buffer.concat([...chunks, ...encodeFrames([eventFrame('older', older ?? { before: 0, upTo: 0, latest: 0 })])]);
}
