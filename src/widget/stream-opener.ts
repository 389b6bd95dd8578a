/** How long a stream that was opened early waits for a reader. */
const UNCLAIMED_MS = 10_000;

interface EarlyStream {
  request: string;
  response: Promise<Response>;
  controller: AbortController;
}

/** Makes the stream's request. The first may be made while the code that reads it is still downloading. */
export class StreamOpener {
  #early: EarlyStream | undefined;

  openEarly(url: string, token: string): void {
    this.discard();
    const controller = new AbortController();
    const { signal } = controller;
    const early = { request: `${url} ${token} `, response: request(url, token, '', signal), controller };
    this.#early = early;
    // Whoever takes the response handles its failure.
    early.response.catch(() => {});
    const discard = (): unknown => this.#early === early && this.discard();
    setTimeout(discard, UNCLAIMED_MS);
    addEventListener('pagehide', discard, { signal });
  }

  open(url: string, token: string, cursor: string, signal: AbortSignal): Promise<Response> {
    const early = this.#early;
    if (early?.request !== `${url} ${token} ${cursor}`) {
      this.discard();
      return request(url, token, cursor, signal);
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

/** A POST of plain text needs no preflight. An older server has only the GET, and its 404 looks like a network error. */
async function request(url: string, token: string, cursor: string, signal: AbortSignal): Promise<Response> {
  const body = JSON.stringify({ token, cursor });
  const response = await fetch(url, { method: 'POST', body, signal }).catch(() => signal.throwIfAborted());
  if (response && response.status !== 404 && response.status !== 405) return response;
  const headers = { Authorization: `Bearer ${token}`, ...(cursor && { 'Last-Event-ID': cursor }) };
  return fetch(url, { headers, signal, cache: 'no-store' });
}
