import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { Problem } from '../lib/problem.ts';
import type { Conversations } from './conversations.ts';
import { scheduleExpiry } from './expiry.ts';
import { storeHeaders } from './identity.ts';
import { issueToken, TOKENS } from './tokens.ts';

interface StartOptions extends ConversationSettings {
  id?: string | undefined;
  headers?: Record<string, string> | undefined;
}

interface Started {
  id: string;
  token: string;
  created: boolean;
}

/** Starts a conversation, or gives a known one another token. */
export function startConversation(
  conversations: Conversations,
  { id: given, headers, ...settings }: StartOptions,
): Promise<Started> {
  const id = given ?? randomUUID();
  return conversations.changeOrCreate(id, [TOKENS], (draft) => {
    if (draft.exists) {
      const current = draft.settings;
      checkUnchanged(settings, { ...current, shareOutput: current.shareOutput ?? true });
    } else {
      draft.state.settings = settings;
      draft.state.startedUs = nextStart(draft.now);
      draft.state.ownId = given === undefined;
      scheduleExpiry(draft);
    }
    if (headers) storeHeaders(draft, headers);
    return { id, token: issueToken(draft, id), created: !draft.exists };
  });
}

let lastStartUs = 0;

/** Conversations that one process starts within a millisecond keep their order. */
function nextStart(now: number): number {
  lastStartUs = Math.floor((lastStartUs + 1) / 1000) === now ? lastStartUs + 1 : now * 1000;
  return lastStartUs;
}

function checkUnchanged(given: ConversationSettings, stored: Record<string, unknown>): void {
  const errors = Object.entries(given)
    .filter(([name, value]) => value !== undefined && !isDeepStrictEqual(value, stored[name]))
    .map(([path]) => ({ path, message: 'differs from what the conversation started with' }));
  if (errors.length > 0) throw new Problem(409, 'This conversation exists, with other settings.', errors);
}
