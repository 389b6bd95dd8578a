import { type Action, MAX_ACTIONS, readActions } from '../../fields/actions.ts';
import { isAbsent, readWithin } from '../../fields/reading.ts';
import { isRecord } from '../../lib/json.ts';

/** The key, or the index, under which rows hold a column of the type `actions`. */
export type ActionKey = [key: string | number, column: number];

/** The actions of the row that was sent at `index`, in all its columns. */
export function readRowActions(row: unknown, index: number, keys: ActionKey[]): Action[] {
  const found: Action[] = [];
  if (!isRecord(row) && !Array.isArray(row)) return found;
  const filled = new Set<number>();
  for (const [key, column] of keys) {
    const isOwn = Array.isArray(row) === (typeof key === 'number') && Object.hasOwn(row, key);
    const sent = isOwn ? (row as Record<string, unknown>)[key] : undefined;
    if (isAbsent(sent) || filled.has(column)) continue;
    filled.add(column);
    const read = readWithin(['rows', index, key], (path, context) => readActions(sent, path, context));
    for (const action of read ?? []) {
      // Two columns of one row must not share an address.
      action.index += column * MAX_ACTIONS;
      found.push(action);
    }
  }
  return found;
}

export function columnOfAction({ index }: Action): number {
  return Math.floor(index / MAX_ACTIONS);
}
