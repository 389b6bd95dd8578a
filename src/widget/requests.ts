import type { AgentOptions, Answer } from './api.ts';
import { runCallback } from './callbacks.ts';
import type { Session } from './loader/session.ts';
import { requestUrl } from './request-url.ts';

/** What `post` rejects with. Without a `status`, no response came. `note` is worded for the visitor. */
export type RequestError = Error & { status?: number; errors?: unknown; note?: string };

/** Makes one widget's requests, adding its token, locale and time zone. */
export class Requests {
  readonly #session: Session;
  readonly #options: () => AgentOptions;
  readonly #sender: string;
  readonly #confirmed = new Set<string>();

  constructor(session: Session, options: () => AgentOptions, sender: string) {
    this.#sender = sender;
    this.#session = session;
    this.#options = options;
  }

  get authorization(): string {
    return `Bearer ${this.#session.token}`;
  }

  url(path: string): string {
    return requestUrl(path, this.#options(), this.#sender);
  }

  /** Rejects with a `RequestError`, whose message is the server's cause. */
  async post<Body>(path: string, body: object, init?: RequestInit): Promise<Body> {
    const headers = { Authorization: this.authorization };
    const response = await fetch(this.url(`v1/widget/${path}`), {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      ...init,
    });
    const reply = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
    const { detail, errors, note } = reply;
    if (!response.ok) throw Object.assign(new Error(detail), { status: response.status, errors, note });
    return reply;
  }

  async answer(call: string, action: Answer['action'], value?: unknown): Promise<Answer> {
    const { answer } = await this.post<{ answer: Answer }>(`cards/${encodeURIComponent(call)}/answer`, {
      action,
      value,
    });
    this.confirm(answer);
    return answer;
  }

  /** Calls `onAnswer` once for each answer, although both the HTTP response and the stream confirm it. */
  confirm(answer: Answer): void {
    if (this.#confirmed.has(answer.id)) return;
    this.#confirmed.add(answer.id);
    runCallback('onAnswer', () => this.#options().onAnswer?.(answer));
  }
}
