/** The stream's named events and their JSON. Unnamed events are HTML fragments. */
export interface StreamEvents<ToolResult = unknown, Answer = unknown> {
  /** First on every connection. With `redraw`, all that follows replaces what the page shows. `connected`: the agent takes messages. */
  hello: {
    id: string;
    epoch: string;
    redraw: boolean;
    heartbeatMs: number;
    locale: string;
    connected: boolean;
    widget?: AgentBranding | undefined;
  };
  /** Ahead of a redraw that leaves out what last changed before this sequence number. It also ends each batch. */
  older: { before: number };
  /** The stream has caught up to `seq`. What came before a page's first `ready` is its history. */
  ready: { seq: number; now: number };
  /** For a renderer, just before the entry whose place is `at`. `seq` tells the call from one that took its place. */
  output: { at: number; seq: number; result: ToolResult; call?: string; answer?: Answer };
  /** Only to the widget that gave it. */
  answered: Answer;
  /** A call is final and its turn has finished, as of the sequence number `at`. */
  report: { at: number; result: ToolResult };
  /** For `onEvent`, after the entry whose sequence number is `at`. An answer may come again, under the same id. */
  news: { at: number; event: News<Answer> };
  /** A visitor's turn began or ended. `speech` is what a voice conversation says at its end, if no card spoke. */
  turn: { id: string; at: number; running: boolean; speech?: { text: string; lang: string } | undefined };
  /** Sent before the first card of each layout, to a reader that asked for styles. `script` names its browser script. */
  style: { layout: string; css: string; script?: string | undefined };
  ping: Record<string, never>;
}

export type News<Answer = unknown> =
  | { type: 'card'; layout: string; toolName: string }
  | { type: 'answer'; answer: Answer }
  | { type: 'message'; role: 'user' | 'assistant'; text: string };

/** What the server says of a widget's agent. `connected`: it takes messages. */
export interface AgentInfo {
  connected: boolean;
  widget?: AgentBranding | undefined;
}

/** An agent's `widget`, with its greeting drawn. */
export interface AgentBranding {
  title?: string | undefined;
  logo?: string | undefined;
  greetingHtml?: string | undefined;
  starters?: string[] | undefined;
  placeholder?: string | undefined;
}

/** What a button shows. It travels as JSON in the `data-press` of its press's entry. */
export interface PressState {
  id: string;
  call: string;
  /** The button's address in its card. */
  button: string;
  status: 'busy' | 'done' | 'failed' | 'unknown';
  once?: boolean | undefined;
  /** What the visitor is told, if it did not end well. */
  note?: string | undefined;
  /** What a screen reader is told once its work is done, since the button shows only a tick. */
  doneText?: string | undefined;
}

/** What was picked by voice. It travels as JSON in the `data-mark` of an entry of its own. */
export interface MarkState {
  /** The id of the card's element, and the sequence number of its entry. */
  card: string;
  cardSeq: number;
  part: number;
  item: number;
  variant?: number | undefined;
}
