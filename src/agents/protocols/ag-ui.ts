import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isRecord } from '../../lib/json.ts';
import { outcomeOfOutput } from '../../tool-formats/mcp.ts';
import { PENDING } from '../../tool-formats/tool-output.ts';
import { CUT_OFF, type History } from './history.ts';
import type { AgentEvent, Protocol, RequestOptions, VisitorInput } from './protocol.ts';

/** In the history, an item is a message's text, or one of its calls with that call's result. */
interface Item {
  id: string;
  role: 'user' | 'assistant';
  content?: string;
  call?: { id: string; name: string };
  args?: string;
  result?: { id: string; content: unknown };
}

interface Message extends Pick<Item, 'id' | 'role' | 'content'> {
  toolCalls?: object[];
}

const text = z.string().optional().catch(undefined);
const eventSchema = z.looseObject({
  type: z.string(),
  messageId: text,
  parentMessageId: text,
  role: text,
  delta: text,
  toolCallId: text,
  toolCallName: text,
});
type Event = z.output<typeof eventSchema>;

/** AG-UI's events, and its `RunAgentInput`. */
export const agUi: Protocol = {
  buildRequest(
    history: History,
    { id, text, news }: VisitorInput,
    { conversation, turn, body, withHistory }: RequestOptions,
  ): object {
    const newsId = `${id}-presses`;
    history.removeLastExchange(id);
    history.removeLastExchange(newsId);
    const added = [...(news ? [{ id: newsId, role: 'user', content: news }] : []), { id, role: 'user', content: text }];
    for (const message of added) history.add(message);
    const messages = withHistory ? messagesOf(history) : added;
    return {
      state: {},
      tools: [],
      context: [],
      forwardedProps: {},
      ...body,
      threadId: conversation,
      runId: turn,
      messages,
    };
  },

  reader(history: History): (event: unknown) => AgentEvent[] {
    const reader = new Reader(history);
    return (sent) => {
      const { data: event } = eventSchema.safeParse(sent);
      return event ? reader.read(event) : [];
    };
  },
};

/** Each result follows the message that holds its call, as models require. */
function messagesOf(history: History): object[] {
  const groups: { message: Message; results: object[] }[] = [];
  for (const [position, { id, role, content, call, args, result }] of history.entries<Item>()) {
    if (!call && !content) continue;
    const last = groups.at(-1);
    const group =
      last?.message.id === id && last.message.role === role ? last : { message: { id, role } as Message, results: [] };
    if (group !== last) groups.push(group);
    const { message, results } = group;
    if (content) message.content = (message.content ?? '') + content;
    if (!call) continue;
    message.toolCalls ??= [];
    message.toolCalls.push({
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: wholeJson(args) },
    });
    const outcome = result ?? { id: `cut-off-${position}`, content: CUT_OFF, error: CUT_OFF };
    results.push({ ...outcome, role: 'tool', toolCallId: call.id });
  }
  return groups.flatMap(({ message, results }) => [message, ...results]);
}

function wholeJson(args = ''): string {
  try {
    JSON.parse(args);
    return args;
  } catch {
    return '{}';
  }
}

function isPart(part: unknown): boolean {
  if (!isRecord(part)) return false;
  if (part.type === 'text') return typeof part.text === 'string';
  return ['image', 'audio', 'video', 'document'].some((type) => type === part.type) && isRecord(part.source);
}

class Reader {
  readonly #history: History;
  /** Positions of the parts that are open. `null` is a text that is not the assistant's. */
  readonly #texts = new Map<string | undefined, number | null>();
  readonly #calls = new Map<string | undefined, number>();
  readonly #answered = new Set<string | undefined>();
  /** Only the first of a run of chunks needs an id. */
  #lastText: string | undefined;
  #lastCall: string | undefined;

  constructor(history: History) {
    this.#history = history;
  }

  read(event: Event): AgentEvent[] {
    const { type } = event;
    if (/^TEXT_MESSAGE_(START|CONTENT|CHUNK|END)$/.test(type)) return this.#text(event);
    if (/^TOOL_CALL_(START|ARGS|CHUNK)$/.test(type)) return this.#call(event);
    if (type === 'TOOL_CALL_RESULT') return this.#result(event);
    return type === 'RUN_FINISHED' || type === 'RUN_ERROR' ? [{ type: 'end', failed: type === 'RUN_ERROR' }] : [];
  }

  #text({ type, messageId: id = this.#lastText ?? randomUUID(), role = 'assistant', delta = '' }: Event): AgentEvent[] {
    this.#lastText = id;
    if (!this.#texts.has(id))
      this.#texts.set(id, role === 'assistant' ? this.#history.add({ id, role, content: '' }) : null);
    const position = this.#texts.get(id);
    const done = type === 'TEXT_MESSAGE_END';
    if (done) this.#texts.delete(id);
    if (position == null) return [];
    const content = this.#history.at<Item>(position).content + delta;
    this.#history.update(position, { content });
    return content ? [{ type: 'text', id: String(position), text: content, done }] : [];
  }

  #call({ toolCallId: id = this.#lastCall, toolCallName: name, parentMessageId, delta = '' }: Event): AgentEvent[] {
    this.#lastCall = id;
    const known = this.#calls.get(id);
    if (known !== undefined) this.#history.update(known, { args: this.#history.at<Item>(known).args + delta });
    if (known !== undefined || !id || !name) return [];
    const item = { id: parentMessageId ?? randomUUID(), role: 'assistant', call: { id, name }, args: delta };
    const position = this.#history.add(item);
    this.#calls.set(id, position);
    this.#answered.delete(id);
    return [{ type: 'call', id: String(position), call: id, tool: name, ...PENDING }];
  }

  #result({ toolCallId, messageId = randomUUID(), content = '' }: Event): AgentEvent[] {
    if (this.#answered.has(toolCallId)) return [];
    if (toolCallId) this.#answered.add(toolCallId);
    // A result may answer a call of an earlier run. It is drawn, and leaves the history alone.
    const position = this.#calls.get(toolCallId) ?? this.#history.add({ id: messageId, role: 'assistant' });
    const isSendable =
      typeof content === 'string' || (Array.isArray(content) && content.length > 0 && content.every(isPart));
    this.#history.update(position, {
      result: { id: messageId, content: isSendable ? content : JSON.stringify(content) },
    });
    this.#calls.delete(toolCallId);
    const { call, args: input } = this.#history.at<Item>(position);
    return [
      { type: 'call', id: String(position), call: toolCallId, tool: call?.name, input, ...outcomeOfOutput(content) },
    ];
  }
}
