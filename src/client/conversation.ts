import type { Answer, Choice, Picked } from './answers.ts';
import { errorBody, responseBody, toByteStream } from './body.ts';
import { CallPublisher } from './call-publisher.ts';
import { describeFailure, type Issue } from './error.ts';
import { keepDigits, type Transcript } from './transcript.ts';
import { pathSegment, type RequestOptions, type Transport } from './transport.ts';
import { type WrapOptions, wrapTool } from './wrap.ts';

export interface Receipt {
  /** Pass it back to update the same card. */
  call: string;
  warnings: Issue[];
  /** With `wait`: the visitor's answer, or `null` if none came. */
  answer?: Answer | null;
}

export interface CallOptions {
  tool?: string;
  /** Defaults to a new id. */
  call?: string;
  turn?: string;
  signal?: AbortSignal;
}

export interface Message {
  role: 'user' | 'assistant';
  text: string;
  turn?: string;
  /** Defaults to a new id. A partial message needs its own. */
  id?: string;
  /** More is to come: the next message with this `id` replaces the text. */
  partial?: boolean;
}

type Format = 'mcp' | 'openai' | 'anthropic' | 'langchain';
type WaitOptions = { /** In seconds. */ wait?: number; signal?: AbortSignal };
type EventStream = Response | ReadableStream<Uint8Array> | ReadableStream<string> | string;

export class Conversation {
  readonly id: string;
  readonly #transport: Transport;
  readonly #inFlight = new Set<Promise<void>>();

  constructor(transport: Transport, id: string) {
    this.#transport = transport;
    this.id = id;
  }

  /** A tool's final response. With `format`, it is that vendor's wrapper around one. */
  async post(response: unknown, options: CallOptions & WaitOptions & { format?: Format } = {}): Promise<Receipt> {
    return this.#result('success', responseBody(response), options);
  }

  /** A tool has begun. */
  pending(options: CallOptions = {}): Promise<Receipt> {
    return this.#result('pending', undefined, options);
  }

  /** What a tool has so far. */
  async progress(response: unknown, options: CallOptions = {}): Promise<Receipt> {
    return this.#result('partial', responseBody(response), options);
  }

  /** A tool failed. Of an `Error`, only the message is sent. */
  fail(error: unknown, options: CallOptions = {}): Promise<Receipt> {
    return this.#result('error', errorBody(error), options);
  }

  /** Ends a turn, after what this object's wrapped tools have still to send. */
  async finish(turn: string): Promise<void> {
    await this.flush();
    await this.#json({ path: `/turns/${pathSegment(turn)}/finish` });
  }

  /** Adds a line of transcript. */
  message({ id, ...line }: Message): Promise<{ id: string }> {
    // An id made up here would leave a new line for each piece of a partial text.
    const fallback = line.partial ? undefined : crypto.randomUUID();
    return this.#json({ path: '/messages', body: JSON.stringify({ ...line, id: id || fallback }) });
  }

  /** A page of the visitor's answers and presses. `after` is an earlier page's `next`. */
  answers({
    after,
    wait,
    signal,
  }: WaitOptions & { after?: string } = {}): Promise<{ answers: Answer[]; next: string }> {
    return this.#json({ method: 'GET', path: '/answers', query: { after }, wait, signal });
  }

  /** A page of its messages, calls and answers, in order. `after` is an earlier page's `next`. */
  transcript({ after, signal }: { after?: string | null; signal?: AbortSignal } = {}): Promise<Transcript> {
    return this.#json({ method: 'GET', path: '/transcript', query: { after }, signal, reviver: keepDigits });
  }

  /** Closes a card that the visitor answered by voice. `call` may be `latest`. */
  async closeCard(call: string, reply: { action: 'submit' | 'cancel'; value?: unknown }): Promise<Answer> {
    const path = `/calls/${pathSegment(call)}/answer`;
    // Never retry `latest`: by then it could mean another card.
    const closed = await this.#json<{ answer: Answer }>({
      path,
      body: JSON.stringify(reply),
      noRetry: call === 'latest',
    });
    return closed.answer;
  }

  /** Picks what the visitor named, as in "the second one". It answers a card that asks, and marks any other's item. */
  async pick(call: string, choice: Choice): Promise<Picked> {
    return this.#json({
      path: `/calls/${pathSegment(call)}/answer`,
      body: JSON.stringify(choice),
      headers: { 'Idempotency-Key': crypto.randomUUID() },
      // The key makes a retry the same press. A mark is not kept under it, and `latest` could by then mean another card.
      noRetry: call === 'latest' && choice.press === undefined,
    });
  }

  /** Draws an agent's event stream as it arrives, as one turn. */
  async pushStream(
    protocol: 'ai-sdk' | 'ag-ui',
    events: EventStream,
    { turn, signal }: Pick<CallOptions, 'turn' | 'signal'> = {},
  ): Promise<{ turn: string; warnings: Issue[] }> {
    const source = typeof events === 'object' && 'body' in events ? (events.body ?? '') : events;
    const body = typeof source === 'string' ? source : toByteStream(source);
    const query = { turn: turn || crypto.randomUUID() };
    const noRetry = typeof body !== 'string';
    return this.#json({
      path: `/streams/${pathSegment(protocol)}`,
      query,
      body,
      type: 'text/event-stream',
      noRetry,
      signal,
    });
  }

  async erase(): Promise<void> {
    await this.#transport.text({ method: 'DELETE', path: `/v1/conversations/${pathSegment(this.id)}` });
  }

  /**
   * The same function, which also publishes each call: pending, what an async generator yields, then its result or
   * error. Nothing that happens to Cuecard fails it.
   *
   * @example
   * const findLamps = conversation.wrap('find_lamps', async (query) => cards.productList(await search(query)));
   */
  wrap<Args extends unknown[], Result>(
    tool: string,
    run: (...args: Args) => Result,
    { turn, holdMs = 500, onError = warn }: WrapOptions = {},
  ): (...args: Args) => Result {
    return wrapTool(run, holdMs, () => {
      const names = { tool, turn, call: crypto.randomUUID() };
      return new CallPublisher({
        // Progress is soon out of date, and retrying it would hold up the result.
        send: (status, body) => this.#result(status, body, names, status === 'pending' || status === 'partial'),
        onError: (error) => onError(error, { tool, call: names.call }),
        inFlight: this.#inFlight,
      });
    });
  }

  /** Resolves once all that this object's wrapped tools have published so far is stored, or given up on. */
  async flush(): Promise<void> {
    await Promise.all(this.#inFlight);
  }

  #result(
    status: string,
    body: string | undefined,
    { tool, call, turn, format, wait, signal }: CallOptions & WaitOptions & { format?: Format },
    noRetry = false,
  ): Promise<Receipt> {
    // All formats but MCP's carry their own call id, which a generated one would override.
    const id = call || (format && format !== 'mcp' ? undefined : crypto.randomUUID());
    const query = { tool, call: id, turn, format, status };
    return this.#json({ path: '/results', query, body, wait, signal, noRetry });
  }

  async #json<T>(request: RequestOptions): Promise<T> {
    return this.#transport.json({ ...request, path: `/v1/conversations/${pathSegment(this.id)}${request.path}` });
  }
}

function warn(error: unknown, { tool }: { tool: string }): void {
  console.warn(`Cuecard did not get a result of ${tool}: ${describeFailure(error)}`);
}
