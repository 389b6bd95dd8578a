import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { singleFlight } from '../lib/single-flight.ts';
import { RedisLink } from './redis-link.ts';
import { RedisList } from './redis-list.ts';
import { NextDue } from './redis-next-due.ts';
import { CLAIM, COMMIT, CREATE, DUE_KEY, ERASE, GET, HAS_ROOM, keysOf, LIST_KEYS, READ } from './redis-scripts.ts';
import { parseRedisUrl } from './redis-url.ts';
import type { Commit, Entry, Job, Lane, Listener, ListPage, ListQuery, Page, Snapshot, Store } from './store.ts';
import { bytesOf, StoreFull } from './store.ts';
import { Subscribers } from './subscribers.ts';

type PageReply = [seq: string, state: string, more: string, ...keysAndTexts: string[]];

/** What a commit takes beyond its text: its keys and script, and the buffers that Redis keeps for them. */
const OVERHEAD_BYTES = 64 * 1024;
const MAX_PADDING_BYTES = 2 * 1024 * 1024;
/** Starts a replica's id, to say that it updates the list. An earlier version's id is a plain UUID, just as long. */
const KEEPS_LIST = 'L';

/** The store in Redis or Valkey, for any number of replicas. */
export class RedisStore implements Store {
  readonly #link: RedisLink;
  readonly #list: RedisList;
  readonly #subscribers = new Subscribers();
  readonly #nextDue = new NextDue(() => this.#readNextDue());
  readonly #channel: string;
  /** A hint, which replicas publish after each change, is the sender's id and then the conversation's. */
  readonly #replicaId = KEEPS_LIST + randomUUID().slice(1);
  readonly #probe = singleFlight(() => this.#checkRoom());
  /** The size of the last commit that did not fit. The store is not ready until there is room for as much. */
  #refusedBytes = 0;

  constructor(url: string, timeoutMs: number, log: Logger) {
    const address = parseRedisUrl(url);
    // Channels are shared by all of a server's databases.
    this.#channel = `cuecard:changes:${address.database}`;
    this.#link = new RedisLink({
      address,
      timeoutMs,
      log,
      channel: this.#channel,
      onMessage: (hint) => {
        if (hint.startsWith(this.#replicaId)) return;
        this.#nextDue.forget();
        const conversation = hint.slice(this.#replicaId.length);
        this.#subscribers.notify(conversation);
        if (!hint.startsWith(KEEPS_LIST)) this.#list.check(conversation);
      },
      onConnected: () => {
        this.#nextDue.forget();
        this.#subscribers.notifyAll();
        this.#list.checkAll();
      },
    });
    this.#list = new RedisList(this.#link);
  }

  async get(conversation: string, keys: string[]): Promise<Snapshot | undefined> {
    const reply = await this.#link.run<PageReply | null>(GET, keysOf(conversation), keys);
    return reply ? snapshotOf(reply) : undefined;
  }

  read(conversation: string, after: number): Promise<Page | undefined> {
    return this.#page(conversation, [`(${after}`, '+inf']);
  }

  readBack(conversation: string, before: number): Promise<Page | undefined> {
    return this.#page(conversation, [`(${before}`, '-inf', 'REV']);
  }

  list(query: ListQuery): Promise<ListPage> {
    return this.#list.page(query);
  }

  async commit(conversation: string, commit: Commit): Promise<boolean> {
    const { expectedSeq, head, entries, jobs } = commit;
    const stored = await this.#change(expectedSeq ? COMMIT : CREATE, conversation, [
      expectedSeq,
      head.seq,
      head.state,
      entries.length,
      ...entries.flatMap(({ key, place, seq, value }) => [key, seq, `${place} ${seq} ${value}`]),
      ...jobs.flatMap(({ name, dueAt }) => [JSON.stringify({ conversation, name }), dueAt ?? '']),
    ]).catch((error: unknown) => {
      if (error instanceof StoreFull) this.#refusedBytes = bytesOf(commit) + OVERHEAD_BYTES;
      throw error;
    });
    if (stored) this.#subscribers.notify(conversation, commit);
    return stored;
  }

  subscribe(conversation: string, listener: Listener): () => void {
    return this.#subscribers.add(conversation, listener);
  }

  async claimDue(now: number, leaseMs: number, limit: number, lane?: Lane): Promise<Job[]> {
    for (;;) {
      const claimed = await this.#link.run<string[] | null>(CLAIM, keysOf(), [now, now + leaseMs, limit, lane ?? '']);
      if (claimed) return claimed.map((job) => JSON.parse(job));
    }
  }

  hasDue(now: number, maxAgeMs: number): Promise<boolean> {
    return this.#nextDue.hasCome(now, maxAgeMs);
  }

  async erase(conversation: string, expectedSeq?: number): Promise<boolean> {
    const erased = await this.#change(ERASE, conversation, [expectedSeq ?? '']);
    if (erased) this.#subscribers.notify(conversation);
    return erased;
  }

  ping(): Promise<void> {
    return this.#probe();
  }

  close(): Promise<void> {
    return this.#link.close();
  }

  async #page(conversation: string, range: string[]): Promise<Page | undefined> {
    const reply = await this.#link.run<PageReply | null>(READ, keysOf(conversation), range);
    return reply ? { ...snapshotOf(reply), more: reply[2] === '1' } : undefined;
  }

  /** Not a script, which a hosted service would bill as three commands. The claim that follows checks the format. */
  async #readNextDue(): Promise<number> {
    const [, dueAt] = await this.#link.send<string[]>(['ZRANGE', DUE_KEY, '0', '0', 'WITHSCORES']);
    return dueAt === undefined ? Infinity : Number(dueAt);
  }

  /** Redis counts a request toward its memory, so it refuses a large commit while it still takes a small probe. */
  async #checkRoom(): Promise<void> {
    await this.#link.run(HAS_ROOM, keysOf(), [' '.repeat(Math.min(this.#refusedBytes, MAX_PADDING_BYTES))]);
    this.#refusedBytes = 0;
    this.#link.skipNextWriteCheck();
  }

  async #change(script: string, conversation: string, args: (string | number)[]): Promise<boolean> {
    const hint = this.#replicaId + conversation;
    const keys = script === COMMIT ? keysOf(conversation) : [...keysOf(conversation), ...LIST_KEYS];
    try {
      return (await this.#link.run(script, keys, [this.#channel, hint, ...args])) === 1;
    } catch (error) {
      // The change may be stored although no answer came, and this replica would ignore its own hint of it.
      this.#subscribers.notify(conversation);
      throw error;
    } finally {
      this.#nextDue.forget();
    }
  }
}

function snapshotOf([seq, state, _more, ...rest]: PageReply): Snapshot {
  const entries: Entry[] = [];
  for (let at = 0; at < rest.length; at += 2) entries.push(entryOf(rest[at] as string, rest[at + 1] as string));
  return { head: { seq: Number(seq), state }, entries };
}

function entryOf(key: string, stored: string): Entry {
  const [place = '', seq = ''] = stored.split(' ', 2);
  return { key, place: Number(place), seq: Number(seq), value: stored.slice(place.length + seq.length + 2) };
}
