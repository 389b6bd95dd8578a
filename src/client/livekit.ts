import type { Conversation } from './conversation.ts';
import { describeFailure } from './error.ts';

/** What is used of an `AgentSession` of `@livekit/agents`. */
export interface LiveKitSession {
  on(event: string, listener: (event: never) => void): unknown;
  off(event: string, listener: (event: never) => void): unknown;
}

export interface LiveKitOptions {
  /** `false` shows only the tools' results. */
  transcript?: boolean;
  /** Called for each result or line that could not be shown. The default prints a warning. */
  onError?(error: unknown): unknown;
}

interface ToolsExecuted {
  functionCallOutputs: { name: string; output: string; isError: boolean }[];
}

interface ItemAdded {
  item: { role?: string; textContent?: string };
}

/** So that a long outage cannot fill the agent's memory. */
const MAX_WAITING = 100;

/**
 * Shows a LiveKit agent's tool results and transcript, in the order in which they happen. Nothing that happens to
 * Cuecard fails or delays the call. The function that it returns stops it, and resolves once all is sent or given up on.
 *
 * @example
 * const stop = showLiveKit(session, cuecard.conversation(id));
 */
export function showLiveKit(
  session: LiveKitSession,
  conversation: Conversation,
  { transcript = true, onError = warn }: LiveKitOptions = {},
): () => Promise<void> {
  let queue = Promise.resolve();
  let waiting = 0;

  function report(error: unknown): void {
    // The handler's own failure must not reach the session, or the process.
    (async () => onError(error))().catch(() => {});
  }

  function enqueue(send: () => Promise<unknown>): void {
    if (waiting >= MAX_WAITING) {
      report(new RangeError(`${MAX_WAITING} results and lines are waiting for Cuecard, so this one was dropped.`));
      return;
    }
    waiting++;
    queue = queue
      .then(send)
      .catch(report)
      .then(() => void waiting--);
  }

  function onTools({ functionCallOutputs }: ToolsExecuted): void {
    // Each gets a new call id, because some models number their calls afresh in each turn.
    for (const { name: tool, output, isError } of functionCallOutputs)
      enqueue(() => (isError ? conversation.fail(output, { tool }) : conversation.post(returned(output), { tool })));
  }

  function onItem({ item: { role, textContent: text } }: ItemAdded): void {
    if ((role === 'user' || role === 'assistant') && text?.trim()) enqueue(() => conversation.message({ role, text }));
  }

  session.on('function_tools_executed', onTools);
  if (transcript) session.on('conversation_item_added', onItem);
  return () => {
    session.off('function_tools_executed', onTools);
    session.off('conversation_item_added', onItem);
    return queue;
  };
}

/** LiveKit encodes what a tool returns as JSON, even if that is JSON text already. */
function returned(output: string): unknown {
  try {
    const value: unknown = JSON.parse(output);
    return typeof value === 'object' ? output : value;
  } catch {
    return output;
  }
}

function warn(error: unknown): void {
  const cause = error instanceof RangeError ? error.message : describeFailure(error);
  console.warn(`Cuecard did not get a part of the call: ${cause}`);
}
