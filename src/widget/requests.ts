import type { AgentOptions, Answer } from './api.ts';
import { guarded } from './callbacks.ts';
import { SERVER } from './server-url.ts';
import type { Session } from './session.ts';

/** A page's first `DateTimeFormat` loads locale data, which holds up the first card on a slow phone. */
function timeZone(): string {
  return globalThis.Temporal?.Now.timeZoneId() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** What all of one widget's requests have in common. */
export class Requests {
  readonly #session: Session;
  readonly #options: () => AgentOptions;
  /** Lets the stream confirm an answer whose own reply was lost. */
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
    const url = new URL(path, SERVER);
    const { locale } = this.#options();
    if (locale) url.searchParams.set('locale', locale);
    url.searchParams.set('browserLocale', navigator.language);
    url.searchParams.set('browserTimeZone', timeZone());
    url.searchParams.set('sender', this.#sender);
    return url.href;
  }

  /** Rejects with the server's cause, and its `status` and `errors`. */
  async post<Reply>(path: string, body: object, signal?: AbortSignal): Promise<Reply> {
    const headers = { Authorization: this.authorization };
    const response = await fetch(this.url(`v1/widget/${path}`), {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
      signal,
    });
    const reply = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
    if (!response.ok) throw Object.assign(new Error(reply.detail), { status: response.status, errors: reply.errors });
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

  /** This widget's answer was stored. The reply and the stream both say so. */
  confirm(answer: Answer): void {
    if (this.#confirmed.has(answer.id)) return;
    this.#confirmed.add(answer.id);
    guarded('onAnswer', () => this.#options().onAnswer?.(answer));
  }
}
