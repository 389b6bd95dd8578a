import type { Viewer } from '../cards/draw.ts';
import { identifier } from '../config/conversation-settings.ts';
import { viewerOf } from '../conversation/answers.ts';
import type { Conversations } from '../conversation/conversations.ts';
import { HEADERS, headersOf } from '../conversation/identity.ts';

/** What a caller's key opens: one agent's tools, and with the API key every conversation. */
export interface Grant {
  agent: string;
  anyConversation: boolean;
}

/** The conversation in which a call is drawn. */
export interface Destination {
  id: string;
  epoch: string;
  /** It is not another agent's. */
  isOwn: boolean;
  identity: Record<string, string>;
  viewer: Viewer;
}

const MAX_CANDIDATES = 4;

/** The store was too slow or away, so it is not known whether there is a conversation, nor whose it is. */
export const UNKNOWN = 'unknown' as const;

export async function findDestination(
  conversations: Conversations,
  grant: Grant,
  candidates: unknown[],
): Promise<Destination | undefined> {
  const ids = new Set(candidates.flatMap((candidate) => identifier.safeParse(candidate).data ?? []));
  for (const id of [...ids].slice(0, MAX_CANDIDATES)) {
    const draft = await conversations.read(id, [HEADERS]);
    if (!draft) continue;
    const { settings, epoch } = draft.state;
    if (settings.agent !== grant.agent && !grant.anyConversation) continue;
    const isOwn = (settings.agent ?? grant.agent) === grant.agent;
    // A visitor's identity is not for another agent's tools, whichever key asks.
    return { id, epoch, isOwn, identity: isOwn ? headersOf(draft) : {}, viewer: viewerOf(draft) };
  }
  return undefined;
}
