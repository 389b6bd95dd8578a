import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { identifier, optional } from '../config/conversation-settings.ts';
import type { Limits } from '../config/limits.ts';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { keyOf, type MessageRecord } from './records.ts';
import { enterTurn, keysOfTurn } from './turns.ts';

export const messageSchema = z.object({
  role: z.enum(['user', 'assistant'], 'must be "user" or "assistant"'),
  text: z.string('must be text'),
  turn: optional(identifier),
  id: optional(identifier),
});

/** Adds a line to the transcript, and returns its id. A repeated id changes nothing. */
export function postMessage(
  { conversations, limits }: Services,
  conversation: string,
  { id = randomUUID(), role, text, turn }: z.output<typeof messageSchema>,
): Promise<string> {
  return conversations.change(conversation, [keyOf('message', id), ...keysOfTurn(turn)], async (draft) => {
    await writeLine(draft, limits, { id, role, text, turn });
    return id;
  });
}

/** A line changes only while it is `partial`, or to go on from where it was `cut`. */
export async function writeLine(
  draft: Draft,
  limits: Limits,
  { id, text, ...record }: MessageRecord & { id: string; text: string },
): Promise<void> {
  await draft.load([keyOf('message', id)]);
  const earlier = draft.get('message', id);
  const goesOn = earlier?.record.cut && text.length > earlier.text.length;
  if (earlier && !earlier.record.partial && !goesOn) return;
  draft.spend(limits, text, earlier?.text);
  if (record.turn !== undefined)
    await enterTurn(draft, limits, record.turn, record.role === 'assistant' ? { line: id } : {});
  draft.publish('message', id, record, text.toWellFormed());
}
