import type { Limits } from '../../config/limits.ts';
import type { Approval } from '../../conversation/approvals.ts';
import type { Reference } from '../../conversation/attachments.ts';
import type { Output } from '../../conversation/questions.ts';
import type { Outcome } from '../../tool-formats/tool-output.ts';
import type { History } from './history.ts';

/** What an agent's stream did, in no vendor's terms. Ids are unique within one reply. */
export type AgentEvent =
  /** All of one text so far. */
  | { type: 'text'; id: string; text: string; done: boolean }
  /** `call` is the vendor's own id, which may repeat. `input` is the call's arguments, or their JSON. */
  | ({ type: 'call'; id: string; call: string | undefined; tool: string | undefined; input?: unknown } & Outcome)
  | ({ type: 'approval'; id: string; call: string | undefined } & Approval)
  /**
   * The reply ends by waiting for a card, so this comes just ahead of `end`. The card is drawn from `input`, where that
   * holds `client_side_data` or `tool` has a mapping. What comes of it returns as an `Output` with this `request`.
   * Under the `id` of a pending call it takes that call's place.
   */
  | {
      type: 'question';
      id: string;
      call: string | undefined;
      tool: string | undefined;
      request: string;
      expiresAt?: number | undefined;
      input: unknown;
    }
  /** All that the reply cites, once its text is complete. */
  | { type: 'sources'; id: string; sources: Reference[] }
  | ({ type: 'file'; id: string } & Reference)
  /** An event or part that is not drawn. `name` is its type. */
  | { type: 'ignored'; name: string }
  | { type: 'retraction'; id: string }
  | { type: 'end'; failed: boolean };

/** What a visitor sent. */
export interface VisitorInput {
  /** A retry has the same id, and replaces the earlier message and all that followed it. */
  id: string;
  text: string;
  /** What the visitor did on cards since the last turn. It goes just ahead of the text. */
  news?: string | undefined;
  decision?: { approval: string; approved: boolean } | undefined;
  /** In place of a message: what came of a `question`. A retry brings the same one again. */
  output?: Output | undefined;
  /** Beside a `decision` or an `output`: another card of the step has yet to give its own, so no request is due. */
  isMoreAwaited?: boolean | undefined;
  /** Beside a message: the questions that the visitor left unanswered by sending it, each as cancelled. */
  lapsed?: Output[] | undefined;
}

export interface RequestOptions {
  conversation: string;
  turn: string;
  /** The endpoint's `body` and `history` settings. */
  body: Record<string, unknown>;
  withHistory: boolean;
}

/** A way of asking an agent and reading its streamed reply. Both sides write to the history. */
export interface Protocol {
  /** Adds the input to the history and returns the request's body, or nothing while a card is still awaited. */
  buildRequest(history: History, input: VisitorInput, exchange: RequestOptions): object | undefined;
  /** The ids of approvals that were granted, and whose calls have no result. */
  unfinishedApprovals?(history: History): string[];
  /** Whether the refusal of what is open needs a request of its own, as the agent would lose a message beside it. */
  refusesInOwnRun?(history: History): boolean;
  /** Returns a function that reads each of one reply's events. */
  reader(history: History, limits: Limits): (event: unknown) => AgentEvent[];
}
