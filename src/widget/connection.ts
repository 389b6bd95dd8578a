import type { Htmx } from 'private-htmx';
import type { StreamEvents as Protocol } from '../http/sse/events.ts';
import type { Answer, ToolResult } from './api.ts';
import { type Session, SessionEndedError } from './session.ts';

export type { MarkState, PressState } from '../http/sse/events.ts';

export type ConnectionState = 'connecting' | 'open' | 'retrying' | 'ended';

export type StreamEvents = Protocol<ToolResult, Answer>;

export type StreamEvent = {
  [Name in keyof StreamEvents]: { name: Name; data: StreamEvents[Name] };
}[keyof StreamEvents];

export interface ConnectionHooks {
  url(): string;
  onState(state: ConnectionState): void;
  onEvent(event: StreamEvent): void;
}

type MessageEvent = CustomEvent<{ message: { event: string; data: string; id: string } }>;

const MESSAGE = 'htmx:sse:after:message';
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 10_000;
const MAX_MISSED_HEARTBEATS = 2.5;

/** Keeps one stream open while it is wanted, resuming from the last frame that the page has taken in. */
export class Connection {
  state: ConnectionState = 'connecting';
  /** Set while the state is `ended`. */
  endError: SessionEndedError | undefined;
  /** Whether the server itself failed on the last attempt, as it does on a damaged store. */
  serverFailed = false;
  readonly #htmx: Htmx;
  readonly #target: HTMLElement;
  readonly #session: Session;
  readonly #hooks: ConnectionHooks;
  #cursor = '';
  #heartbeatMs = 15_000;
  #failures = 0;
  #enabled = false;
  #running = false;
  #interrupt = new AbortController();

  constructor(htmx: Htmx, target: HTMLElement, session: Session, hooks: ConnectionHooks) {
    this.#htmx = htmx;
    this.#target = target;
    this.#session = session;
    this.#hooks = hooks;
    // Drop frames that arrive after an abort: they may belong to the previous conversation.
    target.addEventListener(
      'htmx:sse:before:message',
      (event) => this.#interrupt.signal.aborted && event.preventDefault(),
    );
    target.addEventListener(MESSAGE, (event) => this.#interrupt.signal.aborted || this.#receive(event as MessageEvent));
  }

  /** Opens or closes the stream. After the session has ended, this does nothing until `restart`. */
  setEnabled(enabled: boolean): void {
    if (this.endError || enabled === this.#enabled) return;
    this.#enabled = enabled;
    this.#interrupt.abort();
    this.#setState('connecting');
    if (enabled && !this.#running) void this.#run();
  }

  restart(): void {
    this.endError = undefined;
    this.#setState('connecting');
  }

  retryNow(): void {
    if (this.state === 'retrying') this.#interrupt.abort();
  }

  /** Asks for the whole conversation again. */
  redraw(): void {
    this.#cursor = '';
    this.#interrupt.abort();
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#enabled) {
      const attempt = new AbortController();
      this.#interrupt = attempt;
      try {
        await this.#session.getToken();
        const status = attempt.signal.aborted ? undefined : await this.#stream(attempt.signal);
        this.serverFailed = status === 500;
        if (status === 401) this.#session.expire();
      } catch (error) {
        if (error instanceof SessionEndedError && !attempt.signal.aborted) {
          this.#enabled = false;
          this.endError = error;
          this.#setState('ended');
          continue;
        }
      }
      if (attempt.signal.aborted) continue;
      this.#setState('retrying');
      if (this.#enabled) await this.#backOff();
    }
    this.#running = false;
  }

  #setState(state: ConnectionState): void {
    this.state = state;
    this.#hooks.onState(state);
  }

  /** Resolves, with the response's status if there was one, when the stream is over. */
  async #stream(interrupt: AbortSignal): Promise<number | undefined> {
    const abortStream = new AbortController();
    interrupt.onabort = (): void => abortStream.abort();
    let status: number | undefined;
    let watchdog = 0;
    // A connection can die with no error; only the missing heartbeat shows it.
    const resetWatchdog = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => abortStream.abort(), this.#heartbeatMs * MAX_MISSED_HEARTBEATS);
    };
    const watchedFetch = async (url: string, request: RequestInit): Promise<Response> => {
      const response = await fetch(url, { ...request, signal: abortStream.signal, cache: 'no-store' });
      status = response.status;
      // A proxy's error page, or a captive portal's, must not be swapped in.
      if (!response.headers.get('Content-Type')?.includes('text/event-stream')) throw new Error(`Status ${status}`);
      const watched = new TransformStream({
        transform(chunk, output): void {
          output.enqueue(chunk);
          resetWatchdog();
        },
      });
      return new Response(response.body?.pipeThrough(watched), response);
    };
    const headers = this.#cursor ? { 'Last-Event-ID': this.#cursor } : {};
    resetWatchdog();
    // `hello` gives the heartbeat interval only after its bytes have reset the watchdog, so reset it after each message
    // too.
    this.#target.addEventListener(MESSAGE, resetWatchdog);
    await this.#htmx.ajax('GET', this.#hooks.url(), {
      source: this.#target,
      swap: 'place',
      headers,
      fetch: watchedFetch,
    });
    this.#target.removeEventListener(MESSAGE, resetWatchdog);
    clearTimeout(watchdog);
    abortStream.abort();
    return status;
  }

  #backOff(): Promise<unknown> {
    // Jitter spreads out the widgets that one restart has dropped together.
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, MAX_RETRY_MS) * (0.75 + Math.random() / 2);
    this.#interrupt = new AbortController();
    return new Promise((resolve) => {
      setTimeout(resolve, delay);
      this.#interrupt.signal.onabort = resolve;
    });
  }

  #receive({ detail: { message } }: MessageEvent): void {
    if (message.id) this.#cursor = message.id;
    if (!message.event) return;
    const event = { name: message.event, data: JSON.parse(message.data) } as StreamEvent;
    if (event.name === 'hello') {
      this.#heartbeatMs = event.data.heartbeatMs;
      if (event.data.redraw) this.#cursor = '';
    }
    this.#hooks.onEvent(event);
    if (event.name === 'ready') {
      this.#failures = 0;
      this.#setState('open');
    }
  }
}
