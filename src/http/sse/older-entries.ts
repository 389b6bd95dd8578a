import type { z } from 'zod';
import type { Visit } from '../../conversation/tokens.ts';
import { type Store, StoreDamaged, StoreUnavailable } from '../../store/store.ts';
import type { Audience } from './audience.ts';
import type { DrawingDependencies } from './drawing.ts';
import { type Chunk, encodeFrames, eventFrame, toBytes } from './frame.ts';
import { readBatch } from './history.ts';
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
  const step: Audience['step'] = (work) => deps.audienceOf(visit.id).step(work);
  const { entries, before } = await step(() => readBatch(store, visit, options.before, options.newest));
  const presenter = new Presenter(deps, visit, options);
  const chunks: Chunk[] = [];
  for (const entry of entries) {
    try {
      const frames = await step((shared) => presenter.present(entry, false, shared));
      // These turns are over, and their ends must not be spoken now.
      for (const frame of frames) if (frame.event !== 'turn') chunks.push(...encodeFrames([frame], `${entry.place}`));
    } catch (error) {
      if (error instanceof StoreUnavailable || error instanceof StoreDamaged) throw error;
      log.error({ err: error, conversation: visit.id }, 'An entry could not be drawn');
    }
  }
  return Buffer.concat([...chunks, ...encodeFrames([eventFrame('older', { before })])].map(toBytes));
}
