import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { identifier, optional } from '../config/conversation-settings.ts';
import { afterClockJumps } from '../lib/clock.ts';
import { Problem } from '../lib/problem.ts';
import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf, type MessageRecord } from './records.ts';
import { countReply, keysOfTurn, updateTurn } from './turns.ts';

export const messageSchema = z
  .object({
    role: z.enum(['user', 'assistant'], 'must be "user" or "assistant"'),
    text: z.string('must be text'),
    turn: optional(identifier),
    id: optional(identifier),
    partial: optional(z.boolean('must be true or false')),
  })
  .refine(({ partial, id }) => !partial || id !== undefined, {
    path: ['id'],
    error: 'is needed with "partial", so that a later post can replace the text',
  });

/** Adds a line to the transcript, and returns its id. A repeated id replaces a partial text, and no other. */
export function postMessage(
  conversations: Conversations,
  conversation: string,
  { id = randomUUID(), role, text, turn, partial }: z.output<typeof messageSchema>,
): Promise<string> {
  return conversations.change(conversation, [keyOf('message', id), ...keysOfTurn(turn)], async (draft) => {
    const earlier = draft.get('message', id)?.record;
    if (earlier && !isOpen(earlier)) return id;
    if (earlier && earlier.role !== role)
      throw new Problem(409, `The partial message "${id}" has the role "${earlier.role}". Give this one another id.`);
    const silentAt = partial ? draft.now + draft.limits.turnTimeoutMs : undefined;
    await writeMessage(draft, { id, role, text, turn: turn ?? earlier?.turn, partial, silentAt });
    if (partial || earlier) draft.schedule(keyOf('message', id), silentAt ?? null);
    return id;
  });
}

/** The job of a partial message that has been silent too long. It is shown as it stands, and may still be ended. */
export function timeOutMessage(conversations: Conversations, conversation: string, id: string): Promise<void> {
  const key = keyOf('message', id);
  return conversations.change(conversation, [key], (draft) => {
    const stored = draft.get('message', id);
    const silentAt = afterClockJumps(stored?.record.silentAt ?? 0, draft.limits.turnTimeoutMs);
    if (silentAt > draft.now) return draft.schedule(key, silentAt);
    draft.schedule(key, null);
    if (stored?.record.partial) draft.publish('message', id, { ...stored.record, partial: false }, stored.text);
  });
}

function isOpen({ partial, silentAt }: MessageRecord): boolean {
  return partial === true || silentAt !== undefined;
}

/** A stored message changes only until it is ended, or to continue from where its stream was `cut`. */
export async function writeMessage(
  draft: Draft,
  { id, text, ...record }: MessageRecord & { id: string; text: string },
): Promise<void> {
  await draft.load([keyOf('message', id)]);
  const earlier = draft.get('message', id);
  const continues = earlier?.record.cut && text.length > earlier.text.length;
  if (earlier && !isOpen(earlier.record) && !continues) return;
  draft.countTowardLimits(record.attachments ? JSON.stringify(record.attachments) : text, earlier?.text);
  if (record.turn !== undefined) await updateTurn(draft, record.turn, record.role === 'assistant' ? { line: id } : {});
  if (record.role === 'assistant' && (text.trim() || record.attachments)) countReply(draft);
  draft.publish('message', id, record, text.toWellFormed());
}

/** Clears a message's place. */
export async function withdrawMessage(draft: Draft, id: string): Promise<void> {
  await draft.load([keyOf('message', id)]);
  const stored = draft.get('message', id);
  if (stored) draft.publish('message', id, { ...stored.record, attachments: undefined });
}
