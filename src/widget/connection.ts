import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { StreamEvents as Protocol } from '../http/sse/events.ts';
import type { Answer, ToolResult } from './api.ts';
import type { Session, SessionEndedError } from './loader/session.ts';
import type { StreamResponse } from './loader/stream-opener.ts';

export type { AgentInfo, MarkState, PressState } from '../http/sse/events.ts';

export type ConnectionState = 'connecting' | 'open' | 'retrying' | 'ended';

export type StreamEvents = Protocol<ToolResult, Answer>;

export type StreamEvent = {
  [Name in keyof StreamEvents]: { name: Name; data: StreamEvents[Name] };
}[keyof StreamEvents];

interface ConnectionHooks {
  open(cursor: string, signal: AbortSignal): Promise<StreamResponse>;
  onState(state: ConnectionState): void;
  onEvent(event: StreamEvent): void;
  /** The server has refused the token. */
  onRejected(): void;
  /** The stream waits for it. `signal` aborts if the fragment is no longer wanted. */
  onFragment(html: string, signal: AbortSignal): Promise<void>;
}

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
  readonly #session: Session;
  readonly #hooks: ConnectionHooks;
  #cursor = '';
  #heartbeatMs = 15_000;
  #failures = 0;
  #enabled = false;
  #running = false;
  #interrupt = new AbortController();

  constructor(session: Session, hooks: ConnectionHooks) {
    this.#session = session;
    this.#hooks = hooks;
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
        if (status === 401 && !attempt.signal.aborted) {
          this.#session.expire();
          this.#hooks.onRejected();
        }
      } catch (error) {
        if (this.#session.isEndedError(error) && !attempt.signal.aborted) {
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
    const signal = AbortSignal.any([interrupt, abortStream.signal]);
    let status: number | undefined;
    let watchdog = 0;
    // A connection can die with no error; only the missing heartbeat shows it.
    const resetWatchdog = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => abortStream.abort(), this.#heartbeatMs * MAX_MISSED_HEARTBEATS);
    };
    const messages: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => messages.push(message) });
    try {
      resetWatchdog();
      const response = await this.#hooks.open(this.#cursor, signal);
      status = response.status;
      if (!response.text) return status;
      const reader = response.text.getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        parser.feed(read.value);
        // Frames that arrive after an abort may belong to the previous conversation.
        for (const message of messages.splice(0)) if (!signal.aborted) await this.#receive(message, signal);
        resetWatchdog();
      }
    } catch (error) {
      // The next attempt resumes from the cursor.
      if (!signal.aborted) console.debug('Cuecard: the stream broke off.', error);
    } finally {
      clearTimeout(watchdog);
      abortStream.abort();
    }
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

  async #receive(message: EventSourceMessage, signal: AbortSignal): Promise<void> {
    if (!message.event) await this.#hooks.onFragment(message.data, signal);
    if (signal.aborted) return;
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
