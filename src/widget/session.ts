import type { AgentOptions } from './api.ts';
import { SERVER_URL } from './server-url.ts';
import { readStorage, writeStorage } from './storage.ts';

/** The widget cannot get a token, and retrying would not help. */
export class SessionEndedError extends Error {}

/** Where a widget's token comes from: the option, the option's function, or an agent that the page may start. */
export class Session {
  token: string | undefined;
  readonly #options: () => AgentOptions;
  #rejectedToken: string | undefined;
  #fetching: Promise<string> | undefined;

  constructor(options: () => AgentOptions) {
    this.#options = options;
  }

  /** The token from the options or from storage, if there is one. Reading it starts no conversation. */
  get knownToken(): string | undefined {
    const { token, agentName } = this.#options();
    const known = this.token ?? (token || readStorage('localStorage', `agent ${agentName}`));
    return typeof known === 'string' && known !== this.#rejectedToken ? known : undefined;
  }

  /** Rejects with `SessionEndedError`, or with another error if a retry may help. */
  async getToken(): Promise<string> {
    this.token = this.knownToken;
    if (this.token) return this.token;
    this.#fetching ??= this.#fetch().finally(() => {
      this.#fetching = undefined;
    });
    this.token = await this.#fetching;
    return this.token;
  }

  /** Call this after a 401, so that the rejected token is not sent again. */
  expire(): void {
    this.#rejectedToken = this.token;
    this.token = undefined;
  }

  forget(): void {
    this.token = undefined;
    writeStorage('localStorage', `agent ${this.#options().agentName}`, undefined);
  }

  async #fetch(): Promise<string> {
    const { token, agentName } = this.#options();
    if (token) {
      const fresh = typeof token === 'string' ? token : await token();
      if (typeof fresh !== 'string') throw configError('The token function must return the token, a string.');
      if (!fresh || fresh === this.#rejectedToken) throw new SessionEndedError('The conversation has ended.');
      return fresh;
    }
    if (!agentName) throw configError('Give the widget a token or an agentName.');
    const response = await fetch(`${SERVER_URL}v1/widget/conversations?agent=${encodeURIComponent(agentName)}`, {
      method: 'POST',
    });
    const body = await response.json();
    if (!response.ok) throw response.status < 429 ? configError(body.detail) : new Error(body.detail);
    writeStorage('localStorage', `agent ${agentName}`, body.token);
    return body.token;
  }
}

/** A token starts with the conversation's id in base64url. */
export function conversationIdOf(token: string): string {
  const bytes = atob(token.replace(/\..*/, '').replaceAll('-', '+').replaceAll('_', '/'));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

/** Also logs the advice, since only the developer of the host page can act on it. */
function configError(advice: string): SessionEndedError {
  console.error(`Cuecard: ${advice}`);
  return new SessionEndedError(advice);
}
