import { randomUUID } from 'node:crypto';
import type { Viewer } from '../cards/draw.ts';
import { Problem } from '../lib/problem.ts';
import { readYesOrNo } from '../locales/yes-or-no.ts';
import { answerInDraft } from './answers.ts';
import { abandonOpenCalls, withdrawCall } from './calls.ts';
import type { Conversations } from './conversations.ts';
import { withdrawMessage, writeMessage } from './messages.ts';
import { DELIVER, enqueue, OUTBOX, outboxOf, updateWaitingNotice } from './outbox.ts';
import { keyOf } from './records.ts';
import type { StoredCards } from './stored-cards.ts';
import type { Visit } from './tokens.ts';
import { finishTurn, keysOfTurn, loadTurn } from './turns.ts';

// What a visitor does in a conversation, apart from answering a card.

interface VisitorMessage {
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
  await conversations.change(visit, [keyOf('message', line), OUTBOX], async (draft) => {
    if (draft.get('message', line)) return;
    await writeMessage(draft, { id: line, role: 'user', text });
    const [call, another] = draft.state.approvals ?? [];
    const value = call === undefined ? undefined : readYesOrNo(text, viewer.locale);
    if (call === undefined || value === undefined) {
      await enqueue(draft, { type: 'message', id: randomUUID(), line, locale: viewer.locale });
    } else if (another === undefined) {
      await answerInDraft(draft, cards, { call, input: { action: 'submit', value }, visitor: { viewer, sender } });
    } else {
      // With two approvals open, a yes or no could mean either. It is not sent to the agent, which would cancel both.
      draft.publish('notice', line, { outcome: 'ambiguous' });
    }
  });
}

/** Only a turn that a visitor began can be stopped by one. If its message has not gone yet, it never does. */
export function stopTurn(conversations: Conversations, visit: Visit, turn: string): Promise<void> {
  return conversations.change(visit, [...keysOfTurn(turn), OUTBOX], async (draft) => {
    if (!draft.get('turn', turn)?.record.asked) throw new Problem(404, 'This conversation has no such turn.');
    await abandonOpenCalls(draft, turn);
    await finishTurn(draft, turn, { outcome: 'stopped' });
    await updateWaitingNotice(draft);
    const { queue, failures } = outboxOf(draft);
    // The delivery job drops it now, so that the next message does not wait out this one's retry delay.
    if (failures > 0 && queue[0]?.turn === turn) draft.schedule(DELIVER, draft.now);
  });
}

/** Withdraws what a failed turn showed, and sends its input again as a new turn. Repeating it changes nothing. */
export function retryTurn(conversations: Conversations, visit: Visit, turn: string): Promise<void> {
  return conversations.change(visit, keysOfTurn(turn), async (draft) => {
    const notice = draft.get('notice', turn)?.record;
    if (!notice) throw new Problem(404, 'This conversation has no such failed turn.');
    const { retry } = notice;
    if (!retry) return;
    const { lines = [], calls = [] } = await loadTurn(draft, turn);
    await draft.load(calls.map((call) => keyOf('call', call)));
    for (const line of lines) await withdrawMessage(draft, line);
    for (const call of calls) await withdrawCall(draft, call);
    draft.publish('notice', turn, {});
    await enqueue(draft, { ...retry, id: randomUUID(), again: true, firstId: retry.firstId ?? retry.id });
  });
}

/** Notes how a page draws its cards, so that an answer which comes by the API is read and worded in the same way. */
export async function noteBrowser(
  conversations: Conversations,
  visit: Visit,
  { locale, timeZone }: Pick<Viewer, 'locale' | 'timeZone'>,
): Promise<void> {
  const { settings, state } = visit;
  const browserLocale = locale === settings.locale ? undefined : locale;
  const browserTimeZone = settings.timeZone ? undefined : timeZone;
  const isNew = (now?: string, before?: string): boolean => now !== undefined && now !== before;
  if (!isNew(browserLocale, state.browserLocale) && !isNew(browserTimeZone, state.browserTimeZone)) return;
  await conversations.change(visit, [], (draft) => {
    Object.assign(draft.state, { browserLocale, browserTimeZone });
    draft.saveState();
  });
}
