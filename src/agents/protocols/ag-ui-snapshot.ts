import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type Message, messageSchema, messagesOf, unheardMessages } from './ag-ui-history.ts';
import type { History } from './history.ts';

const messagesSchema = z.array(messageSchema);

/** An agent's own list of the conversation's messages. It merges by id, so it must get these ids back. */
export interface Snapshot {
  messages: Message[];
  /** Our messages when it came, by their ids. */
  replaced: Map<string, Message>;
}

export function readSnapshot(history: History, sent: unknown): Snapshot | undefined {
  // An activity is for a screen alone, and is never sent back.
  const messages = messagesSchema.safeParse(sent).data?.filter(({ role }) => role !== 'activity');
  return messages && { messages, replaced: byId(messagesOf(history)) };
}

/** The snapshot, with what was streamed after it, and with any words of the visitor that the agent passed over. */
export function messagesAfter({ messages, replaced }: Snapshot, history: History): Message[] {
  const merged = [...messages];
  const indexes = new Map(messages.map(({ id }, index) => [id, index]));
  for (const [id, message] of byId(messagesOf(history))) {
    if (!isDeepStrictEqual(replaced.get(id), message)) merged[indexes.get(id) ?? merged.length] = message;
  }
  return [...merged, ...unheardMessages(history).filter(({ id, role }) => role === 'user' && !indexes.has(id))];
}

/**
 * Events for the parts of the reply that only the snapshot holds, such as the text of a node that calls no model.
 * A streamed part may have another id in the snapshot, so a text is known by its words and a call by its own id.
 */
export function unstreamedEvents({ messages }: Snapshot, history: History): object[] {
  const known = messagesOf(history);
  const ids = byId(known);
  const asked = known.findLastIndex(({ role }) => role === 'user');
  const start = messages.findLastIndex(({ role }) => role === 'user');
  // With no message of the visitor to go by, an old reply would pass for a new one.
  if (asked < 0 || messages[start]?.id !== known[asked]?.id) return [];
  const streamed = known.slice(asked + 1);
  const words = streamed.map(({ role, content }) => (role === 'assistant' && content) || '').join('');
  const calls = new Set(streamed.flatMap(({ toolCalls }) => toolCalls ?? []).map(({ id }) => id));
  const results = new Set(streamed.map(({ toolCallId }) => toolCallId));

  return messages.slice(start + 1).flatMap(({ id: messageId, role, content, toolCalls, toolCallId }): object[] => {
    if (role === 'tool')
      return results.has(toolCallId) ? [] : [{ type: 'TOOL_CALL_RESULT', messageId, toolCallId, content }];
    if (role !== 'assistant') return [];
    const isNew = typeof content === 'string' && !ids.get(messageId)?.content && !words.includes(content);
    return [
      ...(isNew ? [{ type: 'TEXT_MESSAGE_END', messageId, delta: content }] : []),
      ...(toolCalls ?? [])
        .filter(({ id }) => !calls.has(id))
        .map(({ id, function: { name, arguments: delta } }) => ({
          type: 'TOOL_CALL_CHUNK',
          toolCallId: id,
          toolCallName: name,
          delta,
        })),
    ];
  });
}

function byId(messages: Message[]): Map<string, Message> {
  return new Map(messages.map((message) => [message.id, message]));
}
