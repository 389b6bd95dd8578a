import type { AgentOptions } from '../api.ts';
import { emitEvent } from '../callbacks.ts';
import { SERVER_URL } from '../server-url.ts';
import { sleep } from '../sleep.ts';
import { TabLocks } from '../tab-locks.ts';
import { conversationKey } from '../token.ts';
import { memory } from './memory.ts';

/** The widget cannot get a token, and retrying would not help. */
export class SessionEndedError extends Error {}

/** How often to look for the token of a conversation that another tab is starting. */
const OTHER_TAB_MS = 100;

/** Where a widget's token comes from: the option, the option's function, or an agent that the page may start. */
export class Session {
  token: string | undefined;
  readonly #options: () => AgentOptions;
  readonly #locks = new TabLocks();
  #rejectedToken: string | undefined;
  #fetching: Promise<string> | undefined;
  /** The outcome of `getTokenEarly`, until `getToken` has passed it on. */
  #early: Promise<string> | undefined;
  /** The `#version` at which this page last set out to get a token. */
  #acquiredAtVersion: string | undefined;
  #isFunctionFailing = false;

  constructor(options: () => AgentOptions) {
    this.#options = options;
  }

  /** Whether there is a conversation to join, so that getting a token should start none. */
  get canResume(): boolean {
    const isFunction = typeof this.#options().token === 'function';
    return Boolean(this.token ?? this.#givenToken) || (isFunction && memory.wasUsed(this.#source));
  }

  /** Whether `reset()` was called, on any page, since this one got its token. */
  get wasReset(): boolean {
    return this.#acquiredAtVersion !== undefined && this.#acquiredAtVersion !== this.#version;
  }

  /** Whether another page has started a conversation in place of this one's. */
  get wasReplaced(): boolean {
    return this.token !== undefined && (this.#givenToken ?? this.token) !== this.token;
  }

  /** Rejects with `SessionEndedError`, or with another error if a retry may help. */
  async getToken(): Promise<string> {
    const early = this.#early;
    this.#early = undefined;
    if (this.token) return this.token;
    if (early) return early;
    this.#fetching ??= this.#acquire().finally(() => {
      this.#fetching = undefined;
    });
    return this.#fetching;
  }

  /** For a caller that reports no failure: the next `getToken` gets the same outcome, and does not ask again. */
  getTokenEarly(): Promise<string> {
    this.#early = this.getToken();
    return this.#early;
  }

  /** Use this in place of `instanceof`: widget-core.js would bundle its own copy of the class. */
  isEndedError(error: unknown): error is SessionEndedError {
    return error instanceof SessionEndedError;
  }

  /** Call this after a 401, so that the rejected token is not sent again. */
  expire(): void {
    this.#rejectedToken = this.token;
    this.token = undefined;
  }

  /** Lets later pages call the `token` function for a widget that is closed. The token itself is not stored. */
  recordUse(): void {
    if (typeof this.#options().token === 'function') memory.recordUse(this.#source);
  }

  /** Makes this page get its token again. */
  drop(): void {
    this.#early = undefined;
    this.token = undefined;
    this.#acquiredAtVersion = undefined;
  }

  /** Makes every page get a new token. */
  reset(): void {
    memory.setToken(this.#options().agentName, undefined);
    memory.recordReset(this.#source);
  }

  /** Widgets on any page whose tokens have the same source are in the same conversation. */
  get #source(): string {
    const { token, agentName, id = '' } = this.#options();
    return token ? `token ${id}` : `agent ${agentName}`;
  }

  /** Changes when the token's source does, and at each `reset()`. */
  get #version(): string {
    return `${this.#source} ${memory.lastReset(this.#source)}`;
  }

  /** The token from the options or from storage, if there is one. */
  get #givenToken(): string | undefined {
    const { token, agentName } = this.#options();
    const given = token || memory.token(agentName);
    return typeof given === 'string' && given !== this.#rejectedToken ? given : undefined;
  }

  async #acquire(): Promise<string> {
    for (;;) {
      const version = this.#version;
      this.#acquiredAtVersion = version;
      const token = this.#givenToken ?? (await this.#fetch());
      // A token that was asked for before a reset may be the previous visitor's.
      if (!token || version !== this.#version) continue;
      this.#acquiredAtVersion = version;
      this.token = this.#givenToken ?? token;
      return this.token;
    }
  }

  /** Resolves to nothing if another tab is starting the conversation. */
  async #fetch(): Promise<string | undefined> {
    const { token, agentName } = this.#options();
    if (token) {
      const fresh = typeof token === 'function' ? await this.#callTokenFunction(token) : token;
      if (typeof fresh !== 'string') throw configError('The token must be a string, or a function that returns one.');
      if (!fresh || fresh === this.#rejectedToken) throw new SessionEndedError('The conversation has ended.');
      return fresh;
    }
    if (!agentName) throw configError('Give the widget a token or an agentName.');
    const replacing = conversationKey(memory.token(agentName) ?? '');
    if (memory.isDurable && !(await this.#locks.tryLock(`${this.#version} ${replacing}`))) return sleep(OTHER_TAB_MS);
    const response = await fetch(`${SERVER_URL}v1/widget/conversations?agent=${encodeURIComponent(agentName)}`, {
      method: 'POST',
    });
    const body = await response.json();
    if (!response.ok) throw response.status < 429 ? configError(body.detail) : new Error(body.detail);
    if (!this.#givenToken) memory.setToken(agentName, body.token);
    return body.token;
  }

  /**
   * A function that throws is tried again, since its own request may have failed. A run of failures is reported once.
   */
  async #callTokenFunction(getToken: () => string | Promise<string>): Promise<unknown> {
    try {
      const token = await getToken();
      this.#isFunctionFailing = false;
      return token;
    } catch (error) {
      if (!this.#isFunctionFailing) {
        const message = `The token function threw: ${error instanceof Error ? error.message : error}`;
        console.error(`Cuecard: ${message}`, error);
        emitEvent(this.#options(), { type: 'error', message });
      }
      this.#isFunctionFailing = true;
      throw error;
    }
  }
}

/** Also logs the advice, since only the developer of the host page can act on it. */
function configError(advice: string): SessionEndedError {
  console.error(`Cuecard: ${advice}`);
  return new SessionEndedError(advice);
}
