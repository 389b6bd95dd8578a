import { randomId } from '../../random-id.ts';
import type { RequestError, Requests } from '../../requests.ts';

interface OutboxHooks {
  /** Resolves once there is a conversation to send to. */
  start(): Promise<unknown>;
  onSent(): void;
  /** `unsent` is the typed message that failed and those typed behind it, joined by newlines. */
  onFailure(unsent: string, status: number | undefined): void;
}

interface Message {
  id: string;
  text: string;
  /** Set for a message from `send()` or a starter. Its failure rejects this, and does not show in the message box. */
  caller?: PromiseWithResolvers<void>;
}

const REQUEST_TIMEOUT_MS = 15_000;

/** Sends the visitor's messages one at a time, so that they keep their order. */
export class Outbox {
  readonly #requests: Requests;
  readonly #hooks: OutboxHooks;
  #queue: Message[] = [];
  /**
   * The first of these may have been stored, with only the response lost. Each keeps its id if it is sent again
   * unchanged, so that the server does not store it twice.
   */
  #failed: Message[] = [];
  /** The last failed message that has a `caller`. It too keeps its id if it is sent again. */
  #failedForCaller: Message | undefined;

  constructor(requests: Requests, hooks: OutboxHooks) {
    this.#requests = requests;
    this.#hooks = hooks;
  }

  sendTyped(text: string): void {
    let rest = text.trim();
    for (const message of this.#failed.splice(0)) {
      if (!`${rest}\n`.startsWith(`${message.text}\n`)) break;
      this.#enqueue(message);
      rest = rest.slice(message.text.length).trim();
    }
    if (rest) this.#enqueue({ id: randomId(), text: rest });
  }

  /** Resolves once the message is stored, and rejects with the cause. */
  send(text: string): Promise<void> {
    const caller = Promise.withResolvers<void>();
    const id = this.#failedForCaller?.text === text ? this.#failedForCaller.id : randomId();
    this.#failedForCaller = undefined;
    this.#enqueue({ id, text, caller });
    return caller.promise;
  }

  clear(): void {
    for (const { caller } of this.#queue) caller?.reject(new Error('The widget left the conversation first.'));
    this.#queue = [];
    this.#failed = [];
    this.#failedForCaller = undefined;
  }

  #enqueue(message: Message): void {
    if (this.#queue.push(message) === 1) void this.#drain(this.#queue);
  }

  // `clear` replaces the queue. Stop then, or the remaining messages would go to the next conversation.
  async #drain(queue: Message[]): Promise<void> {
    for (let message = queue[0]; message && queue === this.#queue; message = queue[0]) {
      const { id, text, caller } = message;
      try {
        const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
        await Promise.race([this.#hooks.start(), rejectOnAbort(signal)]);
        if (queue !== this.#queue) return;
        await this.#requests.post('messages', { id, text }, { signal });
        queue.shift();
        caller?.resolve();
        if (queue.length === 0) this.#hooks.onSent();
      } catch (error) {
        if (queue === this.#queue) this.#fail(message, error);
      }
    }
  }

  #fail(message: Message, error: unknown): void {
    const unsent = message.caller ? [message] : this.#queue.filter(({ caller }) => !caller);
    for (const each of unsent) this.#queue.splice(this.#queue.indexOf(each), 1);
    if (message.caller) {
      this.#failedForCaller = message;
      message.caller.reject(error);
    } else {
      this.#failed = unsent;
      this.#hooks.onFailure(unsent.map(({ text }) => text).join('\n'), (error as RequestError).status);
    }
  }
}

function rejectOnAbort(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    signal.onabort = (): void => reject(new Error('The conversation did not start in time.'));
  });
}
