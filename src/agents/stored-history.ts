import type { Limits } from '../config/limits.ts';
import type { Draft } from '../conversation/draft.ts';
import { keyOf } from '../conversation/records.ts';
import { History } from './protocols/history.ts';

const ITEMS_PER_READ = 500;

/** An agent that has moved to another protocol starts with an empty history. */
export async function loadHistory(draft: Draft, protocol: string): Promise<History> {
  if (draft.state.history?.protocol !== protocol) draft.state.history = { protocol, length: 0 };
  const positions = Array.from({ length: draft.state.history.length }, (_, position) => String(position));
  await loadItems(draft, positions);
  return new History(positions.map((position) => JSON.parse(draft.get('history', position)?.text ?? 'null')));
}

export async function saveHistory(
  draft: Draft,
  changes: Map<number, string>,
  limits: Limits = draft.limits,
): Promise<void> {
  const { history } = draft.state;
  if (!history) return;
  await loadItems(draft, [...changes.keys()].map(String));
  for (const [position, json] of changes) {
    draft.countTowardLimits(json, draft.get('history', String(position))?.text ?? '', limits);
    draft.keep('history', String(position), {}, json);
    history.length = Math.max(history.length, position + 1);
  }
}

async function loadItems(draft: Draft, positions: string[]): Promise<void> {
  for (let start = 0; start < positions.length; start += ITEMS_PER_READ) {
    await draft.load(positions.slice(start, start + ITEMS_PER_READ).map((position) => keyOf('history', position)));
  }
}
