import type { AgentOptions } from './api.ts';
import { guarded } from './callbacks.ts';
import { Connection, type ConnectionState, type StreamEvent } from './connection.ts';
import { element } from './dom.ts';
import { createHtmx } from './htmx.ts';
import { Narrator } from './narrator.ts';
import type { Chat, CreateChat } from './on-demand/chat.ts';
import type { CreateShell, Shell } from './on-demand/shell.ts';
import { load } from './on-demand.ts';
import { Panel } from './panel.ts';
import { Requests } from './requests.ts';
import { conversationOf, Session } from './session.ts';
import { Arrivals } from './stream-handler.ts';
import { Tabs } from './tabs.ts';

export type Shape = 'standard' | 'bubble' | 'popup';

/** One conversation on one element: when it connects, and to which conversation. */
export class Widget {
  host: HTMLElement | undefined;
  options: AgentOptions = {};
  isOpen = false;
  readonly #panel = new Panel();
  readonly #session = new Session(() => this.options);
  readonly #requests = new Requests(this.#session, () => this.options);
  readonly #narrator = new Narrator(this.#panel, () => this.options);
  readonly #tabs = new Tabs(() => this.#connectIfDue());
  readonly #arrivals: Arrivals;
  readonly #connection: Connection;
  /** What goes in the shadow root: the panel, or for a bubble or popup a box around it. */
  readonly #content: HTMLElement;
  readonly #shell: Promise<Shell> | undefined;
  readonly #sizes = new ResizeObserver(() => this.#panel.frame.offsetWidth && this.#want());
  /** Loaded for the first conversation whose agent takes messages. */
  #chat: Promise<Chat> | undefined;
  #listeners: AbortController | undefined;
  /** Whether a conversation may be created: the widget has been seen, or asked to start. */
  #wanted = false;
  #streaming = false;
  #id = '';
  #announced = '';
  #starting: PromiseWithResolvers<{ id: string }>[] = [];

  constructor(shape: Shape) {
    const panel = this.#panel;
    this.#arrivals = new Arrivals(panel, this.#narrator, this.#tabs, this.#requests, {
      options: () => this.options,
      onNews: (entry) => this.#shell?.then((shell) => shell.onNews(entry)),
    });
    const htmx = createHtmx(panel.frame, this.#requests, (fragment, morph) => [this.#arrivals.place(fragment, morph)]);
    this.#connection = new Connection(htmx, panel.list, this.#session, {
      url: () => this.#arrivals.streamUrl(),
      onState: (state) => this.#onState(state),
      onEvent: (event) => this.#onEvent(event),
    });
    this.#content = shape === 'standard' ? panel.frame : element('div', { hidden: '' }, panel.frame);
    if (shape !== 'standard') {
      const parts = { shape, panel, box: this.#content, widget: this, onShown: () => this.#arrivals.feed.showNewest() };
      this.#shell = load<CreateShell>('shell').then((create) => create(parts));
    }
  }

  /** Puts the widget on an element, or takes it off the page, with its latest options. */
  show(host: HTMLElement | undefined, options: AgentOptions): void {
    const before = this.options;
    const differs = (of: (options: AgentOptions) => unknown): boolean => of(before) !== of(options);
    if (host || !this.host) this.options = options;
    for (const node of [this.#panel.frame, this.#content]) node.dataset.theme = this.options.theme;
    this.#panel.frame.classList.toggle('cc-silent', this.options.speech === false || !window.speechSynthesis);
    if (host && differs(({ token, agentName }) => (typeof token === 'function' ? true : (token ?? agentName)))) {
      this.#session.token = undefined;
      this.#leave();
    } else if (
      host &&
      differs((each) => `${each.locale} ${!each.onToolResult} ${Object.keys(each.uiRenderers ?? {})}`)
    ) {
      this.#arrivals.feed.outdate();
      this.#connection.redraw();
    }
    if (host !== this.host) this.#moveTo(host);
    // A dialog stops being modal whenever its element is moved.
    void this.#shell?.then((shell) => shell.update(false));
    this.#connectIfDue();
  }

  setOpen(open: boolean, byItself = false): void {
    if (!this.#shell) return;
    this.isOpen = open;
    void this.#shell.then((shell) => shell.update(!byItself));
    if (open) this.#want();
  }

  /** Resolves once the stream is open, so that nothing posted under the id can be mistaken for history. */
  async start(): Promise<{ id: string }> {
    this.#want();
    if (!this.host) return { id: conversationOf(await this.#session.authorise()) };
    const started = Promise.withResolvers<{ id: string }>();
    this.#starting.push(started);
    this.#settleStart();
    return started.promise;
  }

  reset(): void {
    this.#wanted ||= this.#streaming;
    this.#session.forget();
    this.#leave();
    this.#connectIfDue();
  }

  #leave(): void {
    this.#withChat((chat) => chat.clear());
    this.#streaming = false;
    this.#announced = '';
    this.#connection.allow(false);
    this.#connection.redraw();
    this.#arrivals.clear();
  }

  #want(): void {
    if (this.#wanted) return;
    this.#wanted = true;
    this.#connectIfDue();
  }

  #moveTo(host: HTMLElement | undefined): void {
    this.host = host;
    this.#listeners?.abort();
    this.#sizes.disconnect();
    this.#pause();
    if (!host) return;
    this.#panel.moveTo(host, this.#content);
    this.#arrivals.renderers.moveTo(host);
    this.#arrivals.feed.showNewest();
    this.#sizes.observe(this.#panel.frame);
    void this.#panel.words.use(this.options.locale ?? navigator.language);

    this.#listeners = new AbortController();
    const on = (type: string, listener: () => unknown, target: EventTarget = window): void =>
      target.addEventListener(type, listener, { signal: this.#listeners?.signal, capture: type === 'click' });
    const join = (): unknown => this.#streaming && this.#tabs.join();
    for (const type of ['focus', 'visibilitychange']) on(type, join);
    on('pointerdown', join, host);
    on('click', () => this.#streaming && this.#narrator.onTap());
    on('pagehide', () => this.#pause());
    on('pageshow', () => this.#connectIfDue());
    on('online', () => this.#connection.retryNow());
  }

  #pause(): void {
    this.#withChat((chat) => chat.pause());
    this.#streaming = false;
    this.#tabs.leave();
    this.#connection.allow(false);
    this.#narrator.speaker.stop();
  }

  /** A widget that nobody has seen joins a conversation that exists, and creates none. */
  #connectIfDue(): void {
    const { token, autoOpen } = this.options;
    const due = this.host && (this.#wanted || this.#session.atHand || (token && autoOpen));
    if (!due) {
      if (this.#streaming) this.#pause();
    } else if (!this.#streaming) {
      this.#streaming = true;
      this.#connection.revive();
      this.#tabs.join();
    } else this.#connection.allow(this.#tabs.mayStream);
  }

  #onState(state: ConnectionState): void {
    this.#panel.showConnection(state);
    this.#withChat((chat) => chat.onState(state));
    // The token at hand may just have expired.
    if (state === 'retrying') this.#connectIfDue();
    if (state === 'open' && this.#announced !== this.#id) {
      this.#announced = this.#id;
      guarded('onConversation', () => this.options.onConversation?.({ id: this.#id }));
    }
    this.#settleStart();
  }

  #onEvent(event: StreamEvent): void {
    if (event.name === 'hello') {
      this.#id = event.data.id;
      void this.#panel.words.use(event.data.locale);
      if (event.data.connected)
        this.#chat ??= load<CreateChat>('chat').then((create) =>
          create(this.#panel, this.#arrivals.feed, this.#narrator, this.#requests),
        );
    }
    this.#arrivals.receive(event);
    this.#withChat((chat) => chat.receive(event));
  }

  /** What happens while the chat is loading reaches it afterwards, in order. */
  #withChat(use: (chat: Chat) => void): void {
    this.#chat?.then(use, () => {
      // The next connection asks again.
      this.#chat = undefined;
    });
  }

  #settleStart(): void {
    const { state, ending } = this.#connection;
    if (state !== 'open' && state !== 'ended') return;
    for (const { resolve, reject } of this.#starting.splice(0)) {
      if (state === 'open') resolve({ id: this.#id });
      else reject(ending);
    }
  }
}
