import type { AgentOptions } from './api.ts';
import { SERVER } from './server-url.ts';
import { recall, remember } from './storage.ts';

/** There is no conversation to be had, and trying again would not help. */
export class Ended extends Error {}

/** Where a widget's token comes from: the option, the option's function, or an agent that the page may start. */
export class Session {
  token: string | undefined;
  readonly #options: () => AgentOptions;
  #refused: string | undefined;
  #fetching: Promise<string> | undefined;

  constructor(options: () => AgentOptions) {
    this.#options = options;
  }

  /** The token that can be had without creating anything. */
  get atHand(): string | undefined {
    const { token, agentName } = this.#options();
    const known = this.token ?? (token || recall('localStorage', `agent ${agentName}`));
    return typeof known === 'string' && known !== this.#refused ? known : undefined;
  }

  /** Rejects with `Ended`, or with a failure that is worth retrying. */
  async authorise(): Promise<string> {
    this.token = this.atHand;
    if (this.token) return this.token;
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = undefined;
    });
    this.token = await this.#fetching;
    return this.token;
  }

  /** The server no longer takes the token. */
  expire(): void {
    this.#refused = this.token;
    this.token = undefined;
  }

  forget(): void {
    this.token = undefined;
    remember('localStorage', `agent ${this.#options().agentName}`, undefined);
  }

  async #fetch(): Promise<string> {
    const { token, agentName } = this.#options();
    if (token) {
      const fresh = typeof token === 'string' ? token : await token();
      if (typeof fresh !== 'string') throw mistake('The token function must return the token, a string.');
      if (!fresh || fresh === this.#refused) throw new Ended('The conversation has ended.');
      return fresh;
    }
    if (!agentName) throw mistake('Give the widget a token or an agentName.');
    const response = await fetch(`${SERVER}v1/widget/conversations?agent=${encodeURIComponent(agentName)}`, {
      method: 'POST',
    });
    const body = await response.json();
    if (!response.ok) throw response.status < 429 ? mistake(body.detail) : new Error(body.detail);
    remember('localStorage', `agent ${agentName}`, body.token);
    return body.token;
  }
}

export function conversationOf(token: string): string {
  const bytes = atob(token.replace(/\..*/, '').replaceAll('-', '+').replaceAll('_', '/'));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

function mistake(advice: string): Ended {
  console.error(`Cuecard: ${advice}`);
  return new Ended(advice);
}
