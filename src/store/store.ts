/** A value under a key of one conversation. The store does not look inside it. */
export interface Entry {
  key: string;
  /** Where it stands in the conversation. It is never above the `seq` of an entry that `read` lists. */
  place: number;
  /** The sequence number of its last change, or 0 for an entry that `read` never lists. */
  seq: number;
  value: string;
}

/** A conversation's own record, which every commit replaces. Its `seq` is at least that of every entry. */
export interface Head {
  seq: number;
  state: string;
}

/** A head and entries as they were at one moment. */
export interface Snapshot {
  head: Head;
  entries: Entry[];
}

export interface Page extends Snapshot {
  more: boolean;
}

export interface Commit extends Snapshot {
  /** The head's `seq` when the caller decided on this commit; 0 creates the conversation. */
  expectedSeq: number;
  /** Schedules or moves each named job, or with a `dueAt` of `null` removes it. */
  jobs: { name: string; dueAt: number | null }[];
}

export interface Job {
  conversation: string;
  name: string;
}

/** Expiries come in waves and nobody waits for them, so they can be claimed apart from all other jobs. */
export type Lane = 'expiry' | 'prompt';

/** Hears of more to read. A call may be lost or repeated, and has the commit only if this process made it. */
export type Listener = (commit?: Commit) => void;

/** Where a conversation stands in the list, which is sorted by these two, greatest first. Neither ever changes. */
export interface ListPlace {
  /** When it began, in microseconds. */
  startedUs: number;
  id: string;
}

export interface ListQuery {
  agent?: string | undefined;
  after?: ListPlace | undefined;
  limit: number;
}

export interface ListPage {
  conversations: (ListPlace & { state: string })[];
  /** Absent on the last page. */
  next: ListPlace | undefined;
  /** Conversations that an earlier version stored may still be on their way into the list. */
  incomplete: boolean;
}

/** Every method rejects with `StoreUnavailable` when the engine cannot answer, and `StoreDamaged` on corruption. */
export interface Store {
  /** The head and those of the keys that exist, or `undefined` for an unknown conversation. */
  get(conversation: string, keys: string[]): Promise<Snapshot | undefined>;
  /** Entries changed after a sequence number, in sequence order, a bounded page at a time. */
  read(conversation: string, after: number): Promise<Page | undefined>;
  /** As `read`, but backward: entries last changed before a sequence number, newest first. */
  readBack(conversation: string, before: number): Promise<Page | undefined>;
  /** Conversations, newest first. The store reads `startedUs` and `settings.agent` from the state that created each. */
  list(query: ListQuery): Promise<ListPage>;
  /** Stores all of it or none. Resolves once it is stored, or to `false` if another commit came first. */
  commit(conversation: string, commit: Commit): Promise<boolean>;
  /** Calls the listener after each commit and erasure, until the returned function is called. */
  subscribe(conversation: string, listener: Listener): () => void;
  /** Takes due jobs. Each falls due again after the lease, unless a commit moves or removes it. */
  claimDue(now: number, leaseMs: number, limit: number, lane?: Lane): Promise<Job[]>;
  /**
   * Whether a claim is worth making, for an engine where claims cost. It may overlook, for up to `maxAgeMs`, a job
   * whose hint was lost.
   */
  hasDue?(now: number, maxAgeMs: number): Promise<boolean>;
  /** Removes a conversation and its jobs; with `expectedSeq`, only if nothing was committed since. */
  erase(conversation: string, expectedSeq?: number): Promise<boolean>;
  /** Rejects unless a commit could be stored, with `StoreFull` if that is for lack of room. */
  ping(): Promise<void>;
  /** Finishes the commits that it has accepted, then lets go of the engine. */
  close(): Promise<void>;
}

/** A page ends at whichever comes first, so a reader holds little however long its conversation is. */
export const PAGE_ENTRIES = 64;
export const PAGE_BYTES = 256 * 1024;

/** How long a request for the list waits for the conversations of an earlier version to join it. */
export const BACKFILL_WAIT_MS = 1000;

export class StoreUnavailable extends Error {
  constructor(cause: unknown) {
    super(`The store is unavailable: ${cause instanceof Error ? cause.message : cause}`, { cause });
    this.name = 'StoreUnavailable';
  }
}

/** There is no room for a commit. Reading, claiming and erasing go on. */
export class StoreFull extends StoreUnavailable {
  /** `reason` is shown to callers, so it names no path or host. */
  constructor(reason: string) {
    super(reason);
    this.name = 'StoreFull';
    this.message = `The store has no room: ${reason}. Erase conversations, or give it more room.`;
  }
}

/** What is stored cannot be read. Waiting does not cure that, so it is no kind of `StoreUnavailable`. */
export class StoreDamaged extends Error {
  constructor(cause: unknown) {
    super('The store is damaged. Erase the conversation that it affects, or restore a backup.', { cause });
    this.name = 'StoreDamaged';
  }
}

/** About how much room a commit takes. */
export function bytesOf({ head, entries }: Snapshot): number {
  return entries.reduce((sum, { value }) => sum + Buffer.byteLength(value), Buffer.byteLength(head.state));
}
