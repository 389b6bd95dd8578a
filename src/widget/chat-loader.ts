import type { StreamEvent } from './connection.ts';
import type { Chat, CreateChat } from './on-demand/chat.ts';
import { load } from './on-demand.ts';

interface ChatHooks {
  parts(): Parameters<CreateChat>;
  onFailure(cause: unknown): void;
  /** Has the stream start over, for a chat that missed its beginning. */
  reconnect(): void;
}

/** Loads the message box for the first conversation whose agent takes messages, and stands in for it until then. */
export class ChatLoader {
  readonly #hooks: ChatHooks;
  #chat: Promise<Chat> | undefined;
  /** Whether the script has failed since the stream last began. */
  #failed = false;

  constructor(hooks: ChatHooks) {
    this.#hooks = hooks;
  }

  send(text: string): Promise<void> {
    this.retry();
    return this.#load().then((chat) => chat.send(text));
  }

  receive(event: StreamEvent): void {
    if (event.name === 'hello') {
      this.#failed = false;
      if (event.data.connected) void this.#load();
    }
    this.use((chat) => chat.receive(event));
  }

  /** Calls made while the script is loading run afterwards, in order. */
  use(call: (chat: Chat) => void): void {
    this.#chat?.then(call, () => {});
  }

  retry(): void {
    if (this.#failed) this.#hooks.reconnect();
    this.#failed = false;
  }

  #load(): Promise<Chat> {
    if (this.#chat) return this.#chat;
    this.#chat = load<CreateChat>('chat').then((create) => create(...this.#hooks.parts()));
    this.#chat.catch((cause) => {
      this.#chat = undefined;
      this.#failed = true;
      this.#hooks.onFailure(cause);
    });
    return this.#chat;
  }
}
