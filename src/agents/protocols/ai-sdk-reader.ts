import { randomUUID } from 'node:crypto';
import { type Chunk, chunkSchema, fieldsOf, newCall, outcomeOfChunk, present } from './ai-sdk-chunks.ts';
import { type Item, isOpen, lastMessage, toolOf } from './ai-sdk-history.ts';
import { mergeMetadata, wholePartOf } from './ai-sdk-parts.ts';
import { DONE } from './event-stream.ts';
import type { History } from './history.ts';
import type { AgentEvent } from './protocol.ts';

/** These only give the stream its structure. */
const STRUCTURE = new Set(['start', 'start-step', 'finish-step', 'message-metadata']);

/** Reads one reply's UI message stream into the history, and says what each chunk means for the page. */
export function readerFor(history: History): (event: unknown) => AgentEvent[] {
  const reader = new AiSdkReader(history);
  return (event) => {
    if (event === DONE) return reader.finish();
    const { data: chunk } = chunkSchema.safeParse(event);
    return chunk ? reader.read(chunk) : [{ type: 'ignored', name: '(no type)' }];
  };
}

class AiSdkReader {
  readonly #history: History;
  /** Positions by the stream's ids, which may be used again once their part is done. */
  readonly #texts = new Map<string, number>();
  readonly #calls = new Map<string | undefined, number>();
  /** Positions of data parts, by their type and id. */
  readonly #data = new Map<string, number>();
  readonly #replyStart: number;
  #message: number | undefined;
  #step: number;

  constructor(history: History) {
    this.#history = history;
    this.#replyStart = history.length;
    this.#step = history.length;
    // After an approval or an output, the reply goes on with the message that asked for it.
    const last = lastMessage(history);
    if (last[0]?.[1].role !== 'assistant') return;
    this.#message = last[0][0];
    for (const [position, { type, id, toolCallId }] of last) {
      if (toolCallId) this.#calls.set(toolCallId, position);
      if (type?.startsWith('data-') && id !== undefined) this.#data.set(JSON.stringify([type, id]), position);
    }
  }

  read(chunk: Chunk): AgentEvent[] {
    const { type } = chunk;
    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) return this.#text(chunk);
    if (type === 'tool-approval-response') return this.#decision(chunk);
    if (type.startsWith('tool-') && chunk.toolCallId) return this.#tool(chunk);
    if (type === 'start' && chunk.messageId) this.#history.update(this.#begin(), { id: chunk.messageId });
    if (['start', 'message-metadata', 'finish'].includes(type)) this.#addMetadata(chunk.messageMetadata);
    if (type === 'start-step') this.#step = this.#add({ type: 'step-start' }) + 1;
    if (type === 'reset-step') return this.#retractStep();
    if (type === 'abort' || type === 'error') return [{ type: 'end', failed: true }];
    if (type === 'finish') return chunk.finishReason === 'error' ? [{ type: 'end', failed: true }] : this.finish();
    return STRUCTURE.has(type) ? [] : this.#wholePart(chunk);
  }

  /** Sources often come ahead of the text, and only now is it known which calls have no result. */
  finish(): AgentEvent[] {
    const parts = this.#history.entries<Item>(this.#replyStart);
    const sources = parts.flatMap(([, { type, url, title, filename }]) =>
      type?.startsWith('source-') ? { url, title: title || filename } : [],
    );
    const questions = parts
      .filter(([, part]) => part.state === 'input-available' && !part.providerExecuted)
      .map(([position, part]): AgentEvent => {
        const id = String(position);
        return { type: 'question', id, request: id, call: part.toolCallId, tool: toolOf(part), input: part.input };
      });
    const cited: AgentEvent[] = sources.length > 0 ? [{ type: 'sources', id: 'sources', sources }] : [];
    return [...cited, ...questions, { type: 'end', failed: false }];
  }

  #addMetadata(metadata: unknown): void {
    if (metadata == null) return;
    const position = this.#begin();
    this.#history.update(position, { metadata: mergeMetadata(this.#history.at<Item>(position).metadata, metadata) });
  }

  #wholePart(chunk: Chunk): AgentEvent[] {
    const { type, id, url, mediaType } = chunk;
    const ignored: AgentEvent[] = [{ type: 'ignored', name: type }];
    const part = wholePartOf(chunk);
    if (!part) return ignored;
    const key = type.startsWith('data-') && id !== undefined ? JSON.stringify([type, id]) : undefined;
    const earlier = key === undefined ? undefined : this.#data.get(key);
    // A step that was reset has taken its parts with it.
    if (earlier !== undefined && this.#history.at(earlier)) {
      this.#history.update(earlier, { data: chunk.data });
      return ignored;
    }
    const position = this.#add(part);
    if (key !== undefined) this.#data.set(key, position);
    if (type === 'file') return [{ type: 'file', id: String(position), url, mediaType }];
    return type.startsWith('source-') ? [] : ignored;
  }

  #begin(): number {
    this.#message ??= this.#history.add({ role: 'assistant', id: randomUUID() });
    return this.#message;
  }

  #add(part: object): number {
    this.#begin();
    return this.#history.add(part);
  }

  #text({ type, id, delta = '', providerMetadata, citations }: Chunk): AgentEvent[] {
    const [kind, stage] = type.split('-');
    const key = `${kind} ${id}`;
    const position =
      this.#texts.get(key) ?? this.#add({ type: kind, id: kind === 'reasoning' ? id : undefined, text: '' });
    const text = this.#history.at<Item>(position).text + delta;
    const state = stage === 'end' ? 'done' : 'streaming';
    // Providers want their signatures back with the reasoning that they signed.
    this.#history.update(position, { text, state, ...present({ providerMetadata, citations }) });
    if (stage === 'end') this.#texts.delete(key);
    else this.#texts.set(key, position);
    if (kind !== 'text') return [{ type: 'ignored', name: 'reasoning' }];
    return text ? [{ type: 'text', id: String(position), text, done: stage === 'end' }] : [];
  }

  /** The route itself decided. A refusal may be the last that is heard of the call. */
  #decision({ approvalId, approved, reason, providerExecuted, providerMetadata }: Chunk): AgentEvent[] {
    const asked = [...this.#calls].find(([, position]) => this.#history.at<Item>(position).approval?.id === approvalId);
    if (!asked || !approvalId) return [];
    const [toolCallId, position] = asked;
    const approval = { ...this.#history.at<Item>(position).approval, ...present({ reason }) };
    this.#history.update(position, {
      approval,
      ...present({ providerExecuted, callProviderMetadata: providerMetadata }),
    });
    return approved === false ? this.#tool({ type: 'tool-output-denied', toolCallId }) : [];
  }

  #tool(chunk: Chunk): AgentEvent[] {
    const known = this.#calls.get(chunk.toolCallId);
    const goesOn = known !== undefined && isOpen(this.#history.at(known));
    // LangChain sends a result twice. The first is drawn, and the SDK's client keeps the last.
    const isCopy = known !== undefined && !goesOn && !/^tool-input-(start|available)$/.test(chunk.type);
    const fields = fieldsOf(chunk, goesOn || isCopy ? this.#history.at<Item>(known).approval : undefined);
    if (!fields) return chunk.type === 'tool-input-delta' ? [] : [{ type: 'ignored', name: chunk.type }];
    if (isCopy && !(/^tool-output-(available|error)$/.test(chunk.type) && !chunk.preliminary && this.#hasResult(known)))
      return [];
    const position = goesOn || isCopy ? known : this.#add(newCall(chunk));
    this.#calls.set(chunk.toolCallId, position);
    this.#history.update(position, {
      output: undefined,
      errorText: undefined,
      preliminary: undefined,
      ...fields,
      ...present({ providerExecuted: chunk.providerExecuted, toolMetadata: chunk.toolMetadata, title: chunk.title }),
    });
    if (isCopy) return [];

    const part = this.#history.at<Item>(position);
    const { title, input, approval } = part;
    const names = { id: String(position), call: chunk.toolCallId, tool: toolOf(part) ?? '' };
    if (part.state === 'output-denied') return [{ type: 'retraction', id: names.id }];
    if (part.state !== 'approval-requested') return [{ type: 'call', ...names, input, ...outcomeOfChunk(chunk) }];
    if (!approval || approval.isAutomatic) return [];
    return [{ type: 'approval', ...names, approval: approval.id, title, reason: chunk.reason, input }];
  }

  #hasResult(position: number): boolean {
    return this.#history.at<Item>(position).state !== 'output-denied';
  }

  #retractStep(): AgentEvent[] {
    const parts = this.#history.entries<Item>(this.#step).filter(([, item]) => !item.role);
    this.#texts.clear();
    for (const [position, { toolCallId }] of parts) {
      this.#calls.delete(toolCallId);
      this.#history.remove(position);
    }
    this.#step = this.#history.length;
    return parts.map(([position]) => ({ type: 'retraction', id: String(position) }));
  }
}
