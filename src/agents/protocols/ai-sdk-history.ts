import type { History } from './history.ts';

/** In the history, each `UIMessage` is an item with a `role`, followed by an item for each of its parts. */
export interface Item {
  role?: 'user' | 'assistant';
  id?: string;
  type?: string;
  text?: string;
  toolName?: string;
  toolCallId?: string;
  title?: string;
  state?: string;
  input?: unknown;
  url?: string;
  filename?: string;
  metadata?: unknown;
  providerExecuted?: boolean;
  preliminary?: boolean;
  approval?: { id: string; approved?: boolean; isAutomatic?: boolean; reason?: string };
}

export function lastMessage(history: History): [number, Item][] {
  const entries = history.entries<Item>();
  return entries.slice(entries.findLastIndex(([, item]) => item.role));
}

export function isOpen({ state, preliminary }: Item): boolean {
  return preliminary === true || !state?.startsWith('output-');
}

export function toolOf({ type, toolName }: Item): string | undefined {
  return toolName ?? type?.match(/^tool-(.*)/s)?.[1];
}
