import { LRUCache } from 'lru-cache';
import type { Card } from '../cards/card.ts';
import { rereadCard } from '../cards/read.ts';
import type { Layouts } from '../cards/registry.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import type { Limits } from '../config/limits.ts';
import { parseJson } from '../fields/json.ts';
import { Problem } from '../lib/problem.ts';
import { buttonsAt } from '../mapping/stored-buttons.ts';
import type { Entry } from '../store/store.ts';
import type { ConversationRef, Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf, type Stored } from './records.ts';

// A commit reaches this process's streams as the very entries that were written, so a result is read only once.
// The card is a property of its entry: a WeakMap would keep each one alive until the next full garbage collection.
const CARD = Symbol('card');
type EntryWithCard = Entry & { [CARD]?: Card | undefined };

const LARGE_RESULT_LENGTH = 64 * 1024;
/** A quarter of the smallest heap that Cuecard is tested under. */
const MAX_CACHED_BYTES = 64 * 2 ** 20;

/** Reads the cards of stored calls, and avoids reading one twice. */
export class StoredCards {
  readonly #conversations: Conversations;
  readonly #layouts: Layouts;
  readonly #limits: Limits;
  /** A visitor who searches a long table asks for it with every key press. */
  readonly #recent = new LRUCache<string, Card>({
    maxSize: MAX_CACHED_BYTES,
    ttl: 60_000,
    updateAgeOnGet: true,
    ttlAutopurge: true,
  });

  constructor(conversations: Conversations, layouts: Layouts, limits: Limits) {
    this.#conversations = conversations;
    this.#layouts = layouts;
    // What was accepted stays readable if a limit is lowered later.
    this.#limits = { ...limits, maxJsonDepth: Infinity, maxItems: Infinity, maxRows: Infinity };
  }

  /** The card of a stored call, if it has one. */
  of(call: Stored<'call'>, settings: ConversationSettings): Card | undefined {
    const entry: EntryWithCard = call.entry;
    if (CARD in entry) return entry[CARD];
    const { status, refused, withdrawn, replaced, mapped, request } = call.record;
    if (status === 'pending' || status === 'error' || refused || withdrawn || replaced) return undefined;
    const limits = this.#limits;
    const response = parseJson(cardTextOf(call), limits);
    const spelledOut = mapped || request !== undefined ? buttonsAt(response, mapped?.buttons ?? []) : undefined;
    return rereadCard(response, this.#layouts, { ...settings, limits, spelledOut });
  }

  /** A card that a visitor is acting on. */
  async find(conversation: ConversationRef, id: string): Promise<{ call: Stored<'call'>; card: Card }> {
    const draft = await this.#conversations.read(conversation, [keyOf('call', id)]);
    const call = draft?.get('call', id);
    if (draft && call) {
      const card = this.recent(draft, call);
      if (card) return { call, card };
      if (call.record.replaced) throw cardReplaced();
    }
    throw new Problem(404, 'This conversation has no such card.');
  }

  /** As `of`, for a card that is likely to be asked for again. */
  recent({ state, settings }: Draft, call: Stored<'call'>): Card | undefined {
    const key = cacheKey(state.epoch, call.entry);
    const known = this.#recent.get(key);
    const card = known ?? this.of(call, settings);
    if (card && !known) this.#recent.set(key, card, { size: heapBytesOf(cardTextOf(call)) });
    return card;
  }

  /** For when the layouts or the config have changed. */
  forget(): void {
    this.#recent.clear();
  }

  /** Keeps the card that was read for an entry that is about to be committed. */
  cache(epoch: string, entry: EntryWithCard, card: Card | undefined): void {
    entry[CARD] = card;
    const key = cacheKey(epoch, entry);
    // An earlier attempt at this commit may have left another card under the key.
    this.#recent.delete(key);
    if (card && entry.value.length > LARGE_RESULT_LENGTH)
      this.#recent.set(key, card, { size: heapBytesOf(entry.value) });
  }
}

export function cardReplaced(): Problem {
  return new Problem(409, 'This card has been replaced by a later one.');
}

function cardTextOf({ record: { mapped }, text }: Stored<'call'>): string {
  return mapped ? (mapped.response ?? 'null') : text;
}

function cacheKey(epoch: string, { seq, key }: Entry): string {
  return `${epoch} ${seq} ${key}`;
}

/** Roughly what a card keeps alive, with a table's search text. Many small values cost far more than their JSON. */
function heapBytesOf(json: string): number {
  let bytes = 4096 + 4 * json.length;
  for (const [mark, each] of Object.entries({ '[': 64, '{': 64, ':': 32, ',': 16 })) {
    for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) bytes += each;
  }
  return bytes;
}
