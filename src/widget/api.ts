// The widget's public types. The build ships this file as widget.d.ts, so it imports nothing.

export type ToolResult =
  { toolName: string; status: 'success'; output: unknown } | { toolName: string; status: 'error'; error: string };

export interface Answer {
  id: string;
  call: string;
  tool: string;
  action: 'submit' | 'cancel' | 'press';
  value: unknown;
  /** The answer in the visitor's language, ready to hand to an agent. */
  text: string;
  /** What the card asked, if it said. */
  question?: string;
  source: 'widget' | 'api';
  /** For a press: its action's `name`, `tool` or `page`. */
  name?: string;
  /** For a press: the value of the variant that was picked. */
  variant?: unknown;
  /** The press has called its tool or the page, and the agent must not do so again. */
  handled?: true;
  outcome?: { status: 'done' | 'failed'; unknown?: true; reply?: unknown };
}

/** History fires no `card`, `answer` or `message`. */
export type AgentEvent =
  /** A new card is final. */
  | { type: 'card'; layout: string; toolName: string }
  /** A card was answered or pressed, in any tab or by the API. A handled press is told once it has ended. */
  | { type: 'answer'; answer: Answer }
  /** A new message is complete. */
  | { type: 'message'; role: 'user' | 'assistant'; text: string }
  | { type: 'unread'; count: number }
  | { type: 'open' }
  | { type: 'close' }
  /** The widget cannot start or go on. */
  | { type: 'error'; message: string };

/** A press on a button that has `page`, which is its `name`. */
export interface PageAction {
  name: string;
  value: unknown;
  variant?: unknown;
}

/** The requests are checked as the card's own controls are, and reject with the cause. */
export interface RendererContext {
  requestSubmit(value: unknown): Promise<Answer>;
  requestCancel(): Promise<Answer>;
  /** The renderer runs again when this changes. */
  answer: Answer | undefined;
}

/** A string is shown as text. `null`, or a throw, leaves the server's card. */
export type UiRenderer = (result: ToolResult, context: RendererContext) => Node | string | null;

/** The keys of an agent's `widget`. Here they win over the agent's, and an empty one removes the agent's. */
export interface BrandingOptions {
  /** Heads the widget, and names it for a screen reader. */
  title?: string;
  /** The URL of an image, shown before the title. */
  logo?: string;
  /** Markdown that stands first in every conversation. It is not stored, spoken or sent to the agent. */
  greeting?: string;
  /** Texts offered until the visitor has written. A tap sends one. */
  starters?: readonly string[];
  /** Shown in the empty message box. */
  placeholder?: string;
}

export interface AgentOptions extends BrandingOptions {
  /** Tells several widgets apart. For `initStandard`, it is the element's id. */
  id?: string;
  /** Joins a conversation that your backend made. A function is called when first needed, after expiry and on reset. */
  token?: string | (() => string | Promise<string>);
  /** Without a token: starts a conversation with this agent, and resumes it after a reload. */
  agentName?: string;
  /** On start, resume and reset, with the id to hand to your pipeline. */
  onConversation?(conversation: { id: string }): void;
  /** Once for each completed call, after its turn has finished, and never for history. */
  onToolResult?(result: ToolResult): void;
  /** By tool name. They draw as soon as output arrives, history included. */
  uiRenderers?: Record<string, UiRenderer>;
  /** The visitor answered a card in this widget. */
  onAnswer?(answer: Answer): void;
  /** What happens in the conversation and to the widget. Each event fires once in each open tab. */
  onEvent?(event: AgentEvent): void;
  /** Does the work of a `page` button, which is busy until this settles. The agent is told what it resolves to. */
  onAction?(action: PageAction): unknown;
  /** A closed bubble or popup opens when a new card arrives. */
  autoOpen?: boolean;
  /** A bubble's corner. By default it is on the right, or on the left of a right-to-left page. */
  position?: 'right' | 'left';
  /** `false` hides a bubble's button, for a site that calls `open` from its own. */
  launcher?: boolean;
  /** `false` where the voice platform speaks for itself. */
  speech?: boolean;
  /** The name of a voice, used for text in its language. */
  voice?: string;
  /** 1 is the voice's usual speed. */
  rate?: number;
  /** Defaults to the conversation's, then the browser's. */
  locale?: string;
  /** `auto`, the default, follows the visitor's system. */
  theme?: 'light' | 'dark' | 'auto';
}

/** Each init may come before or after its element, and may be repeated. Without an `id`, a command goes to all. */
export interface AgentApi {
  initStandard(options?: AgentOptions): void;
  initBubble(options?: AgentOptions): void;
  initPopup(options?: AgentOptions): void;
  open(id?: string): void;
  close(id?: string): void;
  toggle(id?: string): void;
  /** Leaves the conversation for a new one. */
  reset(id?: string): void;
  /** Starts or resumes the first widget's conversation, without opening anything. */
  start(id?: string): Promise<{ id: string }>;
  /** Sends a message as the visitor, from the first widget. Resolves once it is stored, and rejects with the cause. */
  send(text: string, id?: string): Promise<void>;
}

declare global {
  interface DocumentEventMap {
    'agent:speechstart': Event;
    'agent:speechend': Event;
  }
}
