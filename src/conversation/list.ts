import { Problem } from '../lib/problem.ts';
import type { ListPlace, Store } from '../store/store.ts';
import type { State } from './records.ts';

export const DEFAULT_LIST_LIMIT = 50;
export const MAX_LIST_LIMIT = 200;

export interface ListOptions {
  agent?: string | undefined;
  /** The `next` of an earlier page. */
  after?: string | undefined;
  limit?: number | undefined;
}

/** Times are milliseconds since 1970. */
interface ConversationSummary {
  id: string;
  agent: string | null;
  startedAt: number;
  writtenAt: number;
}

export interface ConversationList {
  conversations: ConversationSummary[];
  next: string | null;
  /** Conversations that an earlier version stored may still be on their way into the list. */
  incomplete: boolean;
}

export async function listConversations(store: Store, options: ListOptions): Promise<ConversationList> {
  const { agent, after, limit = DEFAULT_LIST_LIMIT } = options;
  const { conversations, next, incomplete } = await store.list({
    agent,
    after: after ? placeOf(after) : undefined,
    limit,
  });
  return {
    conversations: conversations.map(({ id, startedUs, state }) => {
      const { settings, writtenAt }: State = JSON.parse(state);
      // An earlier version's start is estimated, and the estimate may be a little late.
      return {
        id,
        agent: settings.agent ?? null,
        startedAt: Math.min(Math.floor(startedUs / 1000), writtenAt),
        writtenAt,
      };
    }),
    next: next ? `${next.startedUs}.${Buffer.from(next.id).toString('base64url')}` : null,
    incomplete,
  };
}

function placeOf(cursor: string): ListPlace {
  const [, time, id] = cursor.match(/^(\d{1,16})\.([\w-]+)$/) ?? [];
  if (id && Number.isSafeInteger(Number(time)))
    return { startedUs: Number(time), id: Buffer.from(id, 'base64url').toString() };
  const message = 'is not the "next" of a page of this list';
  throw new Problem(422, `after: ${message}`, [{ path: 'after', message }]);
}
