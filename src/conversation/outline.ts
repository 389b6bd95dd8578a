import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Entry, Store } from '../store/store.ts';
import { decode, kindOf, stateOf } from './records.ts';

/** Where a message, call, answer or press stands in a transcript. */
export interface OutlineLine {
  key: string;
  /** The sequence number under which it was first stored. It never changes, and no two lines share one. */
  position: number;
  bytes: number;
}

export interface Outline {
  epoch: string;
  /** In order of position. */
  lines: OutlineLine[];
}

interface Scan {
  epoch: string;
  seq: number;
  lines: Map<string, OutlineLine>;
}

const MAX_CACHED_BYTES = 8 * 2 ** 20;
const LINE_BYTES = 512;

/**
 * The store lists entries by their last change, and a transcript needs them by their first. So a conversation is read
 * through once, and for its later pages only what has changed since.
 */
export class Outlines {
  readonly #store: Store;
  readonly #recent = new LRUCache<string, Scan>({ maxSize: MAX_CACHED_BYTES, ttl: 60_000, ttlAutopurge: true });

  constructor(store: Store) {
    this.#store = store;
  }

  async of(id: string): Promise<Outline | undefined> {
    const known = this.#recent.get(id);
    let scan = known && { ...known, lines: new Map(known.lines) };
    for (;;) {
      const page = await this.#store.read(id, scan?.seq ?? 0);
      if (!page) return undefined;
      const { epoch } = stateOf(page.head);
      if (scan && scan.epoch !== epoch) {
        scan = undefined;
        continue;
      }
      scan ??= { epoch, seq: 0, lines: new Map() };
      for (const entry of page.entries) {
        const { key, value, seq } = entry;
        const position = positionOf(entry);
        if (position !== undefined) scan.lines.set(key, { key, position, bytes: Buffer.byteLength(value) });
        scan.seq = seq;
      }
      if (!page.more) break;
      await nextTurn();
    }
    this.#recent.set(id, scan, { size: LINE_BYTES * (scan.lines.size + 1) });
    return { epoch: scan.epoch, lines: [...scan.lines.values()].sort((a, b) => a.position - b.position) };
  }
}

function positionOf(entry: Entry): number | undefined {
  const kind = kindOf(entry);
  if (kind === 'call') return decode(kind, entry).record.position ?? entry.place;
  // An answer's place is that of its card.
  if (kind === 'answer') return decode(kind, entry).record.position ?? entry.seq;
  return kind === 'message' || kind === 'press' ? entry.place : undefined;
}
