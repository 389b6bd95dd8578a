import { CuecardError, errorFromResponse } from './error.ts';
import { fetchWithoutTimeouts } from './fetch.ts';

export interface ClientOptions {
  /** Where Cuecard is served, with its base path if it has one. */
  url: string | URL;
  /** It may be `undefined` only so that a variable can be passed as it is; that throws. */
  apiKey: string | undefined;
  /** Further attempts after a network error, a timeout, 429, 502, 503 or 504. Default 3. */
  retries?: number;
  /** The first pause between attempts, which then doubles. Default 250. */
  retryMs?: number;
  /** For each attempt, on top of any `wait`. A longer `Retry-After` is not waited for. Default 10,000. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'DELETE';
  path: string;
  query?: object;
  body?: string | ReadableStream<Uint8Array>;
  type?: string;
  headers?: Record<string, string>;
  /** Seconds for which the server may hold the request, over all attempts. */
  wait?: number;
  /** For a request that is unsafe to repeat, or not worth repeating. */
  noRetry?: boolean;
  signal?: AbortSignal;
  reviver?: (key: string, value: unknown) => unknown;
}

type AttemptResult = { text: string } | { error: CuecardError; retryAfterMs?: number };

const RETRYABLE_STATUSES = [0, 429, 502, 503, 504];

/** Requests with the API key, a timeout and bounded retries. */
export class Transport {
  readonly #base: string;
  readonly #options: Required<Omit<ClientOptions, 'url'>>;

  constructor({ url, apiKey, retries = 3, retryMs = 250, timeoutMs = 10_000, fetch: send }: ClientOptions) {
    this.#base = String(url).trim().replace(/\/+$/, '');
    if (!/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/i.test(this.#base) || !URL.canParse(this.#base)) {
      throw new TypeError('"url" must be an http or https URL with no query, such as "http://127.0.0.1:3000".');
    }
    // Checked here, because `fetch` would put an invalid key in its error message, and so in logs.
    if (!/^[!-~]+$/.test(apiKey?.trim() ?? '')) throw new TypeError('"apiKey" must be one of the server\'s API keys.');
    this.#options = { apiKey: apiKey?.trim(), retries, retryMs, timeoutMs, fetch: send ?? fetchWithoutTimeouts };
  }

  async json<T>(request: RequestOptions): Promise<T> {
    const text = await this.text(request);
    try {
      return JSON.parse(text, request.reviver);
    } catch {
      throw errorFromResponse(200, text);
    }
  }

  async text(request: RequestOptions): Promise<string> {
    const { retries, retryMs, timeoutMs } = this.#options;
    const waitUntil = performance.now() + (request.wait ?? 0) * 1000;
    let wasCut = false;
    let retried = 0;
    for (let attempt = 0; ; attempt++) {
      const wait =
        attempt > 0 && request.wait ? Math.max(0, Math.ceil(waitUntil - performance.now())) / 1000 : request.wait;
      const outcome = await this.#attempt({ ...request, wait });
      if ('text' in outcome) return outcome.text;
      const { error, retryAfterMs = 0 } = outcome;
      // A 404 on a retry means that an earlier attempt deleted it, and its response was lost.
      if (request.method === 'DELETE' && attempt > 0 && error.status === 404) return '';
      const isRetryable = RETRYABLE_STATUSES.includes(error.status) && retryAfterMs <= timeoutMs;
      // A restart may outlast any number of retries, so after a 503 they are not counted until the wait is over.
      wasCut ||= error.status === 503;
      const isWaiting = wasCut && retries > 0 && performance.now() < waitUntil;
      if (!isRetryable || request.noRetry || (!isWaiting && retried++ >= retries)) throw error;
      const backOffMs =
        Math.min(retryMs * 2 ** (isWaiting ? Math.min(attempt, 2) : retried - 1), timeoutMs) * (1 - Math.random() / 2);
      await sleep(Math.max(retryAfterMs, backOffMs), request.signal);
    }
  }

  async #attempt(request: RequestOptions): Promise<AttemptResult> {
    const { method = 'POST', path, query, body, type, headers, wait, signal } = request;
    const { apiKey, timeoutMs, fetch: send } = this.#options;
    const given = Object.entries({ ...query, wait }).filter(([, value]) => value !== undefined && value !== null);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    const isStream = typeof body === 'object';
    const timeout = new AbortController();
    // A streamed body has no timeout, since it lasts as long as the agent's turn.
    const timer = isStream ? undefined : setTimeout(() => timeout.abort(), timeoutMs + Math.max(0, wait || 0) * 1000);
    try {
      const response = await send(`${this.#base}${path}${given.length > 0 ? `?${search}` : ''}`, {
        method,
        headers: { ...headers, Authorization: `Bearer ${apiKey}`, 'Content-Type': type ?? 'application/json' },
        body,
        redirect: 'manual',
        signal: signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal,
        ...(isStream && { duplex: 'half' }),
      });
      const text = await response.text();
      return response.ok
        ? { text }
        : { error: errorFromResponse(response.status, text), retryAfterMs: retryAfter(response) };
    } catch (cause) {
      signal?.throwIfAborted();
      const what = timeout.signal.aborted ? 'did not reply in time' : 'could not be reached';
      return { error: new CuecardError(0, `Cuecard ${what} at ${this.#base}.`, [], { cause }) };
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Encodes an id as one segment of a URL path. */
export function pathSegment(id: string): string {
  // URL parsing resolves "." and "..", which would send the request to another route.
  if (/^\.{0,2}$/.test(String(id ?? ''))) throw new TypeError('An id must not be missing, empty, "." or "..".');
  return encodeURIComponent(id);
}

/** Ends early, and without an error, when `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    if (signal?.aborted) end();
    else signal?.addEventListener('abort', end);
  });
}

/** The header holds seconds or a date. */
function retryAfter({ headers }: Response): number {
  const header = headers.get('Retry-After') ?? '';
  return (/^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}
