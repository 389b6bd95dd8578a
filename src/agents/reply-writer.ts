import type { Logger } from 'pino';
import { type ConversationSettings, identifier } from '../config/conversation-settings.ts';
import { type Limits, pastLimit } from '../config/limits.ts';
import { approvalCard } from '../conversation/approvals.ts';
import { readFile, readSources } from '../conversation/attachments.ts';
import { withdrawCall } from '../conversation/calls.ts';
import type { Conversations } from '../conversation/conversations.ts';
import type { Draft } from '../conversation/draft.ts';
import { withdrawMessage, writeMessage } from '../conversation/messages.ts';
import { keyOf } from '../conversation/records.ts';
import type { Result, Results } from '../conversation/results.ts';
import { updateTurn } from '../conversation/turns.ts';
import { parseJson } from '../fields/json.ts';
import { type Issue, Problem } from '../lib/problem.ts';
import { logIgnored } from './ignored-events.ts';
import { eventsOf } from './protocols/event-stream.ts';
import type { History } from './protocols/history.ts';
import type { AgentEvent, Protocol } from './protocols/protocol.ts';
import { TextPace } from './text-pace.ts';

export interface ReplyOptions {
  conversation: { id: string; epoch: string };
  turn: string;
  settings: ConversationSettings;
  protocol: Protocol;
  history: History;
  /** A pipeline pushed this stream. Its own client answers the calls that have no result, so they draw no question. */
  isPushed?: boolean;
  /** Runs each write. It may add a rule to the same commit, and may try again. */
  write?(change: (inSameCommit?: (draft: Draft) => Promise<void>) => Promise<unknown>): Promise<unknown>;
}

export interface ReplyDependencies {
  conversations: Conversations;
  results: Results;
  limits: Limits;
  log: Logger;
}

const APPROVAL = ':approval';

/** Stores an agent's streamed reply as it arrives, as the messages and calls of one turn. */
export class ReplyWriter {
  readonly warnings: Issue[] = [];
  events = 0;
  lastEventAt = performance.now();
  readonly #deps: ReplyDependencies;
  readonly #options: ReplyOptions;
  readonly #write: NonNullable<ReplyOptions['write']>;
  /** Text comes a few letters at a time, so it is buffered before it is stored. */
  readonly #unwritten = new Map<string, { text: string; done: boolean; cut?: boolean }>();
  readonly #unfinished = new Map<string, string>();
  /** The texts that have their place in the conversation. */
  readonly #placed = new Set<string>();
  readonly #callIds = new Map<string, string>();
  /** An event's id is its part's position in the history, so an earlier one is a call that waited for approval. */
  readonly #replyStart: number;
  readonly #pace = new TextPace();
  /** How long ago text arrived that the store has not heard of. */
  #heldMs: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(deps: ReplyDependencies, options: ReplyOptions) {
    this.#deps = deps;
    this.#options = options;
    this.#replyStart = options.history.length;
    this.#write = options.write ?? ((change) => change());
  }

  /** Reads up to the event that ends the reply. All that arrived before a failure is kept. */
  async read(body: AsyncIterable<Uint8Array>): Promise<'finished' | 'failed' | 'cut'> {
    const { protocol, history } = this.#options;
    const { limits } = this.#deps;
    const read = protocol.reader(history, limits);
    const mostParts = history.length + 4 * limits.maxConversationEntries;
    try {
      for await (const event of eventsOf(body, limits)) {
        this.events++;
        this.lastEventAt = performance.now();
        for (const agentEvent of read(event)) {
          if (agentEvent.type === 'end') return agentEvent.failed ? 'failed' : 'finished';
          if (agentEvent.type === 'question' && this.#options.isPushed) continue;
          if (agentEvent.type === 'text') this.#buffer(agentEvent, limits);
          if (agentEvent.type === 'ignored') logIgnored(this.#deps.log, agentEvent.name);
          else if (agentEvent.type !== 'text' || agentEvent.done) await this.#store(agentEvent);
        }
        if (history.length > mostParts)
          throw pastLimit(limits, 'maxConversationEntries', 'The reply has too many parts');
      }
      return 'cut';
    } finally {
      for (const [id, text] of this.#unfinished) this.#unwritten.set(id, { text, done: true, cut: true });
      await this.#flush();
    }
  }

  #buffer({ id, text, done }: AgentEvent & { type: 'text' }, limits: Limits): void {
    if (text.length > limits.maxResultBytes) throw pastLimit(limits, 'maxResultBytes', 'A text has too many bytes');
    this.#unwritten.set(id, { text, done });
    if (done) this.#unfinished.delete(id);
    else this.#unfinished.set(id, text);
    this.#pace.arrived(id, text.length);
    this.#heldMs ??= 0;
    // A failed write leaves `#writing` rejected, so the next flush throws it.
    this.#timer ??= setInterval(() => this.#tick().catch(() => {}), limits.progressMs);
  }

  async #tick(): Promise<unknown> {
    const { conversations, limits } = this.#deps;
    const { conversation, turn } = this.#options;
    const length = this.#unwritten.values().reduce((sum, { text }) => sum + text.length, 0);
    if (length === 0 || this.#pace.tick(length)) return this.#flush();
    if (this.#heldMs === undefined) return undefined;
    this.#heldMs += limits.progressMs;
    if (this.#heldMs < limits.turnTimeoutMs / 4) return undefined;
    // A turn whose text is held back is not silent, so its timeout is postponed.
    this.#heldMs = undefined;
    return conversations.change(conversation, [], (draft) => updateTurn(draft, turn));
  }

  #flush(): Promise<unknown> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#heldMs = undefined;
    return this.#writeTexts(() => true);
  }

  #writeTexts(isDue: (id: string) => boolean): Promise<unknown> {
    const { conversations } = this.#deps;
    const { conversation, turn } = this.#options;
    this.#writing = this.#writing.then(() => {
      const due = [...this.#unwritten].filter(([id]) => isDue(id));
      const lines = due.map(([id, { done, ...line }]) => ({ ...line, id: this.#idOf(id), partial: !done }));
      for (const [id, { text }] of due) {
        this.#unwritten.delete(id);
        if (text) this.#placed.add(id);
      }
      if (lines.length === 0) return undefined;
      return this.#write((inSameCommit) =>
        conversations.change(conversation, [], async (draft) => {
          await inSameCommit?.(draft);
          for (const line of lines) await writeMessage(draft, { ...line, role: 'assistant', turn });
        }),
      );
    });
    return this.#writing;
  }

  async #store(agentEvent: Exclude<AgentEvent, { type: 'end' | 'ignored' }>): Promise<void> {
    // A new or ended text is written first, to keep the order. One that has only grown waits for `TextPace`.
    await this.#writeTexts((id) => !this.#placed.has(id) || !this.#unfinished.has(id));
    if (agentEvent.type === 'text') return;
    if (agentEvent.type === 'retraction') return void (await this.#withdraw(agentEvent.id, ['', APPROVAL]));
    if (agentEvent.type === 'sources' || agentEvent.type === 'file') return this.#attach(agentEvent);
    // The question stands in for the call's placeholder.
    if (agentEvent.type === 'approval') await this.#withdraw(agentEvent.id, ['']);

    const { conversation, turn } = this.#options;
    const tool = identifier.safeParse(agentEvent.tool).data;
    const expiresAt = 'expiresAt' in agentEvent ? agentEvent.expiresAt : undefined;
    const result = { ...this.#resultOf(agentEvent), expiresAt };
    await this.#write(async (inSameCommit) => {
      const { warnings } = await this.#deps.results.post(
        conversation,
        { ...result, tool, turn },
        { lenient: true, inSameCommit },
      );
      this.warnings.push(...warnings.slice(0, this.#deps.limits.maxItems - this.warnings.length));
    });
  }

  async #attach(event: AgentEvent & { type: 'sources' | 'file' }): Promise<void> {
    const { conversations, limits } = this.#deps;
    const { conversation, turn, settings } = this.#options;
    const attachments =
      event.type === 'file' ? readFile(event, settings.baseUrl, limits) : readSources(event.sources, settings.baseUrl);
    if (!attachments) return;
    await this.#write((inSameCommit) =>
      conversations.change(conversation, [], async (draft) => {
        await inSameCommit?.(draft);
        await writeMessage(draft, { id: this.#idOf(event.id), role: 'assistant', text: '', turn, attachments });
      }),
    );
  }

  #resultOf(event: AgentEvent & { type: 'call' | 'approval' | 'question' }): Result {
    const call = this.#callIdOf(event);
    if (event.type === 'approval')
      return { call: call + APPROVAL, text: approvalCard(event, this.#options.settings), approval: event.approval };
    const input = argumentsOf(event.input, this.#deps.limits);
    if (event.type === 'question') return { call, text: JSON.stringify(input ?? null), input, request: event.request };
    const { status, text, wrapped } = event;
    return { call, status, text, wrapped, input, resumed: Number(event.id) < this.#replyStart };
  }

  #withdraw(part: string, suffixes: string[]): Promise<unknown> {
    const id = this.#idOf(part);
    const call = this.#callIds.get(part);
    const calls = call === undefined ? [] : suffixes.map((suffix) => call + suffix);
    this.#unfinished.delete(part);
    this.#unwritten.delete(part);
    return this.#write((inSameCommit) =>
      this.#deps.conversations.change(
        this.#options.conversation,
        [keyOf('message', id), ...calls.map((each) => keyOf('call', each))],
        async (draft) => {
          await inSameCommit?.(draft);
          for (const each of calls) await withdrawCall(draft, each);
          await withdrawMessage(draft, id);
        },
      ),
    );
  }

  /** The vendor's id where it can serve, so that a pipeline knows which call an answer is to. */
  #callIdOf({ id: part, call }: { id: string; call: string | undefined }): string {
    const known = this.#callIds.get(part);
    if (known) return known;
    const own = this.#idOf(identifier.safeParse(call).data ?? `#${part}`);
    const id = this.#callIds.values().some((taken) => taken === own) ? `${own}#${part}` : own;
    this.#callIds.set(part, id);
    return id;
  }

  #idOf(part: string): string {
    return `${this.#options.turn}:${part}`;
  }
}

/** A model may write arguments that are no JSON. */
function argumentsOf(input: unknown, limits: Limits): unknown {
  try {
    return typeof input === 'string' ? parseJson(input, limits) : input;
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
