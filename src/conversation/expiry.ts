import type { Limits } from '../config/limits.ts';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { OUTBOX, outboxOf } from './outbox.ts';

/** Writes do not move this job. It moves itself when it finds that the conversation has been in use. */
export function scheduleExpiry(draft: Draft, limits: Limits): void {
  draft.schedule('expire', draft.state.writtenAt + limits.conversationTtlMs);
}

export function expire({ conversations, store, limits }: Services, id: string): Promise<void> {
  return conversations.change(id, [OUTBOX], async (draft) => {
    // What the visitor sent outlives the deadline until it is delivered or given up on.
    if (outboxOf(draft).queue.length > 0) return draft.schedule('expire', draft.now + limits.conversationTtlMs);
    const idle = draft.now >= draft.state.writtenAt + limits.conversationTtlMs;
    if (!idle || !(await store.erase(id, draft.expectedSeq))) scheduleExpiry(draft, limits);
  });
}
