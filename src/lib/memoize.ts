const MOST_REMEMBERED = 200;

/** Remembers what `make` gave for a bounded number of keys. It runs for each field, where an LRU's upkeep would show. */
export function remembering<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      value = make(key);
      known.set(key, value);
    }
    return value;
  };
}
