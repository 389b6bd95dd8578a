import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { outcomeOfOutput } from '../../tool-formats/mcp.ts';
import { failureOf, type Outcome, PENDING } from '../../tool-formats/tool-output.ts';
import { type Item, isOpen, lastMessage, toolOf } from './ai-sdk-history.ts';
import { DONE } from './event-stream.ts';
import type { History } from './history.ts';
import type { AgentEvent } from './protocol.ts';

const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);
const chunkSchema = z.looseObject({
  type: z.string(),
  id: text,
  delta: text,
  messageId: text,
  toolCallId: text,
  toolName: text,
  title: text,
  errorText: text,
  approvalId: text,
  reason: text,
  signature: text,
  approved: flag,
  isAutomatic: flag,
  preliminary: flag,
  providerMetadata: z.record(z.string(), z.record(z.string(), z.unknown())).optional().catch(undefined),
});
type Chunk = z.output<typeof chunkSchema>;

/** Reads one reply's UI message stream into the history, and says what each chunk means for the page. */
export function readerFor(history: History): (event: unknown) => AgentEvent[] {
  const reader = new Reader(history);
  return (event) => {
    if (event === DONE) return [{ type: 'end', failed: false }];
    const { data: chunk } = chunkSchema.safeParse(event);
    return chunk ? reader.read(chunk) : [];
  };
}

class Reader {
  readonly #history: History;
  /** Positions by the stream's ids, which may be used again once their part is done. */
  readonly #texts = new Map<string, number>();
  readonly #calls = new Map<string | undefined, number>();
  #message: number | undefined;
  #step: number;

  constructor(history: History) {
    this.#history = history;
    this.#step = history.length;
    // After an approval, the reply goes on with the message that asked for it.
    const last = lastMessage(history);
    if (last[0]?.[1].role !== 'assistant') return;
    this.#message = last[0][0];
    for (const [position, { toolCallId }] of last) if (toolCallId) this.#calls.set(toolCallId, position);
  }

  read(chunk: Chunk): AgentEvent[] {
    const { type } = chunk;
    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) return this.#text(chunk);
    if (type === 'tool-approval-response') return this.#decision(chunk);
    if (type.startsWith('tool-') && chunk.toolCallId) return this.#tool(chunk);
    if (type === 'start' && chunk.messageId) this.#history.update(this.#begin(), { id: chunk.messageId });
    if (type === 'start-step') this.#step = this.#add({ type: 'step-start' }) + 1;
    if (type === 'reset-step') return this.#retractStep();
    if (type === 'abort' || type === 'error') return [{ type: 'end', failed: true }];
    return type === 'finish' ? [{ type: 'end', failed: chunk.finishReason === 'error' }] : [];
  }

  #begin(): number {
    this.#message ??= this.#history.add({ role: 'assistant', id: randomUUID() });
    return this.#message;
  }

  #add(part: object): number {
    this.#begin();
    return this.#history.add(part);
  }

  #text({ type, id, delta = '', providerMetadata }: Chunk): AgentEvent[] {
    const [kind, stage] = type.split('-');
    const key = `${kind} ${id}`;
    const position = this.#texts.get(key) ?? this.#add({ type: kind, text: '' });
    const text = this.#history.at<Item>(position).text + delta;
    // Providers want their signatures back with the reasoning that they signed.
    this.#history.update(position, providerMetadata ? { text, providerMetadata } : { text });
    if (stage === 'end') this.#texts.delete(key);
    else this.#texts.set(key, position);
    return kind === 'text' && text ? [{ type: 'text', id: String(position), text, done: stage === 'end' }] : [];
  }

  /** The route itself decided. A refusal may be the last that is heard of the call. */
  #decision({ approvalId, approved }: Chunk): AgentEvent[] {
    const asked = [...this.#calls].find(([, position]) => this.#history.at<Item>(position).approval?.id === approvalId);
    if (!asked || !approvalId || approved !== false) return [];
    return this.#tool({ type: 'tool-output-denied', toolCallId: asked[0] });
  }

  #tool(chunk: Chunk): AgentEvent[] {
    const known = this.#calls.get(chunk.toolCallId);
    const goesOn = known !== undefined && isOpen(this.#history.at(known));
    const fields = fieldsOf(chunk, goesOn ? this.#history.at<Item>(known).approval : undefined);
    if (!fields) return [];
    if (known !== undefined && !goesOn && !/^tool-input-(start|available)$/.test(chunk.type)) return [];
    const position = goesOn ? known : this.#add(newCall(chunk));
    this.#calls.set(chunk.toolCallId, position);
    this.#history.update(position, {
      output: undefined,
      preliminary: undefined,
      ...fields,
      ...(chunk.providerExecuted === true && { providerExecuted: true }),
    });

    const part = this.#history.at<Item>(position);
    const { title, input, approval } = part;
    const names = { id: String(position), call: chunk.toolCallId, tool: toolOf(part) ?? '' };
    if (part.state === 'output-denied') return [{ type: 'retraction', id: names.id }];
    if (part.state !== 'approval-requested') return [{ type: 'call', ...names, input, ...outcomeOf(chunk) }];
    if (!approval || approval.isAutomatic) return [];
    return [{ type: 'approval', ...names, approval: approval.id, title, reason: chunk.reason, input }];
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

function newCall({ toolCallId, toolName = '', dynamic, title }: Chunk): object {
  return {
    ...(dynamic ? { type: 'dynamic-tool', toolName } : { type: `tool-${toolName}` }),
    toolCallId,
    title,
    input: {},
  };
}

/** What a chunk changes in its call's part. */
function fieldsOf(chunk: Chunk, asked: Item['approval']): object | undefined {
  const { input = {}, output = null, errorText = '', providerMetadata } = chunk;
  const ofResult = { approval: asked && { ...asked, approved: true }, resultProviderMetadata: providerMetadata };
  switch (chunk.type) {
    case 'tool-input-start':
      return { state: 'input-streaming', approval: undefined };
    case 'tool-input-available':
      return { state: 'input-available', input, callProviderMetadata: providerMetadata, approval: undefined };
    case 'tool-input-error':
      return { state: 'output-error', input, errorText, ...ofResult };
    case 'tool-approval-request': {
      const {
        approvalId: id = randomUUID(),
        signature,
        isAutomatic,
        inputSchemaInput,
        approvalDescriptor: descriptor,
      } = chunk;
      const approval = { id, signature, isAutomatic, inputSchemaInput, descriptor, requestReason: chunk.reason };
      // Output follows an automatic request only if it was granted.
      return { state: 'approval-requested', approval: isAutomatic ? { ...approval, approved: true } : approval };
    }
    case 'tool-output-available':
      return { state: 'output-available', output, preliminary: chunk.preliminary || undefined, ...ofResult };
    case 'tool-output-error':
      return { state: 'output-error', errorText, ...ofResult };
    case 'tool-output-denied':
      return { state: 'output-denied', approval: { id: randomUUID(), ...asked, approved: false } };
    default:
      return undefined;
  }
}

function outcomeOf({ type, output, errorText, preliminary }: Chunk): Outcome {
  if (type.endsWith('-error')) return failureOf(errorText);
  if (type !== 'tool-output-available') return PENDING;
  const outcome = outcomeOfOutput(output);
  if (!preliminary) return outcome;
  // A failure is no progress to draw, and a later output may still take its place.
  return outcome.status === 'error' ? PENDING : { ...outcome, status: 'partial' };
}
