import type { AgentOptions } from './api.ts';
import type { AgentInfo, ConnectionState, StreamEvent } from './connection.ts';
import type { CreateBranding, DrawBranding } from './on-demand/branding.ts';
import { load } from './on-demand.ts';
import type { Panel } from './panel.ts';
import { parseHtml } from './parse-html.ts';
import type { Requests } from './requests.ts';

interface BrandingLoaderHooks {
  options(): AgentOptions;
  send(text: string): Promise<void>;
  /** Settles once a bubble or popup has drawn its heading. */
  shell(): Promise<unknown> | undefined;
}

const BRANDING_OPTIONS = ['title', 'logo', 'greeting', 'starters', 'placeholder'] as const;

/**
 * Loads the script for a title, logo, greeting, starters or placeholder, if the page or the agent has one. Until that
 * is known and drawn, `data-waiting` holds the panel back for a moment, so that it does not open with no name.
 */
export class BrandingLoader {
  readonly #panel: Panel;
  readonly #requests: Requests;
  readonly #hooks: BrandingLoaderHooks;
  #script: Promise<DrawBranding> | undefined;
  #agent: AgentInfo | undefined;
  #prefetchedAgentName: string | undefined;
  /** Whether the history has arrived. Starters wait for it, since it may show that the visitor has written. */
  #caughtUp = false;
  #unreachable = false;

  constructor(panel: Panel, requests: Requests, hooks: BrandingLoaderHooks) {
    this.#panel = panel;
    this.#requests = requests;
    this.#hooks = hooks;
    panel.frame.toggleAttribute('data-waiting', true);
  }

  /** For a closed bubble or popup that has no conversation yet, and so no stream to learn from. */
  async prefetch(): Promise<void> {
    const { agentName, token } = this.#hooks.options();
    if (token || !agentName || agentName === this.#prefetchedAgentName) return;
    this.#prefetchedAgentName = agentName;
    const before = this.#agent;
    const agent = await fetch(this.#requests.url(`v1/widget/agent?agent=${encodeURIComponent(agentName)}`))
      .then((response) => (response.ok ? response.json() : undefined))
      // Starting the conversation reports the cause.
      .catch(() => {});
    if (!agent || this.#agent !== before || agentName !== this.#prefetchedAgentName) return;
    this.#agent = agent;
    this.#caughtUp = true;
    await this.update();
  }

  receive({ name, data }: StreamEvent): void {
    if (name === 'hello') this.#agent = data;
    else if (name === 'ready') this.#caughtUp = true;
    else return;
    void this.update();
  }

  onState(state: ConnectionState): void {
    this.#unreachable = state === 'retrying' || state === 'ended';
    if (this.#unreachable && !this.#agent) void this.update();
  }

  /** Another conversation is about to be shown. */
  clear(): void {
    this.#caughtUp = false;
    void this.update();
  }

  async update(): Promise<void> {
    const options = this.#hooks.options();
    const isKnown = this.#agent || this.#unreachable || options.title;
    if (this.#agent?.widget || BRANDING_OPTIONS.some((key) => options[key] !== undefined)) {
      // The script gets `parseHtml` from here, since a page may make its Trusted Types policy only once.
      this.#script ??= Promise.all([load<CreateBranding>('branding'), this.#hooks.shell()]).then(([create]) =>
        create({ panel: this.#panel, requests: this.#requests, send: this.#hooks.send, parseHtml }),
      );
    }
    try {
      if (this.#script) await (await this.#script)(this.#hooks.options(), this.#agent, this.#caughtUp);
    } catch (error) {
      console.warn(error);
      this.#script = undefined;
    }
    if (isKnown) this.#panel.frame.removeAttribute('data-waiting');
  }
}
