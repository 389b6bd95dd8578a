import { isRecord } from '../../lib/json.ts';
import type { History } from './history.ts';
import type { VisitorInput } from './protocol.ts';

// Gathers the answers to a run's interrupts, which must all go in the one request that resumes it.

type InterruptReply = { status: 'resolved'; payload: unknown } | { status: 'cancelled' };

/** An interrupt stays in the history until a run finishes, or the visitor moves on from one that did not. */
export interface InterruptItem {
  role: 'interrupt';
  /** The id by which its card's answer comes back. The agent's own may repeat. */
  request: string;
  /** Older adapters give none. */
  interruptId: string | undefined;
  /** A `boolean` is drawn as an approval. A `field` is a form of one field, whose value alone is the answer. */
  kind: 'approval' | 'boolean' | 'form' | 'field' | 'text';
  expiresAt: number | undefined;
  /** The calls that had no result when it came. */
  paused: string[];
  reply?: InterruptReply;
  /** The message that answered or passed it by, and the length of the history at that time. */
  closedBy?: { id: string; position: number };
  /** The run that it resumed began to reply, so the agent no longer waits for it. */
  isTaken?: boolean;
}

export function interruptsIn(history: History): [number, InterruptItem][] {
  return history.entries<InterruptItem>().filter(([, { role }]) => role === 'interrupt');
}

/** Records a card's answer. Returns whether the card was an interrupt's. */
export function recordAnswer(history: History, { decision, output }: VisitorInput): boolean {
  const asked = decision?.approval ?? output?.request;
  const [position, item] = interruptsIn(history).find(([, { request }]) => request === asked) ?? [];
  if (position === undefined || !item) return false;
  const value = item.kind === 'field' && isRecord(output?.value) ? output.value.answer : output?.value;
  const answered: InterruptReply = { status: 'resolved', payload: value };
  const reply = decision ? decided(item, decision.approved) : output?.status === 'answered' ? answered : refusal(item);
  history.update(position, { reply });
  return true;
}

/** Records a message. Returns whether it answers a question. Otherwise it refuses whatever the agent still waits for. */
export function recordMessage(history: History, { id, text }: VisitorInput): boolean {
  let isAnswer = false;
  for (const [position, item] of interruptsIn(history)) {
    const { kind, reply, closedBy, isTaken } = item;
    if (closedBy?.id === id && reply?.status === 'resolved' && kind === 'text') {
      history.removeFrom(closedBy.position);
      isAnswer = true;
    } else if (isTaken || (closedBy && (closedBy.id === id || kind !== 'text' || reply?.status === 'cancelled'))) {
      // An agent may fail a run that refuses what it no longer waits for, so a refusal is tried only once.
      history.remove(position);
    } else {
      isAnswer = kind === 'text' && !reply;
      history.update(position, {
        reply: isAnswer ? { status: 'resolved', payload: text } : refusal(item),
        closedBy: { id, position: history.length },
      });
    }
  }
  return isAnswer;
}

/** The fields of a request that resume the paused run, if there is one. */
export function resumeFields(history: History, forwardedProps: unknown): object {
  const entries = interruptsIn(history).map(([, item]) => {
    const hasExpired = item.expiresAt !== undefined && item.expiresAt <= Date.now();
    const reply: InterruptReply = hasExpired ? { status: 'cancelled' } : (item.reply ?? refusal(item));
    return { interruptId: item.interruptId, ...reply };
  });
  const [first] = entries;
  if (!first) return {};
  if (first.interruptId !== undefined) return { resume: entries };
  const resume = first.status === 'resolved' ? first.payload : { cancelled: true };
  return { forwardedProps: { ...(isRecord(forwardedProps) && forwardedProps), command: { resume } } };
}

export function isGranted({ kind, reply }: InterruptItem): boolean {
  const payload = reply?.status === 'resolved' && reply.payload;
  return kind === 'boolean' ? payload === true : kind === 'approval' && isRecord(payload) && payload.approved === true;
}

function decided({ kind }: InterruptItem, approved: boolean): InterruptReply {
  return { status: 'resolved', payload: kind === 'boolean' ? approved : { approved } };
}

function refusal(item: InterruptItem): InterruptReply {
  return item.kind === 'approval' || item.kind === 'boolean' ? decided(item, false) : { status: 'cancelled' };
}
