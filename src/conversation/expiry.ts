import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { OUTBOX, outboxOf } from './outbox.ts';

/**
 * Writes do not move the expiry job, which keeps them cheap. When it runs, it postpones itself if there
 * was a write.
 */
export function scheduleExpiry(draft: Draft): void {
  draft.schedule('expire', draft.state.writtenAt + ttlMsOf(draft));
}

export function expire(conversations: Conversations, id: string): Promise<void> {
  return conversations.change(id, [OUTBOX], async (draft) => {
    // What the visitor sent outlives the deadline until it is delivered or given up on.
    if (outboxOf(draft).queue.length > 0) return draft.schedule('expire', draft.now + ttlMsOf(draft));
    const idle = draft.now >= draft.state.writtenAt + ttlMsOf(draft);
    if (!idle || !(await conversations.erase(id, draft.expectedSeq))) scheduleExpiry(draft);
  });
}

function ttlMsOf({ settings: { ttl }, limits }: Draft): number {
  return ttl === undefined ? limits.conversationTtlMs : ttl * 1000;
}
