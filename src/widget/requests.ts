import type { AgentOptions, Answer } from './api.ts';
import { runCallback } from './callbacks.ts';
import { SERVER_URL } from './server-url.ts';
import type { Session } from './session.ts';

/**
 * Prefers `Temporal`: a page's first `DateTimeFormat` loads locale data, which delays the first card on a slow phone.
 */
function timeZone(): string {
  return globalThis.Temporal?.Now.timeZoneId() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** Makes one widget's requests, adding its token, locale and time zone. */
export class Requests {
  readonly #session: Session;
  readonly #options: () => AgentOptions;
  /** Identifies this widget, so that the stream can confirm its answer if the HTTP response is lost. */
  readonly #sender = Math.random().toString(36).slice(2);
  readonly #confirmed = new Set<string>();

  constructor(session: Session, options: () => AgentOptions) {
    this.#session = session;
    this.#options = options;
  }

  get authorization(): string {
    return `Bearer ${this.#session.token}`;
  }

  url(path: string): string {
    const url = new URL(path, SERVER_URL);
    const { locale } = this.#options();
    if (locale) url.searchParams.set('locale', locale);
    url.searchParams.set('browserLocale', navigator.language);
    url.searchParams.set('browserTimeZone', timeZone());
    url.searchParams.set('sender', this.#sender);
    return url.href;
  }

  /** Rejects with the server's cause, and its `status`, its `errors` and any `note` for the visitor. */
  async post<Reply>(path: string, body: object, init?: RequestInit): Promise<Reply> {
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
