import type { Attachments } from '../attachments.ts';
import type { Input } from './delivery.ts';

export interface TurnRecord {
  open: string[];
  /** Calls that wait for the finish to be reported, in the order in which they became final. */
  finals: string[];
  finished: boolean;
  silentAt: number;
  /** Set if a visitor started it. A `leased` turn is a connected agent's, whose run times it out in place of a job. */
  asked?: 'webhook' | 'leased';
  /** The assistant's lines, for a visitor's turn in which no card has spoken. */
  lines?: string[];
  /** Calls whose cards have audio text. */
  spoken?: string[];
  /** The calls of a visitor's turn that a retry withdraws. */
  calls?: string[];
  /** `State.replies` when the agent was asked. Absent if no reply is due. */
  repliesBefore?: number;
  /** Set if the visitor stopped it: the id of the notice that says so. */
  stopNotice?: string | undefined;
  /** The place of the card whose button began it. */
  pressedAt?: number | undefined;
}

export interface NoticeRecord {
  /** Absent once the notice is withdrawn. */
  outcome?: 'interrupted' | 'failed' | 'stopped' | 'empty' | 'waiting' | 'ambiguous';
  /** For `stopped`: how many messages never went to the agent. */
  unsent?: number;
  /** What a retry would send. */
  retry?: Input | undefined;
}

export interface MessageRecord {
  role: 'user' | 'assistant';
  turn?: string | undefined;
  /** It has these in place of a text. */
  attachments?: Attachments | undefined;
  /** More of it is on its way. */
  partial?: boolean | undefined;
  /** Its stream ended first. The same stream, pushed again, may complete it. */
  cut?: boolean | undefined;
  /** Posted as partial and not yet ended: when it stops being shown as growing. */
  silentAt?: number | undefined;
}
