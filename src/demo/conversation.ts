import { createHmac } from 'node:crypto';
import type { Conversations } from '../conversation/conversations.ts';
import { startConversation } from '../conversation/start.ts';
import { openWithToken } from '../conversation/tokens.ts';
import { Problem } from '../lib/problem.ts';

/** The one conversation that the playground shows. */
export class DemoConversation {
  /** It follows from the API key, so a printed `curl` line outlives a restart and names nobody else's conversation. */
  readonly id: string;
  readonly #conversations: Conversations;

  constructor(conversations: Conversations, apiKey: string) {
    this.id = `demo-${createHmac('sha256', apiKey).update('demo').digest('hex').slice(0, 12)}`;
    this.#conversations = conversations;
  }

  /** Returns a new token, and starts the conversation if need be. */
  async join(): Promise<string> {
    return (await startConversation(this.#conversations, { id: this.id })).token;
  }

  /** `token` if it still opens the conversation, else a new one: another tab may have cleared it. */
  async rejoin(token: string): Promise<string> {
    try {
      if ((await openWithToken(this.#conversations, token)).id === this.id) return token;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
    return this.join();
  }

  /** Empties the conversation, and returns a new token. */
  async clear(): Promise<string> {
    await this.#conversations.erase(this.id);
    return this.join();
  }
}
