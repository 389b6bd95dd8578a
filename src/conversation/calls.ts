import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../cards/read.ts';
import type { Limits } from '../config/limits.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { type CallRecord, isFinal, keyOf, type Stored } from './records.ts';
import { rememberCard } from './stored-cards.ts';
import { enterTurn, leaveTurn, type TurnChange } from './turns.ts';

/** A step in a call's life, read and found good. */
export interface Step extends Pick<CallRecord, 'status' | 'tool' | 'turn' | 'approval' | 'refused'> {
  call: string;
  text: string;
  card: Card | undefined;
}

/** Applies a step. It never changes a final call's entry, whose sequence number says when it became final. */
export async function advanceCall(draft: Draft, limits: Limits, step: Step): Promise<'stored' | 'repeated'> {
  const { call, card } = step;
  const earlier = draft.get('call', call);
  if (earlier && isFinal(earlier.record)) {
    if (isFinal(step) && !isSame(earlier, step)) {
      throw new Problem(409, 'This call already has a different final result. Give each tool call its own id.');
    }
    return 'repeated';
  }

  // A stream that is pushed again must not bring back a placeholder that nothing will clear.
  if (earlier?.record.withdrawn && step.status === 'pending') return 'repeated';

  // A `pending` after a `partial` only shows that the tool is still alive.
  const keepsCard = step.status === 'pending' && earlier?.record.status === 'partial';
  const text = keepsCard ? earlier.text : step.text;
  const record: CallRecord = {
    status: keepsCard ? 'partial' : step.status,
    tool: step.tool ?? earlier?.record.tool,
    turn: earlier?.record.turn ?? step.turn,
    approval: step.approval,
    refused: keepsCard ? earlier.record.refused : step.refused,
  };
  draft.spend(limits, text, earlier?.text);

  const change: TurnChange = isFinal(record)
    ? { final: call, spoke: Boolean((card ?? step.refused)?.speech) }
    : { open: call };
  const turnIsOver = record.turn === undefined || (await enterTurn(draft, limits, record.turn, change));
  if (isFinal(record)) {
    record.tool ??= card?.toolType;
    record.reported = turnIsOver;
    if (card?.layout.answer) draft.state.latestQuestion = call;
    if (step.approval !== undefined) draft.state.approvals = [...(draft.state.approvals ?? []), call];
    if (earlier) draft.schedule(keyOf('call', call), null);
  } else {
    record.silentAt = draft.now + limits.turnTimeoutMs;
    draft.schedule(keyOf('call', call), record.silentAt);
  }
  const entry = draft.publish('call', call, record, text);
  if (!keepsCard) rememberCard(draft.state.epoch, entry, card);
  return 'stored';
}

/** The job of a call that has been silent too long. It is provisional: a later result still replaces it. */
export function timeOutCall({ conversations }: Services, id: string, call: string): Promise<void> {
  return conversations.change(id, [keyOf('call', call)], (draft) => {
    const stored = draft.get('call', call);
    const silentAt = stored?.record.silentAt;
    if (silentAt && silentAt > draft.now) return draft.schedule(keyOf('call', call), silentAt);
    interruptCall(draft, call);
  });
}

export function interruptCall(draft: Draft, call: string): void {
  const stored = draft.get('call', call);
  draft.schedule(keyOf('call', call), null);
  if (stored && !isFinal(stored.record))
    draft.publish('call', call, { ...stored.record, interrupted: true }, stored.text);
}

/** Clears a call's place. It is the one change that a final call can undergo, and it is neither spoken nor reported. */
export async function withdrawCall(draft: Draft, call: string): Promise<void> {
  const stored = draft.get('call', call);
  if (!stored || stored.record.withdrawn) return;
  draft.schedule(keyOf('call', call), null);
  draft.publish('call', call, { ...stored.record, withdrawn: true }, stored.text);
  draft.state.approvals &&= draft.state.approvals.filter((open) => open !== call);
  if (stored.record.turn !== undefined) await leaveTurn(draft, stored.record.turn, call);
}

function isSame({ record, text }: Stored<'call'>, step: Step): boolean {
  return (
    record.status === step.status && (text === step.text || isDeepStrictEqual(JSON.parse(text), JSON.parse(step.text)))
  );
}
