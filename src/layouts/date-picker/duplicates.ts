import { DAY_KEYS, END_KEYS, plainKey, START_KEYS } from '../../fields/date.ts';
import { isRecord } from '../../lib/json.ts';
import { isAvailabilityKey } from './taken.ts';

const WHEN_KEYS = new Set([...DAY_KEYS, ...START_KEYS, ...END_KEYS]);

/**
 * The taken entries of one day or time. They speak for a free entry of that day or time as well, unless a field tells
 * them apart: one doctor may be booked at nine while another is free.
 */
export class TakenEntries {
  #count = 0;
  readonly #fields = new Map<string, { count: number; values: Set<unknown> }>();

  add(sent: unknown): void {
    this.#count++;
    for (const [key, value] of detailsOf(sent)) {
      const field = this.#fields.get(key) ?? { count: 0, values: new Set() };
      this.#fields.set(key, { count: field.count + 1, values: field.values.add(value) });
    }
  }

  covers(sent: unknown): boolean {
    return !detailsOf(sent).some(([key, value]) => {
      const field = this.#fields.get(key);
      return field?.count === this.#count && !field.values.has(value);
    });
  }
}

function detailsOf(sent: unknown): [string, unknown][] {
  return Object.entries(isRecord(sent) ? sent : {})
    .filter(([key]) => !WHEN_KEYS.has(plainKey(key)) && !isAvailabilityKey(key))
    .map(([key, value]): [string, unknown] => [key, isRecord(value) ? (value.id ?? value.name) : value])
    .filter(([, value]) => value !== undefined && typeof value !== 'object');
}
