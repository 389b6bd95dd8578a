import { singleFlight } from '../lib/single-flight.ts';
import { withTimeout } from '../lib/timeout.ts';
import type { RedisLink } from './redis-link.ts';
import { HEAD_PREFIX, keysOf, LIST_KEY, LIST_KEYS, LISTED_KEY, ORDER_PREFIX, RELIST, STATES } from './redis-scripts.ts';
import { BACKFILL_WAIT_MS, type ListPage, type ListPlace, type ListQuery } from './store.ts';

const TIME_DIGITS = 16;
const SCAN_COUNT = '500';
const BATCH_IDS = 200;
/** With more conversations than this to check, scanning them all is cheaper than remembering which. */
const MAX_PENDING = 10_000;

/**
 * The index of conversations by their start. A replica of an earlier version creates and erases conversations without
 * it, so each one that such a replica changes is checked, and all of them whenever its hints may have been missed.
 */
export class RedisList {
  readonly #link: RedisLink;
  /** Conversations whose place in the list may be out of date. */
  readonly #pending = new Set<string>();
  readonly #checkPending = singleFlight(() => this.#relistPending());
  readonly #scan = singleFlight(() => this.#scanAll());
  #needsScan = true;

  constructor(link: RedisLink) {
    this.#link = link;
  }

  /** Brings the list up to date for one conversation. If that fails, as in a full Redis, `page` tries it again. */
  check(conversation: string): void {
    if (this.#pending.size < MAX_PENDING) this.#pending.add(conversation);
    else this.#needsScan = true;
    this.#checkPending().catch(() => {});
  }

  checkAll(): void {
    this.#needsScan = true;
    this.#scan().catch(() => {});
  }

  async page({ agent, after, limit }: ListQuery): Promise<ListPage> {
    const caughtUp = Promise.all([this.#scan(), this.#checkPending()]).then(
      () => true,
      () => false,
    );
    const isComplete = await withTimeout(
      BACKFILL_WAIT_MS,
      () => caughtUp,
      () => false,
    );
    const scope = scopeOf(agent);
    // The first page starts from a colon, which sorts after the digits of every start time.
    const from = `(${scope}${after ? timeOf(after.startedUs) + after.id : ':'}`;
    const range = ['ZRANGE', LIST_KEY, from, `(${scope}`, 'BYLEX', 'REV', 'LIMIT', '0', String(limit + 1)];
    const members = await this.#link.send<string[]>(range);
    const places = members.slice(0, limit).map((member) => placeOf(member.slice(scope.length)));
    const heads = places.map(({ id }) => HEAD_PREFIX + id);
    const times = places.map(({ startedUs }) => timeOf(startedUs));
    const states = await this.#link.run<string[]>(STATES, [...keysOf(), ...heads], times);
    const conversations = places.flatMap((place, index) => {
      const state = states[index];
      if (!state) this.check(place.id);
      return state ? { ...place, state } : [];
    });
    return { conversations, next: members.length > limit ? places.at(-1) : undefined, incomplete: !isComplete };
  }

  async #relistPending(): Promise<void> {
    // Waiting a moment lets the checks that are asked for together go in one script.
    await Promise.resolve();
    while (this.#pending.size > 0) {
      const ids = this.#pending.values().take(BATCH_IDS).toArray();
      for (const id of ids) this.#pending.delete(id);
      await this.#relist(ids).catch((error: unknown) => {
        for (const id of ids) this.#pending.add(id);
        throw error;
      });
    }
  }

  async #scanAll(): Promise<void> {
    while (this.#needsScan) {
      this.#needsScan = false;
      try {
        await this.#relistEach(['SCAN'], ['MATCH', `${HEAD_PREFIX}*`], (keys) =>
          keys.map((key) => key.slice(HEAD_PREFIX.length)),
        );
        await this.#relistEach(['HSCAN', LISTED_KEY], [], (pairs) => pairs.filter((_, index) => index % 2 === 0));
      } catch (error) {
        this.#needsScan = true;
        throw error;
      }
    }
  }

  async #relistEach(command: string[], options: string[], idsOf: (found: string[]) => string[]): Promise<void> {
    let cursor = '0';
    do {
      const [next, found] = await this.#link.send<[string, string[]]>([
        ...command,
        cursor,
        ...options,
        'COUNT',
        SCAN_COUNT,
      ]);
      const ids = idsOf(found);
      for (let at = 0; at < ids.length; at += BATCH_IDS) await this.#relist(ids.slice(at, at + BATCH_IDS));
      cursor = next;
    } while (cursor !== '0');
  }

  async #relist(ids: string[]): Promise<void> {
    const own = ids.flatMap((id) => [HEAD_PREFIX + id, ORDER_PREFIX + id]);
    await this.#link.run(RELIST, [...keysOf(), ...own, ...LIST_KEYS], ids);
  }
}

/** How a member of the list begins. It must match `scopeOf` in the scripts. */
function scopeOf(agent: string | undefined): string {
  return agent === undefined ? '*' : `${Buffer.byteLength(agent)}:${agent}`;
}

function timeOf(startedUs: number): string {
  return String(startedUs).padStart(TIME_DIGITS, '0');
}

function placeOf(text: string): ListPlace {
  return { startedUs: Number(text.slice(0, TIME_DIGITS)), id: text.slice(TIME_DIGITS) };
}
