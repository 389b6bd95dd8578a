import { memoizeKey, normalizeKey } from '../fields/normalize.ts';

// Which objects of a mapped card the mapping spelled out is known by their identity, which JSON does not keep. So they
// are stored as their numbers among the card's objects that have a `tool` or a `page`.

/** Whether a card would read this key as a button's `tool` or `page`. */
export const isTargetKey = memoizeKey((key) => ['tool', 'page'].includes(normalizeKey(key)));

export function numbersOfButtons(card: unknown, buttons: ReadonlySet<object>): number[] {
  if (buttons.size === 0) return [];
  const numbers: number[] = [];
  for (const [number, object] of candidatesIn(card, []).entries()) if (buttons.has(object)) numbers.push(number);
  return numbers;
}

export function buttonsAt(card: unknown, numbers: number[]): Set<object> {
  const candidates = numbers.length > 0 ? candidatesIn(card, []) : [];
  return new Set(numbers.flatMap((number) => candidates[number] ?? []));
}

function candidatesIn(value: unknown, found: object[]): object[] {
  if (typeof value !== 'object' || value === null) return found;
  if (Array.isArray(value)) for (const child of value) candidatesIn(child, found);
  else {
    for (const key in value) {
      if (isTargetKey(key)) found.push(value);
      candidatesIn((value as Record<string, unknown>)[key], found);
    }
  }
  return found;
}
