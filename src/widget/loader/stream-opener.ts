/** How long a stream that was opened early waits for a reader. */
const UNCLAIMED_MS = 10_000;
/** How many pieces of a stream are read before anything asks for them. */
const READ_AHEAD_CHUNKS = 32;

export interface StreamResponse {
  status: number;
  /** Absent if the response is no stream, such as a proxy's error page or a captive portal's. */
  text?: ReadableStream<string>;
}

interface EarlyStream {
  request: string;
  response: Promise<StreamResponse>;
  controller: AbortController;
}

/** Makes the stream's request. The first may be made while the code that reads it is still downloading. */
export class StreamOpener {
  #early: EarlyStream | undefined;

  openEarly(url: string, token: string): void {
    this.discard();
    const controller = new AbortController();
    const { signal } = controller;
    const early = { request: `${url} ${token} `, response: openStream(url, token, '', signal), controller };
    this.#early = early;
    // Whoever takes the response handles its failure.
    early.response.catch(() => {});
    const discard = (): unknown => this.#early === early && this.discard();
    setTimeout(discard, UNCLAIMED_MS);
    addEventListener('pagehide', discard, { signal });
  }

  open(url: string, token: string, cursor: string, signal: AbortSignal): Promise<StreamResponse> {
    const early = this.#early;
    if (early?.request !== `${url} ${token} ${cursor}`) {
      this.discard();
      return openStream(url, token, cursor, signal);
    }
    this.#early = undefined;
    signal.addEventListener('abort', () => early.controller.abort());
    return early.response;
  }

  discard(): void {
    this.#early?.controller.abort();
    this.#early = undefined;
  }
}

/** It reads ahead, so that a card which came before widget-core.js is in the panel's first frame, not in its second. */
async function openStream(url: string, token: string, cursor: string, signal: AbortSignal): Promise<StreamResponse> {
  const { status, headers, body } = await request(url, token, cursor, signal);
  if (!body || !headers.get('Content-Type')?.includes('text/event-stream')) return { status };
  const buffer = new TransformStream<string, string>({}, { highWaterMark: READ_AHEAD_CHUNKS });
  return { status, text: body.pipeThrough(new TextDecoderStream()).pipeThrough(buffer) };
}

/**
 * A POST of plain text needs no preflight. An older server has only the GET, and its 404 looks like a network error.
 */
async function request(url: string, token: string, cursor: string, signal: AbortSignal): Promise<Response> {
  const body = JSON.stringify({ token, cursor });
  const response = await fetch(url, { method: 'POST', body, signal }).catch(() => signal.throwIfAborted());
  if (response && response.status !== 404 && response.status !== 405) return response;
  const headers = { Authorization: `Bearer ${token}`, ...(cursor && { 'Last-Event-ID': cursor }) };
  return fetch(url, { headers, signal, cache: 'no-store' });
}
