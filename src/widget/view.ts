import type { AgentOptions } from './api.ts';
import { BrandingLoader } from './branding-loader.ts';
import { emitEvent } from './callbacks.ts';
import { ChatLoader } from './chat-loader.ts';
import { element } from './dom.ts';
import type { InitialView, Shape } from './loader/initial-view.ts';
import type { Session } from './loader/session.ts';
import type { StreamOpener } from './loader/stream-opener.ts';
import { reportMissing } from './on-demand.ts';
import { Panel } from './panel.ts';
import { Requests } from './requests.ts';
import { ShellLoader } from './shell-loader.ts';
import { SpeechElection } from './speech/election.ts';
import { Narrator } from './speech/narrator.ts';
import { StreamHandler } from './stream-handler.ts';
import { Swapper } from './swapper.ts';
import type { Tabs } from './tabs.ts';

/** What `WidgetLoader` hands over to the widget. The session and the opener may already have requests under way. */
export interface WidgetParts {
  shape: Shape;
  options: AgentOptions;
  initialView: InitialView;
  session: Session;
  /** Identifies this widget in its requests. */
  sender: string;
  opener: StreamOpener;
}

interface Owner {
  options: AgentOptions;
  isOpen: boolean;
  setOpen(open: boolean, isAutomatic?: boolean): void;
  start(): Promise<unknown>;
  send(text: string): Promise<void>;
}

/** The parts of a widget that the visitor sees and hears, wired together. */
export class View {
  readonly requests: Requests;
  readonly panel: Panel;
  readonly narrator: Narrator;
  readonly election: SpeechElection;
  readonly branding: BrandingLoader;
  readonly streamHandler: StreamHandler;
  readonly swapper: Swapper;
  readonly chat: ChatLoader;
  readonly shell: ShellLoader | undefined;
  /** What goes in the shadow root: the panel, or for a bubble or popup a box around it. */
  readonly content: HTMLElement;

  constructor(widget: Owner, { shape, initialView, session, sender }: WidgetParts, tabs: Tabs, reconnect: () => void) {
    const requests = new Requests(session, () => widget.options, sender);
    this.requests = requests;
    const panel = new Panel({ requests, options: () => widget.options }, initialView.css);
    this.panel = panel;
    this.narrator = new Narrator(panel, () => widget.options);
    this.election = new SpeechElection(this.narrator, tabs);
    this.branding = new BrandingLoader(panel, requests, {
      options: () => widget.options,
      send: (text) => widget.send(text),
      shell: () => this.shell?.loaded,
    });
    this.streamHandler = new StreamHandler(panel, this.narrator, this.election, requests, {
      options: () => widget.options,
      isInView: () => !document.hidden && (this.shell ? widget.isOpen : panel.frame.offsetWidth > 0),
      swap: (html, signal) => this.swapper.swap(html, signal),
      onNewCard: () => widget.options.autoOpen && !widget.isOpen && widget.setOpen(true, true),
      onCount: (count) => {
        this.shell?.use((shell) => shell.setUnread(count));
        emitEvent(widget.options, { type: 'unread', count });
      },
    });
    this.swapper = new Swapper(this.streamHandler.feed, {
      body: panel.frame,
      requests,
      place: (fragment, morph) => this.streamHandler.place(fragment, morph),
    });
    const retriedBy = shape === 'standard' ? 'The next connection or call to send()' : 'The next call to open()';
    // `widget.start` keeps waiting while getting a token fails, but `send` must reject with that failure.
    const start = (): Promise<unknown> => Promise.all([widget.start(), session.getToken()]);
    this.chat = new ChatLoader({
      parts: () => [panel, this.streamHandler.feed, this.narrator, requests, start],
      onFailure: (cause) => reportMissing(widget.options, 'widget-chat.js', retriedBy, cause),
      reconnect,
    });
    this.content = shape === 'standard' ? panel.frame : initialView.box;
    if (shape !== 'standard') {
      initialView.box.append(element('div', { hidden: '' }, panel.frame));
      const parts = {
        shape,
        panel,
        box: initialView.box,
        launcher: initialView.launcher,
        widget,
        narrator: this.narrator,
        onShown: () => this.streamHandler.feed.showNewest(),
      };
      this.shell = new ShellLoader(parts, (cause) =>
        reportMissing(widget.options, 'widget-shell.js', retriedBy, cause),
      );
    }
  }
}
