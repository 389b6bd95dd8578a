import type { Draft } from './draft.ts';
import { keyOf, type PressRecord } from './records.ts';

// Of two calls that overlap, nobody can tell whose reply is the later state of a cart. So the tool presses on the cards
// of one key take turns.

/** Schedules a tool press's job: for now, unless others are ahead of it. A slow tool delays it only so long. */
export async function queuePress(draft: Draft, id: string, { queue }: PressRecord): Promise<void> {
  const ahead = await pressesIn(draft, queue);
  if (queue !== undefined) draft.keep('queue', queue, [...ahead, id]);
  draft.schedule(keyOf('press', id), draft.now + (ahead.length > 0 ? draft.limits.pressWaitMs : 0));
}

/** Lets the next press go, if this one was the first. */
export async function leaveQueue(draft: Draft, id: string, { queue }: PressRecord): Promise<void> {
  if (queue === undefined) return;
  const presses = await pressesIn(draft, queue);
  const others = presses.filter((each) => each !== id);
  draft.keep('queue', queue, others);
  const [first, next] = presses;
  // If the next has stopped waiting and is running already, its job only checks its lease.
  if (first === id && next !== undefined) draft.schedule(keyOf('press', next), draft.now);
}

async function pressesIn(draft: Draft, queue: string | undefined): Promise<string[]> {
  if (queue === undefined) return [];
  await draft.load([keyOf('queue', queue)]);
  return draft.get('queue', queue)?.record ?? [];
}
