import type { AgentOptions } from './api.ts';
import { emitEvent, runCallback } from './callbacks.ts';
import { Connection, type ConnectionState, type StreamEvent } from './connection.ts';
import type { Session } from './loader/session.ts';
import { namesOtherConversation, needsOtherStream } from './option-changes.ts';
import { memory } from './page-state.ts';
import { PendingStarts } from './pending-starts.ts';
import { Tabs } from './tabs.ts';
import { conversationIdOf } from './token.ts';
import { View, type WidgetParts } from './view.ts';

/** One widget: it decides when to connect and to which conversation. */
export class Widget {
  host: HTMLElement | undefined;
  options: AgentOptions;
  isOpen = false;
  readonly #session: Session;
  readonly #tabs: Tabs = new Tabs({
    onChange: () => this.#syncConnection(),
    onHeard: (seq) => this.#view.election.onHeard(seq),
    onHandedOver: (utterances) => this.#view.election.say(utterances),
    onTaken: () => this.#view.narrator.speaker.stop(),
  });
  readonly #isBubble: boolean;
  readonly #view: View;
  readonly #connection: Connection;
  readonly #resizeObserver = new ResizeObserver(() => {
    if (this.#view.panel.frame.offsetWidth) this.#activate();
    this.#view.streamHandler.updateUnread();
  });
  #listeners: AbortController | undefined;
  /** Whether a conversation may be created: the widget has been seen, or asked to start. */
  #activated = false;
  #streaming = false;
  #isPageHidden = false;
  #conversationId = '';
  #reportedConversationId = '';
  readonly #starts = new PendingStarts();

  constructor(parts: WidgetParts) {
    const { shape, options, session, opener } = parts;
    this.options = options;
    this.#session = session;
    this.#isBubble = shape === 'bubble';
    this.#view = new View(this, parts, this.#tabs, () => this.#connection.redraw());
    this.#connection = new Connection(session, {
      open: (cursor, signal) => {
        const { token = '' } = session;
        const { requests, streamHandler } = this.#view;
        return opener.open(requests.url(streamHandler.streamUrl(token)), token, cursor, signal);
      },
      onFragment: (html, signal) => this.#view.swapper.swap(html, signal),
      onRejected: () => this.#view.streamHandler.end(),
      onState: (state) => this.#onState(state),
      onEvent: (event) => this.#onEvent(event),
    });
    this.#view.shell?.use(() => this.#restoreOpenState());
  }

  /** Puts the widget on an element, or takes it off the page, with its latest options. */
  show(host: HTMLElement | undefined, options: AgentOptions): void {
    const before = this.options;
    if (host || !this.host) this.options = options;
    this.#view.panel.frame.dataset.theme = this.options.theme;
    this.#view.panel.frame.toggleAttribute('data-page-actions', !!this.options.onAction);
    this.#view.panel.frame.classList.toggle('cc-silent', this.options.speech === false || !window.speechSynthesis);
    if (host && namesOtherConversation(before, options)) this.#leaveConversation();
    else if (host && needsOtherStream(before, options)) {
      this.#view.streamHandler.feed.invalidate();
      this.#connection.redraw();
    }
    if (host !== this.host) this.#moveTo(host);
    this.#view.election.advertise();
    // A dialog stops being modal whenever its element is moved.
    this.#view.shell?.use((shell) => shell.update(false));
    this.#syncWithMemory();
    void this.#view.branding.update();
    if (this.#view.shell && !this.#streaming) void this.#view.branding.prefetch();
  }

  setOpen(open: boolean, isAutomatic = false): void {
    if (!this.#view.shell) return;
    const changed = open !== this.isOpen;
    this.isOpen = open;
    if (this.#isBubble) memory.setBubbleOpen(this.options.id, open);
    this.#view.shell.use((shell) => shell.update(!isAutomatic));
    if (open) {
      this.#view.shell.retry();
      this.#view.chat.retry();
      this.#activate();
    }
    if (changed) emitEvent(this.options, { type: open ? 'open' : 'close' });
    this.#view.streamHandler.updateUnread();
  }

  /** Resolves once the stream is open, so that nothing posted under the id can be mistaken for history. */
  async start(): Promise<{ id: string }> {
    this.#activate();
    if (!this.host) return { id: conversationIdOf(await this.#session.getToken()) };
    const started = this.#starts.add();
    this.#starts.settle(this.#connection, this.#conversationId);
    return started;
  }

  send(text: string): Promise<void> {
    return this.#view.chat.send(text);
  }

  /** The session has been reset. */
  onReset(): void {
    this.#activated ||= this.#streaming;
    this.#leaveConversation();
    this.#syncConnection();
  }

  /** Catches up with what other pages have done: in other tabs, or in this one while the page was left. */
  #syncWithMemory(): void {
    this.#view.narrator.syncMute();
    if (this.#session.wasReset) this.#leaveConversation();
    else if (this.#session.wasReplaced) {
      this.#session.drop();
      this.#connection.redraw();
    }
    this.#view.streamHandler.updateUnread();
    this.#syncConnection();
  }

  #restoreOpenState(): void {
    if (this.#isBubble && memory.isBubbleOpen(this.options.id) !== this.isOpen) this.setOpen(!this.isOpen, true);
  }

  /** Without storage, a restored page starts as a reloaded one does: the visitor may have signed out meanwhile. */
  #onPageShow(isRestored: boolean): void {
    this.#isPageHidden = false;
    if (isRestored && !memory.isDurable) {
      this.#view.streamHandler.skipMissed();
      if (typeof this.options.token !== 'string') this.#leaveConversation();
    }
    this.#syncWithMemory();
    if (isRestored) this.#restoreOpenState();
  }

  #leaveConversation(): void {
    this.#session.drop();
    this.#view.chat.use((chat) => chat.clear());
    this.#streaming = false;
    this.#reportedConversationId = '';
    this.#connection.setEnabled(false);
    this.#connection.redraw();
    this.#view.streamHandler.clear();
    this.#view.branding.clear();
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
    this.#view.panel.moveTo(host, this.#view.content);
    this.#view.streamHandler.renderers.moveTo(host);
    this.#view.streamHandler.feed.showNewest();
    this.#resizeObserver.observe(this.#view.panel.frame);
    void this.#view.panel.labels.setLocale(this.options.locale ?? navigator.language);

    this.#listeners = new AbortController();
    const on = (type: string, listener: (event: Event) => unknown, target: EventTarget = window): void =>
      target.addEventListener(type, listener, { signal: this.#listeners?.signal, capture: type === 'click' });
    const join = (): unknown => this.#streaming && this.#tabs.join();
    for (const type of ['focus', 'visibilitychange']) on(type, join);
    on('pointerdown', join, host);
    on('visibilitychange', () => this.#view.streamHandler.updateUnread());
    on('click', () => {
      this.#view.election.onTap();
      if (this.#streaming) this.#view.narrator.onTap();
    });
    on('pagehide', () => {
      this.#isPageHidden = true;
      this.#pause();
    });
    on('pageshow', (event) => this.#onPageShow((event as PageTransitionEvent).persisted));
    memory.onChange(() => this.#syncWithMemory(), this.#listeners.signal);
    on('online', () => this.#connection.retryNow());
  }

  #pause(): void {
    this.#view.chat.use((chat) => chat.pause());
    this.#streaming = false;
    this.#tabs.leave();
    this.#connection.setEnabled(false);
    this.#view.streamHandler.pause();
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
    this.#view.panel.showConnection(state, this.#connection.serverFailed);
    this.#view.chat.use((chat) => chat.onState(state));
    this.#view.branding.onState(state);
    // If the token has just expired, a widget that nobody has seen must stop here rather than start a new conversation.
    if (state === 'retrying') this.#syncConnection();
    if (state === 'open' && this.#reportedConversationId !== this.#conversationId) {
      this.#reportedConversationId = this.#conversationId;
      runCallback('onConversation', () => this.options.onConversation?.({ id: this.#conversationId }));
    }
    const { endError } = this.#connection;
    if (state === 'ended' && endError) {
      this.#view.streamHandler.end();
      emitEvent(this.options, { type: 'error', message: endError.message });
    }
    this.#starts.settle(this.#connection, this.#conversationId);
  }

  #onEvent(event: StreamEvent): void {
    if (event.name === 'hello') {
      this.#conversationId = event.data.id;
      void this.#view.panel.labels.setLocale(event.data.locale);
    }
    this.#view.streamHandler.receive(event);
    this.#view.chat.receive(event);
    this.#view.branding.receive(event);
  }
}
