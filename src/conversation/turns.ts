import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf, type NoticeRecord, type TurnRecord } from './records.ts';

export interface TurnChange {
  open?: string;
  final?: string;
  /** An assistant's line. */
  line?: string;
  spoke?: boolean;
}

/** Starts a visitor's turn, which makes it too late to retry an earlier one. */
export async function startTurn(draft: Draft, id: string, asked: NonNullable<TurnRecord['asked']>): Promise<void> {
  const { retryable } = draft.state;
  draft.keep('turn', id, { ...(await loadTurn(draft, id)), asked });
  if (retryable === undefined) return;
  await draft.load(keysOfTurn(retryable));
  if (draft.get('notice', retryable)?.record.retry) draft.publish('notice', retryable, { outcome: 'failed' });
  draft.state.retryable = undefined;
}

/** Notes that something happened in a turn, and says whether that turn had already finished. */
export async function updateTurn(draft: Draft, id: string, change: TurnChange = {}): Promise<boolean> {
  const turn = await loadTurn(draft, id);
  if (turn.finished) {
    if (change.final) withdrawInterruption(draft, id);
    return true;
  }
  turn.open = turn.open.filter((call) => call !== change.open && call !== change.final);
  if (change.open) turn.open.push(change.open);
  if (change.final) turn.finals.push(change.final);
  if (turn.asked && change.final && change.spoke) turn.spoken = [...(turn.spoken ?? []), change.final];
  if (turn.asked && change.line && !turn.lines?.includes(change.line))
    turn.lines = [...(turn.lines ?? []), change.line];
  turn.silentAt = draft.now + draft.limits.turnTimeoutMs;
  draft.keep('turn', id, turn);
  if (turn.asked !== 'leased') draft.schedule(keyOf('turn', id), turn.silentAt);
  return false;
}

/** The job of a turn that has been silent too long. */
export function timeOutTurn(conversations: Conversations, conversation: string, id: string): Promise<void> {
  return conversations.change(conversation, keysOfTurn(id), async (draft) => {
    const turn = await loadTurn(draft, id);
    if (turn.finished || turn.silentAt > draft.now)
      return draft.schedule(keyOf('turn', id), turn.finished ? null : turn.silentAt);
    // An open call shows the interruption on its own card.
    await finishTurn(draft, id, turn.open.length > 0 ? undefined : { outcome: 'interrupted' });
  });
}

/** The one way in which a turn ends: well, or with a notice that says why not. Repeating it is safe. */
export async function finishTurn(draft: Draft, id: string, notice?: NoticeRecord): Promise<void> {
  const turn = await loadTurn(draft, id);
  if (turn.finished) {
    // A turn that had timed out has ended well after all.
    if (!notice) withdrawInterruption(draft, id);
    return;
  }
  // Each report is an entry of its own, so that replaying by sequence number gives callbacks their order.
  for (const call of turn.finals) draft.publish('report', call, {});
  if (notice) draft.publish('notice', id, notice);
  if (notice?.retry) draft.state.retryable = id;
  if (turn.asked)
    draft.publish('activity', id, { running: false, outcome: notice?.outcome }, await unspokenText(draft, turn));
  draft.keep('turn', id, { ...turn, finals: [], finished: true });
  draft.schedule(keyOf('turn', id), null);
}

export function keysOfTurn(id: string | undefined): string[] {
  return id === undefined ? [] : [keyOf('turn', id), keyOf('notice', id)];
}

/** Takes a call out of its turn, so that it is not reported. */
export async function removeFromTurn(draft: Draft, id: string, call: string): Promise<void> {
  const { open, finals, spoken = [], ...turn } = await loadTurn(draft, id);
  const others = (calls: string[]): string[] => calls.filter((each) => each !== call);
  draft.keep('turn', id, { ...turn, open: others(open), finals: others(finals), spoken: others(spoken) });
}

export async function loadTurn(draft: Draft, id: string): Promise<TurnRecord> {
  await draft.load(keysOfTurn(id));
  return draft.get('turn', id)?.record ?? { open: [], finals: [], finished: false, silentAt: 0 };
}

async function unspokenText(draft: Draft, { spoken = [], lines = [] }: TurnRecord): Promise<string> {
  if (spoken.length > 0) return '';
  await draft.load(lines.map((line) => keyOf('message', line)));
  return lines.flatMap((line) => draft.get('message', line)?.text || []).join('\n\n');
}

function withdrawInterruption(draft: Draft, id: string): void {
  if (draft.get('notice', id)?.record.outcome === 'interrupted') draft.publish('notice', id, {});
}
