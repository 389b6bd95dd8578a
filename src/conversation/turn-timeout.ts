import { afterClockJumps } from '../lib/clock.ts';
import type { Conversations } from './conversations.ts';
import { OUTBOX, outboxOf, updateWaitingNotice } from './outbox.ts';
import { keyOf } from './records.ts';
import { finishTurn, keysOfTurn, loadTurn } from './turns.ts';

/** The job of a turn that has been silent too long. */
export function timeOutTurn(conversations: Conversations, conversation: string, id: string): Promise<void> {
  return conversations.change(conversation, [...keysOfTurn(id), OUTBOX], async (draft) => {
    const turn = await loadTurn(draft, id);
    const silentAt = afterClockJumps(turn.silentAt, draft.limits.turnTimeoutMs);
    if (turn.finished || silentAt > draft.now)
      return draft.schedule(keyOf('turn', id), turn.finished ? null : silentAt);
    const outbox = outboxOf(draft);
    if (outbox.queue.some((input) => input.turn === id)) {
      // The agent has not been asked yet, so nothing was interrupted. Delivery starts the timer again.
      draft.schedule(keyOf('turn', id), null);
      draft.keep('outbox', '', { ...outbox, overdue: true });
      return updateWaitingNotice(draft);
    }
    // An open call shows the interruption on its own card.
    await finishTurn(draft, id, turn.open.length > 0 ? undefined : { outcome: 'interrupted' });
  });
}
