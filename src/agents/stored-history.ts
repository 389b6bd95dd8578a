import type { Limits } from '../config/limits.ts';
import type { Draft } from '../conversation/draft.ts';
import { keyOf } from '../conversation/records.ts';
import { History } from './protocols/history.ts';

const AT_ONCE = 500;

/** An agent that has moved to another protocol starts with an empty history. */
export async function loadHistory(draft: Draft, protocol: string): Promise<History> {
  if (draft.state.history?.protocol !== protocol) draft.state.history = { protocol, length: 0 };
  const positions = Array.from({ length: draft.state.history.length }, (_, position) => String(position));
  await loadItems(draft, positions);
  return new History(positions.map((position) => JSON.parse(draft.get('history', position)?.text ?? 'null')));
}

export async function saveHistory(draft: Draft, limits: Limits, changes: Map<number, string>): Promise<void> {
  const { history } = draft.state;
  if (!history) return;
  await loadItems(draft, [...changes.keys()].map(String));
  for (const [position, json] of changes) {
    draft.spend(limits, json, draft.get('history', String(position))?.text ?? '');
    draft.keep('history', String(position), {}, json);
    history.length = Math.max(history.length, position + 1);
  }
}

async function loadItems(draft: Draft, positions: string[]): Promise<void> {
  for (let start = 0; start < positions.length; start += AT_ONCE) {
    await draft.load(positions.slice(start, start + AT_ONCE).map((position) => keyOf('history', position)));
  }
}
