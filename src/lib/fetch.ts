interface Dispatcher {
  isMockActive?: boolean;
  dispatch(options: object, handler: object): boolean;
}

/** Hands each request to the process's own dispatcher, so that its proxy and certificates still apply. */
const dispatcher: Dispatcher = {
  get isMockActive() {
    return globalDispatcher(1)?.isMockActive;
  },
  dispatch(options, handler) {
    // Undici 8, in Node 26, changed the handler's methods, and keeps a dispatcher for each kind.
    const own = ('onConnect' in handler ? undefined : globalDispatcher(2)) ?? globalDispatcher(1);
    return (own as Dispatcher).dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
};

/** Node's `fetch` gives up after 300 s of silence. This one waits until the caller's signal aborts. */
export function fetchWithoutTimeouts(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  return fetch(url, Object.assign({ dispatcher }, init));
}

function globalDispatcher(version: number): Dispatcher | undefined {
  return Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`));
}

/** Later sets win, whatever the case of their names. */
export function mergeHeaders(...sets: Record<string, string>[]): Headers {
  const headers = new Headers();
  for (const [name, value] of sets.flatMap(Object.entries)) headers.set(name, value);
  return headers;
}

/** Why a request failed, such as `ECONNREFUSED`. Not the error's message, which may quote a URL or a header. */
export function causeOf(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return cause?.code ?? name;
}
