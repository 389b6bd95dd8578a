import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { OUTBOX, outboxOf } from './outbox.ts';

/** To keep writes cheap, they do not postpone the expiry job. It postpones itself if it finds that there were any. */
export function scheduleExpiry(draft: Draft): void {
  draft.schedule('expire', draft.state.writtenAt + draft.limits.conversationTtlMs);
}

export function expire(conversations: Conversations, id: string): Promise<void> {
  return conversations.change(id, [OUTBOX], async (draft) => {
    // What the visitor sent outlives the deadline until it is delivered or given up on.
    if (outboxOf(draft).queue.length > 0) return draft.schedule('expire', draft.now + draft.limits.conversationTtlMs);
    const idle = draft.now >= draft.state.writtenAt + draft.limits.conversationTtlMs;
    if (!idle || !(await conversations.erase(id, draft.expectedSeq))) scheduleExpiry(draft);
  });
}
