import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../cards/card.ts';
import { hasItems } from '../cards/item-choices.ts';
import { afterClockJumps } from '../lib/clock.ts';
import { Problem } from '../lib/problem.ts';
import type { Entry } from '../store/store.ts';
import { type CallReport, detailsOf } from './call-details.ts';
import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { type CallRecord, isFinal, keyOf, type Stored } from './records.ts';
import { replaceCard } from './replacement.ts';
import { countReply, loadTurn, removeFromTurn, type TurnChange, updateTurn } from './turns.ts';

/** A call's result or progress, already read and checked. */
export interface CallUpdate
  extends Pick<CallRecord, 'status' | 'tool' | 'turn' | 'approval' | 'request' | 'expiresAt' | 'refused' | 'mapped'>,
    CallReport {
  call: string;
  text: string;
  card: Card | undefined;
  /** It was approved in an earlier turn. A retry of this turn does not run it again, and so leaves its card. */
  resumed?: boolean | undefined;
  /** The place of the card whose button called it. */
  pressedAt?: number | undefined;
  followUpFailed?: CallRecord['followUpFailed'];
}

/**
 * Returns the call's new entry, or nothing for a repeat. A final call's entry never changes, because its sequence
 * number tells a page whether it has already spoken and reported it.
 */
export async function updateCall(draft: Draft, update: CallUpdate): Promise<Entry | undefined> {
  const { call, card } = update;
  const earlier = draft.get('call', call);
  if (earlier && isFinal(earlier.record)) {
    if (isFinal(update) && !isSame(earlier, update)) {
      throw new Problem(409, 'This call already has a different final result. Give each tool call its own id.');
    }
    return undefined;
  }

  // A stream that is pushed again must not bring back a placeholder that nothing will clear.
  if (earlier?.record.withdrawn && update.status === 'pending') return undefined;

  // A `pending` after a `partial` only shows that the tool is still alive.
  const keepsCard = update.status === 'pending' && earlier?.record.status === 'partial';
  const text = keepsCard ? earlier.text : update.text;
  const record: CallRecord = {
    status: keepsCard ? 'partial' : update.status,
    tool: update.tool ?? earlier?.record.tool,
    turn: earlier?.record.turn ?? update.turn,
    approval: update.approval,
    refused: keepsCard ? earlier.record.refused : update.refused,
    mapped: keepsCard ? earlier.record.mapped : update.mapped,
    pressed: update.pressedAt === undefined ? undefined : true,
    details: detailsOf(update, earlier?.record.details, draft.now),
  };
  if (update.request !== undefined) record.request = update.request;
  if (update.expiresAt !== undefined) record.expiresAt = update.expiresAt;
  if (update.followUpFailed) record.followUpFailed = true;
  if (draft.settings.privateTools?.includes(record.tool ?? '')) record.isPrivate = true;
  draft.countTowardLimits(storedTextOf({ record, text }), earlier && storedTextOf(earlier));

  const change: TurnChange = isFinal(record)
    ? { final: call, spoke: Boolean((card ?? update.refused)?.speech) }
    : { open: call };
  if (!update.resumed) change.call = call;
  if (card || update.refused || update.status === 'error') countReply(draft);
  const turnIsOver = record.turn === undefined || (await updateTurn(draft, record.turn, change));
  if (isFinal(record)) {
    record.tool ??= card?.toolType;
    record.reported = turnIsOver;
    if (card && (card.layout.answer || hasItems(card))) {
      record.pickableBefore = draft.state.latestPickable ?? draft.state.latestQuestion;
      draft.state.latestPickable = call;
    }
    if (card?.layout.answer) draft.state.latestQuestion = call;
    if (update.approval !== undefined) draft.state.approvals = [...(draft.state.approvals ?? []), call];
    if (earlier) draft.schedule(keyOf('call', call), null);
  } else {
    record.silentAt = draft.now + draft.limits.turnTimeoutMs;
    draft.schedule(keyOf('call', call), record.silentAt);
  }
  const key = record.status === 'success' ? card?.key : undefined;
  if (key === undefined) return draft.publish('call', call, record, text);
  const turn = record.turn === undefined ? undefined : await loadTurn(draft, record.turn);
  const place = await replaceCard(draft, key, call, update.pressedAt ?? turn?.pressedAt);
  if (place === undefined) return draft.publish('call', call, record, text);
  const position = earlier?.entry.place ?? draft.nextSeq;
  return draft.publish('call', call, { ...record, tookPlace: true, position }, text, place);
}

/** The job of a call that has been silent too long. A result that comes later still replaces the notice. */
export function timeOutCall(conversations: Conversations, id: string, call: string): Promise<void> {
  return conversations.change(id, [keyOf('call', call)], (draft) => {
    const stored = draft.get('call', call);
    const silentAt = afterClockJumps(stored?.record.silentAt ?? 0, draft.limits.turnTimeoutMs);
    if (silentAt > draft.now) return draft.schedule(keyOf('call', call), silentAt);
    interruptCall(draft, call);
  });
}

function interruptCall(draft: Draft, call: string): void {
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
  stopAwaiting(draft, call);
  if (stored.record.turn !== undefined) await removeFromTurn(draft, stored.record.turn, call);
}

/** Takes a call off the lists of those whose answers the agent waits for. */
export function stopAwaiting({ state }: Draft, call: string): void {
  for (const list of ['approvals', 'questions', 'heldCalls'] as const)
    state[list] &&= state[list].filter((open) => open !== call);
}

/** For a turn from which nothing more will come, so that none of its calls is left looking busy. */
export async function abandonOpenCalls(draft: Draft, turn: string): Promise<void> {
  const { open, finished } = await loadTurn(draft, turn);
  if (finished) return;
  await draft.load(open.map((call) => keyOf('call', call)));
  for (const call of open) {
    // A placeholder would only repeat the turn's notice, or stand for a tool that runs elsewhere.
    if (draft.get('call', call)?.record.status === 'pending') await withdrawCall(draft, call);
    else interruptCall(draft, call);
  }
}

function storedTextOf({ record, text }: Pick<Stored<'call'>, 'record' | 'text'>): string {
  return text + (record.mapped?.response ?? '');
}

function isSame({ record, text }: Stored<'call'>, update: CallUpdate): boolean {
  return (
    record.status === update.status &&
    (text === update.text || isDeepStrictEqual(JSON.parse(text), JSON.parse(update.text)))
  );
}
