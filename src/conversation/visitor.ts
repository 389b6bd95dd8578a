import { randomUUID } from 'node:crypto';
import type { Viewer } from '../cards/draw.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { answerInDraft } from './answers.ts';
import { decisionIn } from './approvals.ts';
import { writeLine } from './messages.ts';
import { enqueue, OUTBOX } from './outbox.ts';
import { keyOf } from './records.ts';
import { agentOf } from './settings.ts';
import type { Visit } from './tokens.ts';
import { cutTurn } from './turn-end.ts';
import { keysOfTurn } from './turns.ts';

// What a visitor can do in a conversation whose agent has an endpoint.

export interface Said {
  /** Chosen by the widget, so that sending again is safe. */
  id: string;
  text: string;
  viewer: Viewer;
  sender: string | undefined;
}

/** Counts a request that would put the agent to work. */
export async function admitTurn(services: Services, { state }: Visit, client: string | undefined): Promise<void> {
  if (agentOf(services, state)?.endpoint) await services.quotas.turns.spend(state.settings.agent ?? '', client);
}

export async function sendMessage(services: Services, visit: Visit, { id, text, viewer, sender }: Said): Promise<void> {
  if (!agentOf(services, visit.state)?.endpoint) throw new Problem(409, 'This conversation has no agent to send to.');
  // The prefix keeps a browser from naming one of the pipeline's lines.
  const line = `visitor:${id}`;
  await services.conversations.change(visit.id, [keyOf('message', line), OUTBOX], async (draft) => {
    if (draft.get('message', line)) return;
    await writeLine(draft, services.limits, { id: line, role: 'user', text });
    const [call] = draft.state.approvals ?? [];
    const value = call === undefined ? undefined : decisionIn(text, viewer.locale);
    if (call === undefined || value === undefined) {
      await enqueue(services, draft, { type: 'message', id: randomUUID(), line, locale: viewer.locale });
    } else {
      await answerInDraft(services, draft, { call, reply: { action: 'submit', value }, visitor: { viewer, sender } });
    }
  });
  services.jobs.wake();
}

/** Only a turn that a visitor began can be stopped by one. */
export function stopTurn({ conversations }: Services, visit: Visit, turn: string): Promise<void> {
  return conversations.change(visit.id, keysOfTurn(turn), async (draft) => {
    if (!draft.get('turn', turn)?.record.asked) throw new Problem(404, 'This conversation has no such turn.');
    await cutTurn(draft, turn, { outcome: 'stopped' });
  });
}

/** Sends a failed turn's input again, as a new turn. Repeating it changes nothing. */
export async function retryTurn(services: Services, visit: Visit, turn: string): Promise<void> {
  await services.conversations.change(visit.id, keysOfTurn(turn), async (draft) => {
    const notice = draft.get('notice', turn)?.record;
    if (!notice) throw new Problem(404, 'This conversation has no such failed turn.');
    if (!notice.retry) return;
    draft.publish('notice', turn, {});
    await enqueue(services, draft, { ...notice.retry, id: randomUUID(), again: true });
  });
  services.jobs.wake();
}
