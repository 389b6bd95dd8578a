import type { Requests } from '../../requests.ts';

export interface OutboxHooks {
  onSent(): void;
  /** `unsent` is the message that failed and those queued behind it, joined by newlines. */
  onFailure(unsent: string, status: number | undefined): void;
}

interface Message {
  id: string;
  text: string;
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

  constructor(requests: Requests, hooks: OutboxHooks) {
    this.#requests = requests;
    this.#hooks = hooks;
  }

  send(text: string): void {
    const wasIdle = this.#queue.length === 0;
    let rest = text.trim();
    for (const message of this.#failed.splice(0)) {
      if (!`${rest}\n`.startsWith(`${message.text}\n`)) break;
      this.#queue.push(message);
      rest = rest.slice(message.text.length).trim();
    }
    if (rest) this.#queue.push({ id: newId(), text: rest });
    if (wasIdle) void this.#drain(this.#queue);
  }

  clear(): void {
    this.#queue = [];
    this.#failed = [];
  }

  async #drain(queue: Message[]): Promise<void> {
    try {
      // `clear` replaces the queue. Stop then, or the remaining messages would go to the next conversation.
      while (queue[0] && queue === this.#queue) {
        await this.#requests.post('messages', queue[0], { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
        queue.shift();
      }
      this.#hooks.onSent();
    } catch (error) {
      if (queue !== this.#queue) return;
      this.#failed = queue.splice(0);
      this.#hooks.onFailure(this.#failed.map(({ text }) => text).join('\n'), (error as { status?: number }).status);
    }
  }
}

/** A page served over plain HTTP has no `crypto.randomUUID`. */
function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}
