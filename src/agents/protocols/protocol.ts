import type { Outcome } from '../../tool-formats/tool-output.ts';
import type { History } from './history.ts';

/** What an agent's stream did, in no vendor's terms. Ids are unique within one reply. */
export type Happening =
  /** All of one text so far. */
  | { type: 'text'; id: string; text: string; done: boolean }
  /** `call` is the vendor's own id, which may repeat. */
  | ({ type: 'call'; id: string; call: string | undefined; tool: string | undefined } & Outcome)
  | ({ type: 'approval'; id: string; call: string | undefined } & Approval)
  | { type: 'retraction'; id: string }
  | { type: 'end'; failed: boolean };

/** A call waits for the visitor's yes or no. */
export interface Approval {
  approval: string;
  tool: string;
  title: string | undefined;
  reason: string | undefined;
  input: unknown;
}

/** What a visitor sent. */
export interface Utterance {
  id: string;
  text: string;
  decision?: { approval: string; approved: boolean } | undefined;
  /** It was sent before, and its turn failed. */
  again?: boolean | undefined;
}

export interface Exchange {
  conversation: string;
  turn: string;
  /** The endpoint's `body` and `history` settings. */
  body: Record<string, unknown>;
  withHistory: boolean;
}

/** A way of asking an agent and reading its streamed reply. Both sides write to the history. */
export interface Protocol {
  /** The request's body, or nothing if there is no request to make yet. */
  ask(history: History, utterance: Utterance, exchange: Exchange): object | undefined;
  reader(history: History): (event: unknown) => Happening[];
}
