import type { AgentOptions } from '../api.ts';
import type { CreateWidget } from '../on-demand/core.ts';
import { load, reportMissing } from '../on-demand.ts';
import { namesOtherConversation } from '../option-changes.ts';
import { setPageState } from '../page-state.ts';
import { requestUrl } from '../request-url.ts';
import { firstStreamUrl } from '../stream-url.ts';
import type { Widget } from '../widget.ts';
import { InitialView, type Shape } from './initial-view.ts';
import { isolateEvents } from './isolate-events.ts';
import { memory } from './memory.ts';
import { Session } from './session.ts';
import { StreamOpener } from './stream-opener.ts';

const RETRY_MS = 10_000;
const pageState = { memory, isolateEvents };
setPageState(pageState);

/** widget-core.js, loaded once for all the page's widgets. A retry has another URL, and so would be a second copy. */
let core: Promise<CreateWidget> | undefined;

// A standard widget always needs it, so the download starts before any widget is set up. `#load` reports a failure.
if (document.querySelector('agent-standard')) load('core', []).catch(() => {});

interface Call {
  run(widget: Widget): void;
  /**
   * Given for a call that returns a promise. If widget-core.js fails, such a call is rejected, and others stay queued.
   */
  reject?(error: Error): void;
}

/** Stands in for a widget until it is needed, then loads it and passes on the calls made meanwhile, in order. */
export class WidgetLoader {
  host: HTMLElement | undefined;
  options: AgentOptions = {};
  readonly #shape: Shape;
  readonly #initialView: InitialView;
  readonly #session = new Session(() => this.options);
  readonly #sender = Math.random().toString(36).slice(2);
  readonly #opener = new StreamOpener();
  #widget: Widget | undefined;
  #calls: Call[] = [];
  #listeners: AbortController | undefined;
  #isOpen = false;
  #isLoading = false;
  #isConnecting = false;
  /** Set once loading has failed. */
  #retryTimer: number | undefined;

  constructor(shape: Shape) {
    this.#shape = shape;
    this.#initialView = new InitialView(shape);
    const { launcher } = this.#initialView;
    // It goes by what the visitor sees, so that a second click does not close a panel that is still loading.
    launcher.onclick = ({ detail }): unknown => detail < 2 && this.setOpen(launcher.ariaExpanded !== 'true');
    for (const type of ['pointerenter', 'focus']) launcher.addEventListener(type, () => this.#load());
  }

  get isOpen(): boolean {
    return this.#widget?.isOpen ?? this.#isOpen;
  }

  /** Puts the widget on an element, or takes it off the page, with its latest options. */
  show(host: HTMLElement | undefined, options: AgentOptions): void {
    const before = { host: this.host, options: this.options };
    if (host || !this.host) this.options = options;
    this.host = host;
    this.#initialView.place(this.options);
    if (this.#widget) {
      this.#widget.show(host, options);
      return;
    }
    if (namesOtherConversation(before.options, this.options)) this.#disconnect();
    if (host !== before.host) this.#moveTo(host);
    void this.#initialView.translate(this.options);
    this.#loadIfNeeded();
  }

  setOpen(open: boolean): void {
    if (this.#shape === 'standard') return;
    // Stored now, since the visitor may leave the page before widget-core.js has come.
    if (this.#shape === 'bubble') memory.setBubbleOpen(this.options.id, open);
    // widget-shell.js clears this once the panel is open.
    this.#initialView.launcher.ariaBusy = String(open);
    if (!this.#widget && !open && !this.#isOpen) return;
    this.#isOpen = open;
    this.#call({ run: (widget) => widget.setOpen(open) });
  }

  start(): Promise<{ id: string }> {
    return this.#callAsync((widget) => widget.start());
  }

  send(text: string): Promise<void> {
    return this.#callAsync((widget) => widget.send(text));
  }

  /** The token is forgotten at once, since a site signs its visitor out and leaves the page. */
  reset(): void {
    this.#session.reset();
    if (this.#widget) this.#widget.onReset();
    else this.#disconnect();
    if (this.#calls.length > 0) this.#calls.push({ run: (widget) => widget.onReset() });
  }

  #callAsync<Result>(run: (widget: Widget) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => this.#call({ run: (widget) => resolve(run(widget)), reject }));
  }

  #call(call: Call): void {
    if (this.#widget && this.#calls.length === 0) call.run(this.#widget);
    else {
      this.#calls.push(call);
      void this.#load();
      this.#connect();
    }
  }

  #moveTo(host: HTMLElement | undefined): void {
    this.#listeners?.abort();
    this.#opener.discard();
    if (!host) return;
    this.#initialView.moveTo(host);
    this.#listeners = new AbortController();
    const { signal } = this.#listeners;
    memory.onChange(() => this.#loadIfNeeded(), signal);
    for (const type of ['pageshow', 'online']) addEventListener(type, () => this.#loadIfNeeded(), { signal });
  }

  #loadIfNeeded(): void {
    const { token, autoOpen, id } = this.options;
    const isStandard = this.#shape === 'standard';
    const shouldListen = this.#session.canResume || (token && autoOpen);
    const isOpen = this.#isOpen || (this.#shape === 'bubble' && memory.isBubbleOpen(id));
    if (!this.host || !(isStandard || shouldListen || isOpen)) return;
    void this.#load();
    // A widget that nobody has seen may join a conversation, but never creates one.
    if (shouldListen || isOpen || this.host.offsetWidth > 0) this.#connect();
  }

  /** Gets the token and opens the stream while widget-core.js downloads, so that the download adds no round trip. */
  #connect(): void {
    if (this.#isConnecting || this.#widget || !this.host || this.#retryTimer) return;
    this.#isConnecting = true;
    // Deferred, since the page's script may go on to give other options, or to call `reset()`.
    queueMicrotask(async () => {
      if (!this.#isConnecting || this.#widget) return;
      const token = await this.#session.getTokenEarly().catch(() => {});
      if (token && token === this.#session.token && this.host && !this.#widget)
        this.#opener.openEarly(requestUrl(firstStreamUrl(this.options, token), this.options, this.#sender), token);
    });
  }

  #disconnect(): void {
    this.#isConnecting = false;
    this.#session.drop();
    this.#opener.discard();
  }

  async #load(): Promise<void> {
    if (this.#isLoading || this.#widget) return;
    this.#isLoading = true;
    core ??= load<CreateWidget>('core');
    // Prefetches widget-shell.js. `ShellLoader` loads it again, and reports any failure.
    if (this.#shape !== 'standard') load('shell', []).catch(() => {});
    const create = await core.catch((cause) => this.#onFailure(cause));
    this.#isLoading = false;
    if (!create) return;
    this.#listeners?.abort();
    const widget = create(pageState, {
      shape: this.#shape,
      options: this.options,
      initialView: this.#initialView,
      session: this.#session,
      sender: this.#sender,
      opener: this.#opener,
    });
    this.#widget = widget;
    widget.show(this.host, this.options);
    for (let call = this.#calls.shift(); call; call = this.#calls.shift()) call.run(widget);
  }

  /** Only the first failure is reported to the page. */
  #onFailure(cause: unknown): void {
    core = undefined;
    this.#opener.discard();
    const isFirst = !this.#retryTimer;
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#loadIfNeeded(), RETRY_MS);
    for (const { reject } of this.#calls)
      reject?.(new Error('Cuecard: widget-core.js could not be loaded.', { cause }));
    this.#calls = this.#calls.filter(({ reject }) => !reject);
    if (isFirst) queueMicrotask(() => reportMissing(this.options, 'widget-core.js', 'The widget', cause));
  }
}
