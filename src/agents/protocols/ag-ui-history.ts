import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { CUT_OFF, type History } from './history.ts';

const toolCall = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string().catch('{}') }),
});
export const messageSchema = z.looseObject({
  id: z.string(),
  role: z.string(),
  content: z.unknown().optional(),
  toolCalls: z.array(toolCall).nullish(),
  toolCallId: z.string().nullish(),
});
export type Message = z.output<typeof messageSchema>;

/**
 * In the history, an item is a message's text, one of its calls with that call's result, or a whole message. The
 * state and the interrupts are items too, and have no `id`.
 */
export interface Item {
  id: string;
  role: string;
  content?: string;
  call?: { id: string; name: string };
  args?: string;
  result?: { id: string; content: unknown };
  /** The call was paused in an earlier run, where the history has it already. */
  isResumed?: boolean;
  /** From a snapshot, or the output of a frontend tool. */
  message?: Message;
  /** Nothing shows yet that the agent has this message. */
  isUnheard?: boolean;
}

function itemsOf(history: History): [number, Item][] {
  return history.entries<Item>().filter(([, { id }]) => id !== undefined);
}

/** The messages in the order that they came. */
export function messagesOf(history: History): Message[] {
  const messages: Message[] = [];
  let last: Message | undefined;
  for (const [, { id, role, content, call, args, result, isResumed, message }] of itemsOf(history)) {
    if (message) {
      messages.push(message);
      last = undefined;
    } else if (content || (call && !isResumed)) {
      if (last?.id !== id || last.role !== role) {
        last = { id, role };
        messages.push(last);
      }
      if (content) last.content = `${last.content ?? ''}${content}`;
      if (call) {
        last.toolCalls ??= [];
        last.toolCalls.push({
          id: call.id,
          type: 'function',
          function: { name: call.name, arguments: wholeJson(args) },
        });
      }
    }
    if (call && result) messages.push({ ...result, role: 'tool', toolCallId: call.id });
  }
  return messages;
}

interface Exchange {
  message: Message;
  calls: { call: z.output<typeof toolCall>; result?: Message }[];
}

/** Pairs each result with its call. Ids may repeat, so that is a call of the newest message with that id. */
function exchangesOf(messages: Message[]): Exchange[] {
  const exchanges: Exchange[] = [];
  const holders = new Map<string | null | undefined, Exchange>();
  for (const message of messages) {
    const { toolCallId, toolCalls } = message;
    const open = holders.get(toolCallId)?.calls.find(({ call, result }) => call.id === toolCallId && !result);
    if (open) {
      open.result = message;
      continue;
    }
    const exchange = { message, calls: (toolCalls ?? []).map((call) => ({ call })) };
    exchanges.push(exchange);
    for (const { call } of exchange.calls) holders.set(call.id, exchange);
  }
  return exchanges;
}

/** The calls that have no result, by their ids. */
export function openCalls(history: History): Map<string, { name: string; arguments: string }> {
  const calls = exchangesOf(messagesOf(history)).flatMap(({ calls }) => calls);
  return new Map(calls.filter(({ result }) => !result).map(({ call }) => [call.id, call.function]));
}

/** Each call's result follows the message that holds it, as models require. Only a `paused` call goes without one. */
export function messagesToSend(history: History, paused: string[]): Message[] {
  return exchangesOf(messagesOf(history)).flatMap(({ message, calls }) => [
    message,
    ...calls.flatMap(({ call, result }, index) => {
      if (result || paused.includes(call.id)) return result ?? [];
      const id = `cut-off-${message.id}-${index}`;
      return { id, content: CUT_OFF, error: CUT_OFF, role: 'tool', toolCallId: call.id };
    }),
  ]);
}

export function addUnheard(history: History, message: Message): void {
  history.add({ id: message.id, role: message.role, message, isUnheard: true });
}

export function unheardMessages(history: History): Message[] {
  return itemsOf(history).flatMap(([, { message, isUnheard }]) => (isUnheard && message) || []);
}

export function markHeard(history: History): void {
  for (const [position, { isUnheard }] of itemsOf(history))
    if (isUnheard) history.update(position, { isUnheard: undefined });
}

/** Makes these the history's messages. Only those that differ are stored again. */
export function replaceMessages(history: History, messages: Message[]): void {
  const items = itemsOf(history);
  for (const [index, message] of messages.entries()) {
    const [position, earlier] = items[index] ?? [];
    const item = { id: message.id, role: message.role, message };
    if (position === undefined) history.add(item);
    else if (!isDeepStrictEqual(earlier, item)) history.replace(position, item);
  }
  for (const [position] of items.slice(messages.length)) history.remove(position);
}

function wholeJson(args = ''): string {
  try {
    JSON.parse(args);
    return args;
  } catch {
    return '{}';
  }
}
