import { type ConversationSettings, identifier } from '../config/conversation-settings.ts';
import { type Limits, pastLimit } from '../config/limits.ts';
import { approvalCard } from '../conversation/approvals.ts';
import { withdrawCall } from '../conversation/calls.ts';
import type { Draft } from '../conversation/draft.ts';
import { writeLine } from '../conversation/messages.ts';
import { keyOf } from '../conversation/records.ts';
import { postResult } from '../conversation/results.ts';
import type { Issue } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import { eventsOf } from './protocols/event-stream.ts';
import type { History } from './protocols/history.ts';
import type { Happening, Protocol } from './protocols/protocol.ts';

export interface ReplyOptions {
  conversation: string;
  turn: string;
  settings: ConversationSettings;
  protocol: Protocol;
  history: History;
  /** Runs each write. It may add a rule to the same commit, and may try again. */
  write?(change: (alongside?: (draft: Draft) => Promise<void>) => Promise<unknown>): Promise<unknown>;
}

const APPROVAL = ':approval';

/** An agent's streamed reply, stored as it arrives as the lines and calls of one turn. */
export class Reply {
  readonly warnings: Issue[] = [];
  events = 0;
  lastEventAt = Date.now();
  readonly #services: Services;
  readonly #options: ReplyOptions;
  readonly #write: NonNullable<ReplyOptions['write']>;
  /** Text comes a few letters at a time, so it is gathered before it is stored. */
  readonly #unwritten = new Map<string, { text: string; done: boolean; cut?: boolean }>();
  readonly #unfinished = new Map<string, string>();
  readonly #callIds = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(services: Services, options: ReplyOptions) {
    this.#services = services;
    this.#options = options;
    this.#write = options.write ?? ((change) => change());
  }

  /** Reads up to the event that ends the reply. All that arrived before a failure is kept. */
  async read(body: AsyncIterable<Uint8Array>): Promise<'finished' | 'failed' | 'cut'> {
    const { protocol, history } = this.#options;
    const { limits } = this.#services;
    const read = protocol.reader(history);
    const mostParts = history.length + 4 * limits.maxConversationEntries;
    try {
      for await (const event of eventsOf(body, limits)) {
        this.events++;
        this.lastEventAt = Date.now();
        for (const happening of read(event)) {
          if (happening.type === 'end') return happening.failed ? 'failed' : 'finished';
          if (happening.type === 'text') this.#gather(happening, limits);
          if (happening.type !== 'text' || happening.done) await this.#store(happening);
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

  #gather({ id, text, done }: Happening & { type: 'text' }, limits: Limits): void {
    if (text.length > limits.maxResultBytes) throw pastLimit(limits, 'maxResultBytes', 'A text has too many bytes');
    this.#unwritten.set(id, { text, done });
    if (done) this.#unfinished.delete(id);
    else this.#unfinished.set(id, text);
    // A failure stays in `#writing`, where the next event meets it.
    this.#timer ??= setTimeout(() => this.#flush().catch(() => {}), limits.progressMs);
  }

  #flush(): Promise<unknown> {
    const { conversations, limits } = this.#services;
    const { conversation, turn } = this.#options;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => {
      const lines = [...this.#unwritten].map(([id, { done, ...line }]) => ({
        ...line,
        id: this.#idOf(id),
        partial: !done,
      }));
      this.#unwritten.clear();
      if (lines.length === 0) return undefined;
      return this.#write((alongside) =>
        conversations.change(conversation, [], async (draft) => {
          await alongside?.(draft);
          for (const line of lines) await writeLine(draft, limits, { ...line, role: 'assistant', turn });
        }),
      );
    });
    return this.#writing;
  }

  async #store(happening: Exclude<Happening, { type: 'end' }>): Promise<void> {
    await this.#flush();
    if (happening.type === 'text') return;
    if (happening.type === 'retraction') return void (await this.#withdraw(happening.id, ['', APPROVAL]));
    // The question stands in for the call's placeholder.
    if (happening.type === 'approval') await this.#withdraw(happening.id, ['']);

    const { conversation, turn, settings } = this.#options;
    const call = this.#callIdOf(happening);
    const tool = identifier.safeParse(happening.tool).data;
    const result =
      happening.type === 'call'
        ? { call, status: happening.status, text: happening.text }
        : { call: call + APPROVAL, text: approvalCard(happening, settings), approval: happening.approval };
    await this.#write(async (alongside) => {
      const { warnings } = await postResult(
        this.#services,
        conversation,
        { ...result, tool, turn },
        { lenient: true, alongside },
      );
      this.warnings.push(...warnings.slice(0, this.#services.limits.maxItems - this.warnings.length));
    });
  }

  #withdraw(part: string, suffixes: string[]): Promise<unknown> {
    const id = this.#idOf(part);
    const call = this.#callIds.get(part);
    const calls = call === undefined ? [] : suffixes.map((suffix) => call + suffix);
    this.#unfinished.delete(part);
    return this.#write((alongside) =>
      this.#services.conversations.change(
        this.#options.conversation,
        [keyOf('message', id), ...calls.map((each) => keyOf('call', each))],
        async (draft) => {
          await alongside?.(draft);
          for (const each of calls) await withdrawCall(draft, each);
          const line = draft.get('message', id);
          if (line) draft.publish('message', id, line.record);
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
