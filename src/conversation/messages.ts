import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { identifier, optional } from '../config/conversation-settings.ts';
import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf, type MessageRecord } from './records.ts';
import { countReply, keysOfTurn, updateTurn } from './turns.ts';

export const messageSchema = z.object({
  role: z.enum(['user', 'assistant'], 'must be "user" or "assistant"'),
  text: z.string('must be text'),
  turn: optional(identifier),
  id: optional(identifier),
});

/** Adds a line to the transcript, and returns its id. A repeated id changes nothing. */
export function postMessage(
  conversations: Conversations,
  conversation: string,
  { id = randomUUID(), role, text, turn }: z.output<typeof messageSchema>,
): Promise<string> {
  return conversations.change(conversation, [keyOf('message', id), ...keysOfTurn(turn)], async (draft) => {
    await writeMessage(draft, { id, role, text, turn });
    return id;
  });
}

/** A stored message changes only while it is `partial`, or to continue from where its stream was `cut`. */
export async function writeMessage(
  draft: Draft,
  { id, text, ...record }: MessageRecord & { id: string; text: string },
): Promise<void> {
  await draft.load([keyOf('message', id)]);
  const earlier = draft.get('message', id);
  const continues = earlier?.record.cut && text.length > earlier.text.length;
  if (earlier && !earlier.record.partial && !continues) return;
  draft.countTowardLimits(text, earlier?.text);
  if (record.turn !== undefined) await updateTurn(draft, record.turn, record.role === 'assistant' ? { line: id } : {});
  if (record.role === 'assistant' && text.trim()) countReply(draft);
  draft.publish('message', id, record, text.toWellFormed());
}

/** Clears a message's place. */
export async function withdrawMessage(draft: Draft, id: string): Promise<void> {
  await draft.load([keyOf('message', id)]);
  const stored = draft.get('message', id);
  if (stored) draft.publish('message', id, stored.record);
}
