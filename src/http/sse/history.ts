import { setImmediate as nextTurn } from 'node:timers/promises';
import { decode, keyOf, kindOf, type State } from '../../conversation/records.ts';
import { type Entry, PAGE_BYTES, type Store } from '../../store/store.ts';
import type { Older } from './events.ts';
import type { StreamOptions } from './preferences.ts';

/** A batch of history ends early once its stored entries are this large. */
const BATCH_BYTES = 4 * PAGE_BYTES;

/** What choosing needs to know of an entry, which takes no reading of its card. */
interface Stub extends Omit<Entry, 'value'> {
  bytes: number;
  /** It is a card or a line, and not a state such as a press or a mark. */
  shows: boolean;
  isVisitors: boolean;
  isRunningTurn: boolean;
}

/** The part of a long history with which a stream opens. */
export class Opening {
  readonly older: Older;
  /** The sequence numbers to send, in order, as far as `older.upTo`. */
  readonly #kept: number[];

  constructor(older: Older, kept: number[]) {
    this.older = older;
    this.#kept = kept.filter((seq) => seq <= older.upTo);
  }

  /** Where a stream that has sent up to `seq` goes on from: just before the next entry that it sends. */
  skipFrom(seq: number): number {
    return Math.max(seq, (this.#kept.find((kept) => kept > seq) ?? this.older.upTo + 1) - 1);
  }
}

/** Chooses what a reader gets at once. Returns `undefined` if that is everything. */
export async function chooseOpening(
  store: Store,
  conversation: string,
  state: Pick<State, 'approvals' | 'questions'>,
  { newest = Infinity, from = Infinity, since, reports, news }: StreamOptions,
): Promise<Opening | undefined> {
  const stubs = await scan(store, conversation);
  const known = Math.min(...[since, reports, news].filter((mark) => typeof mark === 'number'));
  // The agent waits for these, so the visitor must not have to look for them.
  const awaited = new Set([...(state.approvals ?? []), ...(state.questions ?? [])].map((id) => keyOf('call', id)));
  const awaitedPlaces = stubs.filter(({ key }) => awaited.has(key)).map(({ place }) => place);
  const before = Math.min(startOfNewest(stubs, newest), from, known + 1, ...awaitedPlaces);
  // One line of the visitor's tells the page that its starters are spent.
  const written = stubs.findLast(({ isVisitors }) => isVisitors);
  const isOlder = ({ place, seq }: Stub): boolean => place < before && seq <= known;
  const older = describe(stubs.filter(isOlder), before);
  const kept = stubs.filter((stub) => !isOlder(stub) || stub.isRunningTurn || stub === written).map(({ seq }) => seq);
  return older && new Opening(older, kept);
}

/** The keys of the next batch above what a page has, in the order of their changes, and what is older still. */
export async function chooseOlder(
  store: Store,
  conversation: string,
  { before, upTo, newest }: { before: number; upTo: number; newest: number },
): Promise<{ keys: string[]; older: Older | undefined }> {
  const stubs = (await scan(store, conversation, upTo)).filter(({ place }) => place < before);
  const start = startOfNewest(stubs, newest);
  const rest = stubs.filter(({ place }) => place < start);
  const older = describe(rest, start);
  return { keys: stubs.filter(({ place }) => !older || place >= start).map(({ key }) => key), older };
}

/** The place of the first of the newest `count` cards and lines. */
function startOfNewest(stubs: Stub[], count: number): number {
  const newestFirst = stubs.filter(({ shows }) => shows).sort((a, b) => b.place - a.place);
  let bytes = 0;
  for (const [index, stub] of newestFirst.entries()) {
    bytes += stub.bytes;
    if (index + 1 >= count || bytes >= BATCH_BYTES) return stub.place;
  }
  return 0;
}

function describe(leftOut: Stub[], before: number): Older | undefined {
  const latest = leftOut.findLast(({ shows }) => shows)?.seq;
  return latest === undefined ? undefined : { before, upTo: leftOut.at(-1)?.seq ?? latest, latest };
}

/** The store lists entries by their last change, so finding the last by place takes reading them all. */
async function scan(store: Store, conversation: string, upTo = Infinity): Promise<Stub[]> {
  const stubs: Stub[] = [];
  for (;;) {
    const page = await store.read(conversation, stubs.at(-1)?.seq ?? 0);
    const entries = page?.entries.filter(({ seq }) => seq <= upTo) ?? [];
    stubs.push(...entries.map(stubOf));
    if (!page?.more || entries.length < page.entries.length) return stubs;
    await nextTurn();
  }
}

function stubOf(entry: Entry): Stub {
  const { key, place, seq, value } = entry;
  const stub = { key, place, seq, bytes: value.length, shows: false, isVisitors: false, isRunningTurn: false };
  switch (kindOf(entry)) {
    case 'call': {
      const { replaced, withdrawn } = decode('call', entry).record;
      return { ...stub, shows: !replaced && !withdrawn };
    }
    case 'message': {
      const { record, text } = decode('message', entry);
      return { ...stub, shows: true, isVisitors: record.role === 'user' && text.trim() !== '' };
    }
    case 'press': {
      const { kind, isOrphan = false } = decode('press', entry).record;
      return { ...stub, shows: kind === 'name' || isOrphan, isVisitors: kind === 'name' };
    }
    case 'notice':
      return { ...stub, shows: decode('notice', entry).record.outcome !== undefined };
    case 'activity':
      return { ...stub, isRunningTurn: decode('activity', entry).record.running };
    default:
      return stub;
  }
}
