// Callers outside the process choose many of the keys, such as locales, so every cache is bounded.
const MAX_ENTRIES = 200;

/**
 * Caches a pure function's results by its first argument, or by what `keyOf` makes of all of them.
 * It runs for each field of each card, where an LRU's upkeep would show, so a full cache drops its oldest entry.
 */
export function memoize<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
  keyOf?: (...args: Args) => unknown,
): (...args: Args) => Value {
  const cache = new Map<unknown, Value>();
  return (...args) => {
    const key = keyOf ? keyOf(...args) : args[0];
    let value = cache.get(key);
    if (value === undefined) {
      value = compute(...args);
      if (cache.size === MAX_ENTRIES) cache.delete(cache.keys().next().value);
      cache.set(key, value);
    }
    return value;
  };
}
