import { randomBytes } from 'node:crypto';
import type { Agent, Agents } from '../config/agents.ts';
import { type Limits, pastLimit } from '../config/limits.ts';
import type { Commit, Entry, Snapshot } from '../store/store.ts';
import { decode, encode, type Kind, keyOf, type Records, type State, type Stored, stateOf } from './records.ts';
import { type MergedSettings, mergeSettings } from './settings.ts';

type Fetch = (keys: string[]) => Promise<Snapshot | undefined>;

/** The part of the server's configuration that the rules read. */
export interface RuleConfig {
  agents: Agents;
  limits: Limits;
}

/** The conversation changed while a rule was reading it. */
export class StaleDraftError extends Error {}

/**
 * A transaction on one conversation: what a rule has read of it, and the writes that the rule has decided on. A rule is
 * any function that is passed to `Conversations.change`, which commits the draft.
 */
export class Draft {
  readonly now = Date.now();
  readonly exists: boolean;
  readonly state: State;
  readonly expectedSeq: number;
  readonly limits: Limits;
  readonly #agents: Agents;
  readonly #entries = new Map<string, Entry>();
  readonly #written = new Map<string, Entry>();
  readonly #jobs = new Map<string, number | null>();
  readonly #loaded: Set<string>;
  readonly #fetch: Fetch;
  #seq: number;
  #savesState = false;

  constructor(snapshot: Snapshot | undefined, keys: string[], fetch: Fetch, { agents, limits }: RuleConfig) {
    this.limits = limits;
    this.#agents = agents;
    this.#loaded = new Set(keys);
    this.#fetch = fetch;
    this.exists = snapshot !== undefined;
    this.expectedSeq = snapshot?.head.seq ?? 0;
    this.state = snapshot
      ? stateOf(snapshot.head)
      : { epoch: randomBytes(8).toString('hex'), settings: {}, writtenAt: this.now, entries: 0, bytes: 0 };
    // Sequence numbers follow the clock, so none is given out twice if the store loses its last commits in a crash.
    this.#seq = Math.max(this.expectedSeq, this.now);
    for (const entry of snapshot?.entries ?? []) this.#entries.set(entry.key, entry);
  }

  /** Absent if the conversation has none, or the config no longer does. */
  get agent(): Agent | undefined {
    const { agent } = this.state.settings;
    return agent === undefined ? undefined : this.#agents.get(agent);
  }

  get settings(): MergedSettings {
    return mergeSettings(this.state.settings, this.agent);
  }

  /** The sequence number that `publish` will give next. */
  get nextSeq(): number {
    return this.#seq + 1;
  }

  /** Reads entries whose keys the rule could not know at first. */
  async load(keys: string[]): Promise<void> {
    const missing = keys.filter((key) => !this.#loaded.has(key) && !this.#written.has(key));
    if (missing.length === 0) return;
    const snapshot = await this.#fetch(missing);
    if (snapshot?.head.seq !== this.expectedSeq) throw new StaleDraftError();
    for (const key of missing) this.#loaded.add(key);
    for (const entry of snapshot.entries) this.#entries.set(entry.key, entry);
  }

  get<K extends Kind>(kind: K, id?: string): Stored<K> | undefined {
    const entry = this.#entries.get(keyOf(kind, id));
    return entry && decode(kind, entry);
  }

  /** Writes an entry that streams will see. It keeps its place if it has one. */
  publish<K extends Kind>(kind: K, id: string, record: Records[K], text = '', place?: number | 'end'): Entry {
    const seq = ++this.#seq;
    return this.#write(keyOf(kind, id), seq, encode(record, text), place === 'end' ? seq : place);
  }

  /** Writes an entry under a sequence number that another has just given up, for the streams that are not there yet. */
  publishAt<K extends Kind>(seq: number, kind: K, id: string, record: Records[K]): void {
    this.#write(keyOf(kind, id), seq, encode(record, ''));
  }

  /** Writes an entry that only the rules read. */
  keep<K extends Kind>(kind: K, id: string, record: Records[K], text = ''): void {
    this.#write(keyOf(kind, id), 0, encode(record, text));
  }

  /** Has `state` committed even if nothing else is. It does not count as a write that postpones expiry. */
  saveState(): void {
    this.#savesState = true;
  }

  schedule(job: string, dueAt: number | null): void {
    this.#jobs.set(job, dueAt);
  }

  /** Counts `text` against the conversation's limits, as a new entry or in place of `replaced`. */
  countTowardLimits(text: string, replaced?: string, limits = this.limits): void {
    const { state } = this;
    if (replaced === undefined && ++state.entries > limits.maxConversationEntries) {
      throw pastLimit(limits, 'maxConversationEntries', 'The conversation has too many entries');
    }
    const growth = Buffer.byteLength(text) - Buffer.byteLength(replaced ?? '');
    state.bytes += growth;
    if (growth > 0 && state.bytes > limits.maxConversationBytes) {
      throw pastLimit(limits, 'maxConversationBytes', 'The conversation holds too many bytes');
    }
  }

  toCommit(): Commit | undefined {
    if (this.#written.size === 0 && this.#jobs.size === 0 && !this.#savesState) return undefined;
    if (this.#written.size > 0) this.state.writtenAt = this.now;
    return {
      expectedSeq: this.expectedSeq,
      head: { seq: Math.max(this.#seq, this.expectedSeq + 1), state: JSON.stringify(this.state) },
      entries: [...this.#written.values()],
      jobs: [...this.#jobs].map(([name, dueAt]) => ({ name, dueAt })),
    };
  }

  #write(key: string, seq: number, value: string, place = this.#entries.get(key)?.place || seq): Entry {
    const entry = { key, place, seq, value };
    this.#entries.set(key, entry);
    // Deleting first keeps a commit's entries in sequence order.
    this.#written.delete(key);
    this.#written.set(key, entry);
    return entry;
  }
}
