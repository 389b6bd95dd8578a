import create from 'private-htmx';
import type { Morph } from '../feed.ts';
import type { Requests } from '../requests.ts';
import { SERVER_URL } from '../server-url.ts';
import { preserveSelection } from './htmx/preserve-selection.ts';

interface RequestDetail {
  ctx: { request: { action: string; headers: Record<string, string> }; response: { headers: Headers }; text: string };
}

interface Internals {
  initSecurity(policy: unknown): void;
  morph(target: Element, fragment: DocumentFragment, inner: boolean): void;
}

/** Events stay inside the shadow root, where a host's htmx listeners cannot add their headers to our requests. */
class PrivateEvent extends CustomEvent<unknown> {
  constructor(type: string, init?: CustomEventInit) {
    super(type, { ...init, composed: false });
  }
}

// htmx logs whole requests, token included; the first argument is the message alone.
const quietConsole = {
  error: (message: string) => console.debug(message),
  warn: (message: string) => console.debug(message),
};

export interface HtmxParts {
  /** All that this htmx can see. */
  body: HTMLElement;
  requests: Requests;
  /** The page allows one Trusted Types policy of our name, so this script cannot make its own. */
  policy: unknown;
  /** Handles the custom swap style `place`, and returns the entry. */
  place(fragment: DocumentFragment, morph: Morph): Element;
}

export interface PrivateHtmx {
  /** Puts an entry of the stream on the page, with working controls. */
  swap(html: string): Promise<void>;
}

export type CreateHtmx = typeof createHtmx;

/** An htmx that sees only `body`. Stock htmx would take over the host's globals, history and attributes. */
export default function createHtmx({ body, requests, policy, place }: HtmxParts): PrivateHtmx {
  const htmx = create(documentFor(body), PrivateEvent, quietConsole);
  htmx.initialize = (): void => {};
  Object.assign(htmx.config, {
    history: false,
    mode: 'cors',
    defaultSettleDelay: 0,
    noSwap: [204, '4xx', '5xx'],
  });

  let internals: Internals;
  htmx.registerExtension('cuecard', {
    init(api: Internals): void {
      internals = api;
      api.initSecurity(policy);
    },
    htmx_before_request(_element: Element, { ctx: { request } }: RequestDetail): boolean {
      request.action = requests.url(request.action);
      // HX- headers would send the host page's URL to the server, and an id with non-Latin characters would make
      // `fetch` throw.
      for (const name of Object.keys(request.headers)) if (name.startsWith('HX-')) delete request.headers[name];
      request.headers.Authorization = requests.authorization;
      return request.action.startsWith(SERVER_URL);
    },
    // Posting an answer returns JSON, accepted or not. Swap in its `html`, which htmx would not find by itself.
    htmx_after_request(_element: Element, { ctx }: RequestDetail): boolean {
      if (!ctx.response.headers.get('Content-Type')?.includes('json')) return true;
      const { html, answer } = JSON.parse(ctx.text);
      if (answer) requests.confirm(answer);
      if (html) void htmx.swap({ ...ctx, text: html });
      return !html;
    },
    handle_swap: (_style: string, _target: Element, fragment: DocumentFragment): Element[] => [
      place(fragment, (target, replacement) =>
        preserveSelection(target, () => internals.morph(target, replacement, false)),
      ),
    ],
  });
  // Cards that were shown before it came may have buttons.
  htmx.process(body);
  return { swap: (text) => htmx.swap({ text, sourceElement: body, target: body, swap: 'place' }) };
}

function documentFor(body: HTMLElement): object {
  return {
    body,
    baseURI: SERVER_URL,
    adoptedStyleSheets: [],
    get activeElement(): Element | null {
      return (body.getRootNode() as ShadowRoot).activeElement;
    },
    createElement: (tag: string) => document.createElement(tag),
    createDocumentFragment: () => document.createDocumentFragment(),
    getElementById: (id: string) => body.querySelector(`#${CSS.escape(id)}`),
    querySelector: body.querySelector.bind(body),
    querySelectorAll: body.querySelectorAll.bind(body),
    addEventListener: body.addEventListener.bind(body),
    dispatchEvent: body.dispatchEvent.bind(body),
  };
}
