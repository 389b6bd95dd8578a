import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Limits } from '../../config/limits.ts';
import { isRecord } from '../../lib/json.ts';
import { outcomeOfOutput } from '../../tool-formats/mcp.ts';
import { PENDING } from '../../tool-formats/tool-output.ts';
import { type Item, markHeard, openCalls, replaceMessages } from './ag-ui-history.ts';
import { askAbout, type Interrupt, interruptOfCustomEvent, interruptsOfOutcome } from './ag-ui-interrupts.ts';
import { interruptsIn } from './ag-ui-resume.ts';
import { messagesAfter, readSnapshot, type Snapshot, unstreamedEvents } from './ag-ui-snapshot.ts';
import { RunState } from './ag-ui-state.ts';
import type { History } from './history.ts';
import type { AgentEvent } from './protocol.ts';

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

/** Reads one run's events. */
export class AgUiReader {
  readonly #history: History;
  /** Positions of the parts that are open. `null` is a text that is not the assistant's. */
  readonly #texts = new Map<string | undefined, number | null>();
  readonly #calls = new Map<string | undefined, number>();
  readonly #answered = new Set<string | undefined>();
  /** Only the first of a run of chunks needs an id. */
  #lastText: string | undefined;
  #lastCall: string | undefined;
  readonly #state: RunState;
  /** The calls that an interrupt paused, which this run starts again. */
  readonly #paused: ReturnType<typeof openCalls>;
  readonly #interrupts: Interrupt[] = [];
  #snapshot: Snapshot | undefined;
  #hasReplied = false;

  constructor(history: History, limits: Limits) {
    this.#history = history;
    this.#state = new RunState(history, limits);
    const paused = new Set(interruptsIn(history).flatMap(([, item]) => item.paused));
    this.#paused = new Map(paused.size > 0 ? [...openCalls(history)].filter(([id]) => paused.has(id)) : []);
  }

  read(sent: unknown): AgentEvent[] {
    const { data: event } = eventSchema.safeParse(sent);
    if (!event) return [];
    const { type } = event;
    if (/^(TEXT_MESSAGE|TOOL_CALL)_/.test(type)) this.#noteReply();
    if (/^TEXT_MESSAGE_(START|CONTENT|CHUNK|END)$/.test(type)) return this.#text(event);
    if (/^TOOL_CALL_(START|ARGS|CHUNK)$/.test(type)) return this.#call(event);
    switch (type) {
      case 'TOOL_CALL_RESULT':
        return this.#result(event);
      case 'STATE_SNAPSHOT':
        this.#state.replace(event.snapshot);
        return [];
      case 'STATE_DELTA':
        return this.#state.patch(isRecord(sent) && sent.delta) ? [] : ignored('STATE_DELTA that does not apply');
      case 'MESSAGES_SNAPSHOT':
        this.#snapshot = readSnapshot(this.#history, event.messages);
        return this.#snapshot ? [] : ignored('MESSAGES_SNAPSHOT that is malformed');
      case 'CUSTOM':
        if (event.name !== 'on_interrupt') return ignored(type);
        this.#interrupts.push(interruptOfCustomEvent(event));
        return [];
      case 'RUN_FINISHED':
        return [...this.#finish(event), { type: 'end', failed: false }];
      case 'RUN_ERROR':
        return [{ type: 'end', failed: true }];
      default:
        return type === 'RUN_STARTED' || type === 'TOOL_CALL_END' ? [] : ignored(type);
    }
  }

  #noteReply(): void {
    if (this.#hasReplied) return;
    this.#hasReplied = true;
    for (const [position] of interruptsIn(this.#history)) this.#history.update(position, { isTaken: true });
  }

  /** A snapshot is adopted only here, because until now the open parts are known by their positions. */
  #finish({ outcome }: Event): AgentEvent[] {
    const history = this.#history;
    const snapshot = this.#snapshot;
    const messages = snapshot && messagesAfter(snapshot, history);
    const unstreamed = (snapshot ? unstreamedEvents(snapshot, history) : []).flatMap((event) => this.read(event));
    const frontendCalls = [...this.#calls.values()].map((position) => this.#question(position));
    if (messages) replaceMessages(history, messages);
    else markHeard(history);
    this.#state.save();
    for (const [position] of interruptsIn(history)) history.remove(position);

    // An adapter that sends both forms sends each interrupt in both.
    const ofOutcome = interruptsOfOutcome(outcome);
    const interrupts = ofOutcome.length > 0 ? ofOutcome : this.#interrupts;
    if (interrupts.length > 0) return [...unstreamed, ...askAbout(history, interrupts)];
    return isRecord(outcome) && outcome.type === 'cancelled' ? unstreamed : [...unstreamed, ...frontendCalls];
  }

  #question(position: number): AgentEvent {
    const { call, args } = this.#history.at<Item>(position);
    const request = call?.id ?? '';
    return { type: 'question', id: String(position), call: request, tool: call?.name, request, input: args || '{}' };
  }

  /** Adds a paused call to this reply, if this is one. Its arguments are known, and may be streamed again. */
  #resume(id: string | undefined): number | undefined {
    const paused = this.#paused.get(id ?? '');
    if (!id || !paused) return undefined;
    this.#paused.delete(id);
    const call = { id, name: paused.name };
    return this.#history.add({ id, role: 'assistant', call, args: paused.arguments, isResumed: true });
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
    const open = known === undefined ? undefined : this.#history.at<Item>(known);
    if (known !== undefined && !open?.isResumed) this.#history.update(known, { args: open?.args + delta });
    if (known !== undefined || !id || !name) return [];
    const item = { id: parentMessageId ?? randomUUID(), role: 'assistant', call: { id, name }, args: delta };
    const position = this.#resume(id) ?? this.#history.add(item);
    this.#calls.set(id, position);
    this.#answered.delete(id);
    return [{ type: 'call', id: String(position), call: id, tool: name, ...PENDING }];
  }

  #result({ toolCallId, messageId = randomUUID(), content = '' }: Event): AgentEvent[] {
    if (this.#answered.has(toolCallId)) return [];
    if (toolCallId) this.#answered.add(toolCallId);
    // A result may answer a call of an earlier run that was not paused. It is drawn, and leaves the history alone.
    const position =
      this.#calls.get(toolCallId) ??
      this.#resume(toolCallId) ??
      this.#history.add({ id: messageId, role: 'assistant' });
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

function ignored(name: string): AgentEvent[] {
  return [{ type: 'ignored', name }];
}

function isPart(part: unknown): boolean {
  if (!isRecord(part)) return false;
  if (part.type === 'text') return typeof part.text === 'string';
  return ['image', 'audio', 'video', 'document'].some((type) => type === part.type) && isRecord(part.source);
}
