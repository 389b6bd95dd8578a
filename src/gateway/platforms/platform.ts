import type { Limits } from '../../config/limits.ts';
import { isRecord } from '../../lib/json.ts';
import type { Problem } from '../../lib/problem.ts';

/** A request as a voice platform sent it. */
export interface Incoming {
  headers: Headers;
  body: Uint8Array;
}

/** One call of a tool, out of the platform's envelope. */
export interface ToolCall {
  /** Text that a retry of this call repeats, and no other call has. */
  fingerprint?: string | undefined;
  /** The platform's name for the tool, where one request can call several. */
  name?: string | undefined;
  body: Uint8Array;
  type: string | null;
}

/** What a tool answered, or the reason that it gave no answer that can be passed on. */
export type ToolReply = { status: number; type: string; body: Uint8Array } | Problem;

export interface Envelope {
  calls: ToolCall[];
  /** Conversation ids found in the call's metadata. */
  conversations: unknown[];
  /** The platform's response, from one reply for each call. Without it, the one reply goes back as it is. */
  wrap?(replies: ToolReply[]): object;
  /** Makes the one reply fit a limit of the platform's. The card is drawn from the reply as it came. */
  fit?(reply: ToolReply): ToolReply;
}

/** Opens a platform's request, or throws a `Problem`. */
export type Platform = (incoming: Incoming, limits: Limits, secret?: string) => Envelope;

export function jsonBody(value: unknown): Pick<ToolCall, 'body' | 'type'> {
  return { body: Buffer.from(JSON.stringify(value)), type: 'application/json' };
}

/** Platforms differ in how they spell a variable's name. */
export function conversationsIn(...metadata: unknown[]): unknown[] {
  return metadata
    .filter(isRecord)
    .flatMap((values) => [values.cuecard_conversation, values.cuecardConversation, values.conversation]);
}
