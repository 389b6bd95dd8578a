import QuickLRU from 'quick-lru';
import { type Card, rereadCard } from '../cards/read.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { parseJson } from '../fields/json.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import type { Entry } from '../store/store.ts';
import { decode, keyOf, type Stored } from './records.ts';
import type { Visit } from './tokens.ts';

// A commit reaches this process's streams as the very entries that were written, so a result is read only once.
// The card rides on its entry: a WeakMap would keep each one alive until the next full garbage collection.
const JUST_READ = Symbol('card');
type ReadEntry = Entry & { [JUST_READ]?: Card | undefined };

// A visitor who searches a long table asks for it with every key.
const inUse = new QuickLRU<string, Card | undefined>({ maxSize: 8, maxAge: 60_000 });

const SLOW_TO_READ = 64 * 1024;

/** A card that a visitor is acting on. */
export async function findCard(
  services: Services,
  visit: Visit,
  id: string,
): Promise<{ call: Stored<'call'>; card: Card }> {
  const entry = (await services.store.get(visit.id, [keyOf('call', id)]))?.entries[0];
  if (entry) {
    const call = decode('call', entry);
    const key = useKey(visit.state.epoch, entry);
    const card = inUse.get(key) ?? cardOf(services, call, visit.settings);
    inUse.set(key, card);
    if (card) return { call, card };
  }
  throw new Problem(404, 'This conversation has no such card.');
}

export function rememberCard(epoch: string, entry: ReadEntry, card: Card | undefined): void {
  entry[JUST_READ] = card;
  if (entry.value.length > SLOW_TO_READ) inUse.set(useKey(epoch, entry), card);
}

/** The card of a stored call, if it has one. */
export function cardOf(services: Services, call: Stored<'call'>, settings: ConversationSettings): Card | undefined {
  const entry: ReadEntry = call.entry;
  if (JUST_READ in entry) return entry[JUST_READ];
  const { status, refused, withdrawn } = call.record;
  if (status === 'pending' || status === 'error' || refused || withdrawn) return undefined;
  // What was accepted stays readable if a limit is lowered later.
  const limits = { ...services.limits, maxJsonDepth: Infinity, maxItems: Infinity, maxRows: Infinity };
  return rereadCard(parseJson(call.text, limits), services.layouts, { ...settings, limits });
}

function useKey(epoch: string, { seq, key }: Entry): string {
  return `${epoch} ${seq} ${key}`;
}
