import { setImmediate as nextTurn } from 'node:timers/promises';
import { decode, keyOf, kindOf, stateOf } from '../../conversation/records.ts';
import type { Visit } from '../../conversation/tokens.ts';
import { type Entry, PAGE_BYTES, type Store } from '../../store/store.ts';
import type { StreamOptions } from './preferences.ts';

// History is cut by sequence number, the order in which the store lists it, so nothing is read that is not sent.
// No entry's place is above its sequence number. So a page that has every change from some number on also has every
// place from that number on, and it keeps the few entries with earlier places out of sight.

/** A batch ends early once its stored entries are this large. */
const BATCH_BYTES = 4 * PAGE_BYTES;

interface Batch {
  /** In sequence order. */
  entries: Entry[];
  /** What is left last changed before this sequence number. It is 0 if nothing is left. */
  before: number;
}

/** The sequence number from which a stream sends a long history, or 0 if it sends it all. */
export async function chooseOpening(
  store: Store,
  visit: Visit,
  { newest = Infinity, from = Infinity, since, reports, news }: StreamOptions,
): Promise<number> {
  const known = Math.min(...[since, reports, news].filter((mark) => typeof mark === 'number'));
  const required = Math.min(from, known + 1, ...(await placesInProgress(store, visit)));
  const { before } = await readBatch(store, visit, visit.head.seq + 1, newest);
  return before <= required ? before : (await readBatch(store, visit, required, 0)).before;
}

/** Reads back from `before` until it has `count` cards and lines that a page can show, and stops at the next one. */
export async function readBatch(store: Store, visit: Visit, before: number, count: number): Promise<Batch> {
  const entries: Entry[] = [];
  /** The highest places so far, highest first. */
  let places: number[] = [];
  let bytes = 0;
  for await (const entry of newestFirst(store, visit, before)) {
    const shows = isCardOrLine(entry);
    const hasEnough = places.filter((place) => place > entry.seq).length >= count;
    if ((shows && hasEnough) || bytes >= BATCH_BYTES) return { entries: entries.reverse(), before: entry.seq + 1 };
    entries.push(entry);
    bytes += entry.value.length;
    if (shows) places = [...places, entry.place].sort((a, b) => b - a).slice(0, count);
  }
  return { entries: entries.reverse(), before: 0 };
}

async function* newestFirst(store: Store, { id, epoch }: Visit, before: number): AsyncGenerator<Entry> {
  let page = await store.readBack(id, before);
  // The id may have been erased and given to another visitor meanwhile.
  while (page && stateOf(page.head).epoch === epoch) {
    yield* page.entries;
    if (!page.more) return;
    await nextTurn();
    page = await store.readBack(id, page.entries.at(-1)?.seq ?? 0);
  }
}

/** The visitor must not have to scroll to learn that the agent waits for an answer, or that a turn is running. */
async function placesInProgress(store: Store, { id, state }: Visit): Promise<number[]> {
  const { approvals = [], questions = [], heldCalls = [], heldUntil = 0, runningTurns = [] } = state;
  const calls = [...approvals, ...questions, ...(heldUntil > Date.now() ? heldCalls : [])].map((call) =>
    keyOf('call', call),
  );
  const keys = [...calls, ...runningTurns.map((turn) => keyOf('activity', turn))];
  const { entries = [] } = (keys.length > 0 && (await store.get(id, keys))) || {};
  // A replica of an earlier version ends a turn without taking it off the list.
  const open = entries.filter((entry) => kindOf(entry) === 'call' || decode('activity', entry).record.running);
  return open.map(({ place }) => place);
}

/** As against a state, such as a mark or a button's press, and an entry that has been withdrawn. */
function isCardOrLine(entry: Entry): boolean {
  try {
    switch (kindOf(entry)) {
      case 'call': {
        const { replaced, withdrawn } = decode('call', entry).record;
        return !replaced && !withdrawn;
      }
      case 'press': {
        const { kind, isOrphan = false } = decode('press', entry).record;
        return kind === 'name' || isOrphan;
      }
      case 'notice':
        return decode('notice', entry).record.outcome !== undefined;
      default:
        return kindOf(entry) === 'message';
    }
  } catch {
    // A broken entry must not hide those before it. It is logged when it fails to be drawn.
    return false;
  }
}
