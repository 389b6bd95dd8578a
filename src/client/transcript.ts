import type { Answer } from './answers.ts';
import type { Issue } from './error.ts';

export interface ListOptions {
  agent?: string;
  /** An earlier page's `next`. */
  after?: string | null;
  /** From 1 to 200. Default 50. */
  limit?: number;
  signal?: AbortSignal;
}

export interface ConversationList {
  /** Newest first. Times are ISO 8601. */
  conversations: { id: string; agent: string | null; startedAt: string; writtenAt: string }[];
  next: string | null;
  /** Conversations that an earlier version stored may be missing for now. */
  incomplete?: true;
}

export interface Transcript {
  entries: TranscriptEntry[];
  next: string | null;
}

export type TranscriptEntry = MessageEntry | CallEntry | AnswerEntry;

interface MessageEntry {
  type: 'message';
  at: string;
  id: string;
  role: 'user' | 'assistant';
  text: string;
  turn?: string;
  partial?: true;
  /** Sources or a file, in place of a text. */
  attachments?: unknown;
  webhook?: WebhookTries;
}

interface CallEntry {
  type: 'call';
  at: string;
  endedAt?: string;
  call: string;
  tool: string;
  turn?: string;
  status: 'pending' | 'partial' | 'success' | 'error';
  input?: unknown;
  /** Its input was too long to keep. */
  inputOmitted?: true;
  output?: unknown;
  error?: string;
  warnings: Issue[];
  moreWarnings?: number;
  /** Why it shows no card. */
  noCard?: 'withdrawn' | 'replaced' | 'error' | 'interrupted' | 'pending' | 'refused' | 'mapping' | 'plain';
}

interface AnswerEntry {
  type: 'answer';
  at: string;
  answer: Answer;
  /** For a press: how it stands now. */
  status?: 'busy' | 'done' | 'failed' | 'unknown';
  webhook?: WebhookTries;
}

interface WebhookTries {
  count: number;
  /** The first try and the latest ones. */
  tries: {
    id: string;
    at: string;
    durationMs: number;
    status?: number;
    cause?: string;
    outcome: 'delivered' | 'retried' | 'abandoned' | 'stopped';
  }[];
}

/** A `JSON.parse` reviver. An integer too long for a number, such as an id, keeps its digits as text. */
export function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isImprecise =
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '');
  return isImprecise ? context?.source : value;
}
