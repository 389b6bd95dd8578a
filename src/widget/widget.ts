import type { AgentOptions } from './api.ts';
import { Branding } from './branding.ts';
import { emitEvent, runCallback } from './callbacks.ts';
import { ChatLoader } from './chat-loader.ts';
import { Connection, type ConnectionState, type StreamEvent } from './connection.ts';
import { element } from './dom.ts';
import { Narrator } from './narrator.ts';
import { reportMissing } from './on-demand.ts';
import { namesOtherConversation, needsOtherStream } from './options.ts';
import type { Outline, Shape } from './outline.ts';
import { memory } from './page-state.ts';
import { Panel } from './panel.ts';
import { PendingStarts } from './pending-starts.ts';
import type { Requests } from './requests.ts';
import type { Session } from './session.ts';
import { ShellLoader } from './shell-loader.ts';
import { SpeechElection } from './speech-election.ts';
import { StreamHandler } from './stream-handler.ts';
import type { StreamOpener } from './stream-opener.ts';
import { Swapper } from './swapper.ts';
import { Tabs } from './tabs.ts';

/** What the loader has made, and may have begun to use. */
export interface WidgetParts {
  shape: Shape;
  options: AgentOptions;
  outline: Outline;
  session: Session;
  requests: Requests;
  opener: StreamOpener;
}

/** One widget: it wires the parts together, and decides when to connect and to which conversation. */
export class Widget {
  host: HTMLElement | undefined;
  options: AgentOptions;
  isOpen = false;
  readonly #session: Session;
  readonly #requests: Requests;
  readonly #panel: Panel;
  readonly #narrator: Narrator;
  readonly #branding: Branding;
  readonly #tabs = new Tabs({
    onChange: () => this.#syncConnection(),
    onHandedOver: (utterances) => this.#election.say(utterances),
    onTaken: () => this.#narrator.speaker.stop(),
  });
  readonly #election: SpeechElection;
  readonly #isBubble: boolean;
  readonly #streamHandler: StreamHandler;
  readonly #connection: Connection;
  /** What goes in the shadow root: the panel, or for a bubble or popup a box around it. */
  readonly #content: HTMLElement;
  readonly #shell: ShellLoader | undefined;
  readonly #resizeObserver = new ResizeObserver(() => {
    if (this.#panel.frame.offsetWidth) this.#activate();
    this.#streamHandler.updateUnread();
  });
  readonly #chat: ChatLoader = new ChatLoader({
    parts: () => {
      // `start` alone would wait through a failure to get a token, where a sender needs its cause.
      const start = (): Promise<unknown> => Promise.all([this.start(), this.#session.getToken()]);
      return [this.#panel, this.#streamHandler.feed, this.#narrator, this.#requests, start];
    },
    onFailure: (cause) => this.#reportMissing('widget-chat.js', cause),
    reconnect: () => this.#connection.redraw(),
  });
  #listeners: AbortController | undefined;
  /** Whether a conversation may be created: the widget has been seen, or asked to start. */
  #activated = false;
  #streaming = false;
  #isPageHidden = false;
  #id = '';
  #reportedId = '';
  readonly #starts = new PendingStarts();

  constructor({ shape, options, outline, session, requests, opener }: WidgetParts) {
    this.options = options;
    this.#session = session;
    this.#requests = requests;
    const panel = new Panel({ requests, options: () => this.options }, outline.css);
    this.#panel = panel;
    this.#narrator = new Narrator(panel, () => this.options);
    this.#election = new SpeechElection(this.#narrator, this.#tabs);
    this.#branding = new Branding(panel, requests, {
      options: () => this.options,
      send: (text) => this.send(text),
      shell: () => this.#shell?.loaded,
    });
    this.#isBubble = shape === 'bubble';
    this.#streamHandler = new StreamHandler(panel, this.#narrator, this.#election, this.#requests, {
      options: () => this.options,
      isInView: () => !document.hidden && (this.#shell ? this.isOpen : panel.frame.offsetWidth > 0),
      swap: (html, signal): Promise<void> => swapper.swap(html, signal),
      onNewCard: () => this.options.autoOpen && !this.isOpen && this.setOpen(true, true),
      onCount: (count) => {
        this.#shell?.use((shell) => shell.setUnread(count));
        emitEvent(this.options, { type: 'unread', count });
      },
    });
    const swapper = new Swapper(this.#streamHandler.feed, {
      body: panel.frame,
      requests: this.#requests,
      place: (fragment, morph) => this.#streamHandler.place(fragment, morph),
    });
    this.#connection = new Connection(this.#session, {
      open: (cursor, signal) => {
        const { token = '' } = session;
        return opener.open(requests.url(this.#streamHandler.streamUrl(token)), token, cursor, signal);
      },
      onFragment: (html, signal) => swapper.swap(html, signal),
      onRejected: () => this.#streamHandler.end(),
      onState: (state) => this.#onState(state),
      onEvent: (event) => this.#onEvent(event),
    });
    this.#content = shape === 'standard' ? panel.frame : outline.box;
    if (shape !== 'standard') {
      outline.box.append(element('div', { hidden: '' }, panel.frame));
      const parts = {
        shape,
        panel,
        box: outline.box,
        launcher: outline.launcher,
        widget: this,
        narrator: this.#narrator,
        onShown: () => this.#streamHandler.feed.showNewest(),
      };
      this.#shell = new ShellLoader(parts, (cause) => this.#reportMissing('widget-shell.js', cause));
      this.#shell.use(() => this.#recallOpen());
    }
  }

  /** Puts the widget on an element, or takes it off the page, with its latest options. */
  show(host: HTMLElement | undefined, options: AgentOptions): void {
    const before = this.options;
    if (host || !this.host) this.options = options;
    this.#panel.frame.dataset.theme = this.options.theme;
    this.#panel.frame.toggleAttribute('data-page-actions', !!this.options.onAction);
    this.#panel.frame.classList.toggle('cc-silent', this.options.speech === false || !window.speechSynthesis);
    if (host && namesOtherConversation(before, options)) this.#leaveConversation();
    else if (host && needsOtherStream(before, options)) {
      this.#streamHandler.feed.invalidate();
      this.#connection.redraw();
    }
    if (host !== this.host) this.#moveTo(host);
    this.#election.advertise();
    // A dialog stops being modal whenever its element is moved.
    this.#shell?.use((shell) => shell.update(false));
    this.#recall();
    void this.#branding.update();
    if (this.#shell && !this.#streaming) void this.#branding.prefetch();
  }

  setOpen(open: boolean, isAutomatic = false): void {
    if (!this.#shell) return;
    const changed = open !== this.isOpen;
    this.isOpen = open;
    if (this.#isBubble) memory.setBubbleOpen(this.options.id, open);
    this.#shell.use((shell) => shell.update(!isAutomatic));
    if (open) {
      this.#shell.retry();
      this.#chat.retry();
      this.#activate();
    }
    if (changed) emitEvent(this.options, { type: open ? 'open' : 'close' });
    this.#streamHandler.updateUnread();
  }

  /** Resolves once the stream is open, so that nothing posted under the id can be mistaken for history. */
  async start(): Promise<{ id: string }> {
    this.#activate();
    if (!this.host) return { id: await this.#session.getConversationId() };
    const started = this.#starts.add();
    this.#starts.settle(this.#connection, this.#id);
    return started;
  }

  send(text: string): Promise<void> {
    return this.#chat.send(text);
  }

  /** The session has been reset. */
  onReset(): void {
    this.#activated ||= this.#streaming;
    this.#leaveConversation();
    this.#syncConnection();
  }

  #reportMissing(script: string, cause: unknown): void {
    const next = this.#shell ? 'The next call to open()' : 'The next connection or call to send()';
    reportMissing(this.options, script, next, cause);
  }

  /** Catches up with what other pages have done: in other tabs, or in this one while the page was left. */
  #recall(): void {
    this.#narrator.syncMute();
    if (this.#session.wasReset) this.#leaveConversation();
    else if (this.#session.wasReplaced) {
      this.#session.drop();
      this.#connection.redraw();
    }
    this.#streamHandler.updateUnread();
    this.#syncConnection();
  }

  #recallOpen(): void {
    if (this.#isBubble && memory.isBubbleOpen(this.options.id) !== this.isOpen) this.setOpen(!this.isOpen, true);
  }

  /** Without storage, a restored page starts as a reloaded one does: the visitor may have signed out meanwhile. */
  #onPageShow(isRestored: boolean): void {
    this.#isPageHidden = false;
    if (isRestored && !memory.isDurable) {
      this.#streamHandler.skipMissed();
      if (typeof this.options.token !== 'string') this.#leaveConversation();
    }
    this.#recall();
    if (isRestored) this.#recallOpen();
  }

  #leaveConversation(): void {
    this.#session.drop();
    this.#chat.use((chat) => chat.clear());
    this.#streaming = false;
    this.#reportedId = '';
    this.#connection.setEnabled(false);
    this.#connection.redraw();
    this.#streamHandler.clear();
    this.#branding.clear();
  }

  #activate(): void {
    if (this.#activated) return;
    this.#activated = true;
    this.#session.recordUse();
    this.#syncConnection();
  }

  #moveTo(host: HTMLElement | undefined): void {
    this.host = host;
    this.#isPageHidden = false;
    this.#listeners?.abort();
    this.#resizeObserver.disconnect();
    this.#pause();
    if (!host) return;
    this.#panel.moveTo(host, this.#content);
    this.#streamHandler.renderers.moveTo(host);
    this.#streamHandler.feed.showNewest();
    this.#resizeObserver.observe(this.#panel.frame);
    void this.#panel.labels.setLocale(this.options.locale ?? navigator.language);

    this.#listeners = new AbortController();
    const on = (type: string, listener: (event: Event) => unknown, target: EventTarget = window): void =>
      target.addEventListener(type, listener, { signal: this.#listeners?.signal, capture: type === 'click' });
    const join = (): unknown => this.#streaming && this.#tabs.join();
    for (const type of ['focus', 'visibilitychange']) on(type, join);
    on('pointerdown', join, host);
    on('visibilitychange', () => this.#streamHandler.updateUnread());
    on('click', () => {
      this.#election.onTap();
      if (this.#streaming) this.#narrator.onTap();
    });
    on('pagehide', () => {
      this.#isPageHidden = true;
      this.#pause();
    });
    on('pageshow', (event) => this.#onPageShow((event as PageTransitionEvent).persisted));
    memory.onChange(() => this.#recall(), this.#listeners.signal);
    on('online', () => this.#connection.retryNow());
  }

  #pause(): void {
    this.#chat.use((chat) => chat.pause());
    this.#streaming = false;
    this.#tabs.leave();
    this.#connection.setEnabled(false);
    this.#streamHandler.pause();
  }

  /**
   * Starts or stops streaming. A widget that nobody has seen may join an existing conversation, but never creates one.
   */
  #syncConnection(): void {
    const { token, autoOpen } = this.options;
    const shouldStream =
      this.host && !this.#isPageHidden && (this.#activated || this.#session.canResume || (token && autoOpen));
    if (!shouldStream) {
      if (this.#streaming) this.#pause();
    } else if (!this.#streaming) {
      this.#streaming = true;
      this.#connection.restart();
      this.#tabs.join();
    } else this.#connection.setEnabled(this.#tabs.mayStream);
  }

  #onState(state: ConnectionState): void {
    this.#panel.showConnection(state, this.#connection.serverFailed);
    this.#chat.use((chat) => chat.onState(state));
    this.#branding.onState(state);
    // If the token has just expired, a widget that nobody has seen must stop here rather than start a new conversation.
    if (state === 'retrying') this.#syncConnection();
    if (state === 'open' && this.#reportedId !== this.#id) {
      this.#reportedId = this.#id;
      runCallback('onConversation', () => this.options.onConversation?.({ id: this.#id }));
    }
    const { endError } = this.#connection;
    if (state === 'ended' && endError) {
      this.#streamHandler.end();
      emitEvent(this.options, { type: 'error', message: endError.message });
    }
    this.#starts.settle(this.#connection, this.#id);
  }

  #onEvent(event: StreamEvent): void {
    if (event.name === 'hello') {
      this.#id = event.data.id;
      void this.#panel.labels.setLocale(event.data.locale);
    }
    this.#streamHandler.receive(event);
    this.#chat.receive(event);
    this.#branding.receive(event);
  }
}
