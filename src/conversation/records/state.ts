import type { ConversationSettings } from '../../config/conversation-settings.ts';

/** In the head of every conversation. */
export interface State {
  /** Tells this conversation from an erased one of the same id. */
  epoch: string;
  settings: ConversationSettings;
  /** When it began, in microseconds, for the store's list. An earlier version did not record it. */
  startedUs?: number;
  writtenAt: number;
  /** What counts against the conversation's limits. */
  entries: number;
  bytes: number;
  /** The newest call whose card takes an answer. */
  latestQuestion?: string;
  /** The newest call whose card takes an answer or has items. Each names the one before it. */
  latestPickable?: string;
  /** The server made its id, so nobody can have guessed it. */
  ownId?: boolean;
  /** The latest deadline of any `wait`. */
  heldUntil?: number;
  /** The calls of the latest waits, while their cards are open. None is waited for after `heldUntil`. */
  heldCalls?: string[];
  history?: {
    protocol: string;
    length: number;
    /** The position at which the newest reply begins. */
    replyStart?: number;
    /** It holds an approval that was granted, and that waits for the others of its step before it is sent. */
    hasUnsentGrant?: boolean;
    /** How many requests in a row only told the agent that its cards were shown. */
    unpromptedRuns?: number;
  };
  /** Calls whose cards ask for an approval and are still open. */
  approvals?: string[];
  /** Calls with a `request` whose cards are still open. */
  questions?: string[];
  /** The approvals that were granted since the visitor last wrote, with the calls of their cards. */
  granted?: { approval: string; call: string }[] | undefined;
  /** The visitor's turns that pages show as running. An earlier version did not keep this list. */
  runningTurns?: string[] | undefined;
  /** The turn whose notice offers a retry. */
  retryable?: string | undefined;
  /** The notice of the turns that were stopped since one last started. They share it. */
  stopNotice?: string | undefined;
  /** The notice which says that a message has not been delivered yet. */
  waitingNotice?: string | undefined;
  /** Grows whenever the assistant shows something, so a turn can tell whether its reply was empty. */
  replies?: number;
  /** Those of the page that last opened a stream, where they differ from the conversation's own. */
  browserTimeZone?: string | undefined;
  browserLocale?: string | undefined;
  /** A connected agent has been told of the handled presses up to this sequence number. */
  toldOfPresses?: number;
}
