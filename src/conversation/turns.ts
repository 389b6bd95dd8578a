import type { Draft } from './draft.ts';
import { keyOf, type NoticeRecord, type TurnRecord } from './records.ts';

export interface TurnChange {
  open?: string;
  final?: string;
  /** An assistant's line. */
  line?: string;
  spoke?: boolean;
  /** A call that a retry of the turn would withdraw. */
  call?: string;
}

/** Starts a visitor's turn, which makes it too late to retry an earlier one. */
export async function startTurn(
  draft: Draft,
  id: string,
  asked: NonNullable<TurnRecord['asked']>,
  pressedAt?: number,
): Promise<void> {
  const { retryable } = draft.state;
  draft.keep('turn', id, { ...(await loadTurn(draft, id)), asked, pressedAt });
  draft.state.stopNotice = undefined;
  if (retryable === undefined) return;
  await draft.load(keysOfTurn(retryable));
  if (draft.get('notice', retryable)?.record.retry) draft.publish('notice', retryable, { outcome: 'failed' });
  draft.state.retryable = undefined;
}

/** Records a change in a turn and postpones its timeout. Returns whether the turn had already finished. */
export async function updateTurn(draft: Draft, id: string, change: TurnChange = {}): Promise<boolean> {
  const turn = await loadTurn(draft, id);
  if (turn.finished) {
    if (change.final || change.line) withdrawNotice(draft, id, change.final ? ['interrupted', 'empty'] : ['empty']);
    return true;
  }
  turn.open = turn.open.filter((call) => call !== change.open && call !== change.final);
  if (change.open) turn.open.push(change.open);
  if (change.final) turn.finals.push(change.final);
  if (turn.asked && change.final && change.spoke) turn.spoken = [...(turn.spoken ?? []), change.final];
  if (turn.asked && change.line && !turn.lines?.includes(change.line))
    turn.lines = [...(turn.lines ?? []), change.line];
  if (turn.asked && change.call && !turn.calls?.includes(change.call))
    turn.calls = [...(turn.calls ?? []), change.call];
  turn.silentAt = draft.now + draft.limits.turnTimeoutMs;
  draft.keep('turn', id, turn);
  if (turn.asked !== 'leased') draft.schedule(keyOf('turn', id), turn.silentAt);
  return false;
}

/** Notes that the assistant has shown something, in any turn or in none. */
export function countReply(draft: Draft): void {
  draft.state.replies = (draft.state.replies ?? 0) + 1;
}

/** The agent is being asked, so the visitor is told if the turn ends with nothing to show. */
export async function expectReply(draft: Draft, id: string): Promise<void> {
  const turn = await loadTurn(draft, id);
  if (turn.repliesBefore === undefined) draft.keep('turn', id, { ...turn, repliesBefore: draft.state.replies ?? 0 });
}

export function isReplyEmpty(draft: Draft, { repliesBefore, open }: TurnRecord): boolean {
  return repliesBefore === (draft.state.replies ?? 0) && open.length === 0;
}

/** The one way in which a turn ends: well, or with a notice that says why not. Repeating it is safe. */
export async function finishTurn(draft: Draft, id: string, given?: NoticeRecord): Promise<void> {
  const turn = await loadTurn(draft, id);
  if (turn.finished) {
    // A turn that had timed out has ended well after all.
    if (!given) withdrawNotice(draft, id, ['interrupted']);
    return;
  }
  const notice = given ?? (isReplyEmpty(draft, turn) ? { outcome: 'empty' } : undefined);
  // One press of Stop ends the running turn and each queued one, and leaves one notice.
  if (notice?.outcome === 'stopped') turn.stopNotice = draft.state.stopNotice ??= id;
  // Each report is an entry of its own, so that replaying by sequence number gives callbacks their order.
  for (const call of turn.finals) draft.publish('report', call, {});
  if (notice && (turn.stopNotice ?? id) === id) draft.publish('notice', id, notice);
  if (notice?.retry) draft.state.retryable = id;
  if (turn.asked)
    draft.publish('activity', id, { running: false, outcome: notice?.outcome }, await unspokenText(draft, turn));
  draft.state.runningTurns = draft.state.runningTurns?.filter((each) => each !== id);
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

function withdrawNotice(draft: Draft, id: string, outcomes: NoticeRecord['outcome'][]): void {
  if (outcomes.includes(draft.get('notice', id)?.record.outcome)) draft.publish('notice', id, {});
}
