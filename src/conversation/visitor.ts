import { randomUUID } from 'node:crypto';
import type { Viewer } from '../cards/draw.ts';
import { Problem } from '../lib/problem.ts';
import { answerInDraft } from './answers.ts';
import { decisionIn } from './approvals.ts';
import { abandonOpenCalls } from './calls.ts';
import type { Conversations } from './conversations.ts';
import { writeMessage } from './messages.ts';
import { enqueue, OUTBOX } from './outbox.ts';
import { keyOf } from './records.ts';
import type { StoredCards } from './stored-cards.ts';
import type { Visit } from './tokens.ts';
import { finishTurn, keysOfTurn } from './turns.ts';

// What a visitor can do in a conversation whose agent has an endpoint.

export interface VisitorMessage {
  /** Chosen by the widget, so that sending again is safe. */
  id: string;
  text: string;
  viewer: Viewer;
  sender: string | undefined;
}

export async function sendMessage(
  conversations: Conversations,
  cards: StoredCards,
  visit: Visit,
  { id, text, viewer, sender }: VisitorMessage,
): Promise<void> {
  if (!visit.agent?.endpoint) throw new Problem(409, 'This conversation has no agent to send to.');
  // The prefix keeps a browser from naming one of the pipeline's lines.
  const line = `visitor:${id}`;
  await conversations.change(visit.id, [keyOf('message', line), OUTBOX], async (draft) => {
    if (draft.get('message', line)) return;
    await writeMessage(draft, { id: line, role: 'user', text });
    const [call] = draft.state.approvals ?? [];
    const value = call === undefined ? undefined : decisionIn(text, viewer.locale);
    if (call === undefined || value === undefined) {
      await enqueue(draft, { type: 'message', id: randomUUID(), line, locale: viewer.locale });
    } else {
      await answerInDraft(draft, cards, { call, input: { action: 'submit', value }, visitor: { viewer, sender } });
    }
  });
}

/** Only a turn that a visitor began can be stopped by one. */
export function stopTurn(conversations: Conversations, visit: Visit, turn: string): Promise<void> {
  return conversations.change(visit.id, keysOfTurn(turn), async (draft) => {
    if (!draft.get('turn', turn)?.record.asked) throw new Problem(404, 'This conversation has no such turn.');
    await abandonOpenCalls(draft, turn);
    await finishTurn(draft, turn, { outcome: 'stopped' });
  });
}

/** Sends a failed turn's input again, as a new turn. Repeating it changes nothing. */
export async function retryTurn(conversations: Conversations, visit: Visit, turn: string): Promise<void> {
  await conversations.change(visit.id, keysOfTurn(turn), async (draft) => {
    const notice = draft.get('notice', turn)?.record;
    if (!notice) throw new Problem(404, 'This conversation has no such failed turn.');
    if (!notice.retry) return;
    draft.publish('notice', turn, {});
    await enqueue(draft, { ...notice.retry, id: randomUUID(), again: true });
  });
}
