// Which objects of a mapped card the mapping spelled out is known by their identity, which JSON does not keep. So they
// are stored as their numbers among the card's objects that have a `tool` or a `page`.

export function numbersOfButtons(card: unknown, buttons: ReadonlySet<object>): number[] {
  if (buttons.size === 0) return [];
  return candidatesIn(card, []).flatMap((object, number) => (buttons.has(object) ? number : []));
}

export function buttonsAt(card: unknown, numbers: number[]): Set<object> {
  const candidates = numbers.length > 0 ? candidatesIn(card, []) : [];
  return new Set(numbers.flatMap((number) => candidates[number] ?? []));
}

function candidatesIn(value: unknown, found: object[]): object[] {
  if (typeof value !== 'object' || value === null) return found;
  if (Object.hasOwn(value, 'tool') || Object.hasOwn(value, 'page')) found.push(value);
  for (const child of Array.isArray(value) ? value : Object.values(value)) candidatesIn(child, found);
  return found;
}
