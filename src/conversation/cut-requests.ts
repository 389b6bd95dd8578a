import { afterClockJumps } from '../lib/clock.ts';
import type { ConversationRef, Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf } from './records.ts';

// A stopping replica cuts its long polls short. One that named no call is recognised by a fingerprint of what it
// posted. Its retry takes over its call, and so finds the same card.

export class CutCallTaken extends Error {}

const idOf = (fingerprint: string): string => `cut ${fingerprint}`;

export function rememberCutCall(
  conversations: Conversations,
  ref: ConversationRef,
  fingerprint: string,
  { call, waitMs }: { call: string; waitMs: number },
): Promise<void> {
  return conversations.change(ref, [keyOf('held', idOf(fingerprint))], (draft) => {
    const until = draft.now + waitMs + draft.limits.waitGraceMs;
    draft.keep('held', idOf(fingerprint), { until, cutCalls: [...cutCallsOf(draft, fingerprint), call] });
  });
}

export async function findCutCall(
  conversations: Conversations,
  id: string,
  fingerprint: string,
): Promise<string | undefined> {
  const draft = await conversations.read(id, [keyOf('held', idOf(fingerprint))]);
  return draft && cutCallsOf(draft, fingerprint)[0];
}

/** Each cut call goes to one retry. Throws `CutCallTaken` if another came first. */
export async function takeCutCall(draft: Draft, fingerprint: string, call: string): Promise<void> {
  await draft.load([keyOf('held', idOf(fingerprint))]);
  const cut = draft.get('held', idOf(fingerprint))?.record;
  if (!cut?.cutCalls?.includes(call)) throw new CutCallTaken();
  draft.keep('held', idOf(fingerprint), { ...cut, cutCalls: cut.cutCalls.filter((other) => other !== call) });
}

function cutCallsOf(draft: Draft, fingerprint: string): string[] {
  const { until = 0, cutCalls = [] } = draft.get('held', idOf(fingerprint))?.record ?? {};
  return afterClockJumps(until, draft.limits.maxWaitMs + draft.limits.waitGraceMs) > draft.now ? cutCalls : [];
}
