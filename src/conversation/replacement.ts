import { hash } from 'node:crypto';
import type { Draft } from './draft.ts';
import { keyOf } from './records.ts';

/** A `metadata.key` is a tool's text, which may hold characters that an engine's keys cannot. */
export function idOfKey(key: string): string {
  return hash('sha256', key, 'base64url');
}

/**
 * Takes the earlier card of `key` off every page, now that the card of `call` is final. If a press at `pressedAt`
 * was on that card, this returns its place for the later one to take.
 */
export async function replaceCard(
  draft: Draft,
  key: string,
  call: string,
  pressedAt: number | undefined,
): Promise<number | undefined> {
  const id = idOfKey(key);
  await draft.load([keyOf('key', id)]);
  const earlierCall = draft.get('key', id)?.record.call;
  draft.keep('key', id, { call });
  if (earlierCall === undefined) return undefined;

  await draft.load([keyOf('call', earlierCall), keyOf('answer', earlierCall)]);
  const earlier = draft.get('call', earlierCall);
  if (!earlier || draft.get('answer', earlierCall)) return undefined;
  const { record, text, entry } = earlier;
  const takesPlace = pressedAt === entry.place;
  // A card that a retry withdrew is gone already, but may still hold the place of the one that was pressed.
  if (record.withdrawn && !takesPlace) return undefined;
  // The call's entry is about to move. Its report must not, or a page would get it twice or out of order.
  if (record.reported) draft.publishAt(entry.seq, 'report', earlierCall, {});
  // The two swap places, which also clears any placeholder that the later call had.
  const place = takesPlace ? (draft.get('call', call)?.entry.place ?? 'end') : entry.place;
  const position = record.position ?? entry.place;
  draft.publish('call', earlierCall, { ...record, replaced: true, reported: false, position }, text, place);
  return takesPlace ? entry.place : undefined;
}
