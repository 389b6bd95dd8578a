import { withTimeout } from '../lib/timeout.ts';
import type { RedisLink } from './redis-link.ts';
import { HEAD_PREFIX, keysOf, LIST_KEY, LIST_KEYS, LISTED_KEY, RELIST, STATES } from './redis-scripts.ts';
import { BACKFILL_WAIT_MS, type ListPage, type ListPlace, type ListQuery } from './store.ts';

const TIME_DIGITS = 16;
const SCAN_COUNT = '500';
const BATCH_IDS = 200;
/** Past this many, a scan is cheaper than remembering them. */
const MOST_DOUBTED = 10_000;

/**
 * The index of conversations by their start. A replica of an earlier version creates and erases conversations without
 * it, so each one that such a replica changes is checked, and all of them whenever its hints may have been missed.
 */
export class RedisList {
  readonly #link: RedisLink;
  readonly #doubted = new Set<string>();
  #needsScan = true;
  #scanning: Promise<void> | undefined;
  #checking: Promise<void> | undefined;

  constructor(link: RedisLink) {
    this.#link = link;
  }

  /** If this fails, as it does in a full Redis, the next request for the list takes it up again. */
  check(conversation: string): void {
    if (this.#doubted.size < MOST_DOUBTED) this.#doubted.add(conversation);
    else this.#needsScan = true;
    this.#checkDoubted().catch(() => {});
  }

  checkAll(): void {
    this.#needsScan = true;
    this.#scan().catch(() => {});
  }

  async page({ agent, after, limit }: ListQuery): Promise<ListPage> {
    const caughtUp = Promise.all([this.#scan(), this.#checkDoubted()]).then(
      () => true,
      () => false,
    );
    const isComplete = await withTimeout(
      BACKFILL_WAIT_MS,
      () => caughtUp,
      () => false,
    );
    const scope = scopeOf(agent);
    // A colon sorts just after the digits.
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

  #checkDoubted(): Promise<void> {
    this.#checking ??= this.#relistDoubted().finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  async #relistDoubted(): Promise<void> {
    // Hints that arrive together share a script.
    await Promise.resolve();
    while (this.#doubted.size > 0) {
      const ids = this.#doubted.values().take(BATCH_IDS).toArray();
      for (const id of ids) this.#doubted.delete(id);
      await this.#relist(ids).catch((error: unknown) => {
        for (const id of ids) this.#doubted.add(id);
        throw error;
      });
    }
  }

  #scan(): Promise<void> {
    this.#scanning ??= this.#scanAll().finally(() => {
      this.#scanning = undefined;
    });
    return this.#scanning;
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
    const own = ids.flatMap((id) => [HEAD_PREFIX + id, `cuecard:order:${id}`]);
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
