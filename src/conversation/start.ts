import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import type { Draft } from './draft.ts';
import { scheduleExpiry } from './expiry.ts';
import { settingsOf } from './settings.ts';
import { issueToken, TOKENS } from './tokens.ts';

interface Start extends ConversationSettings {
  id?: string | undefined;
  headers?: Record<string, string> | undefined;
}

export interface Started {
  id: string;
  token: string;
  created: boolean;
}

/** Starts a conversation, or gives a known one another token. */
export function startConversation(services: Services, { id: given, headers, ...settings }: Start): Promise<Started> {
  const { agents, conversations, limits } = services;
  const id = given ?? randomUUID();
  if (settings.agent !== undefined && !agents.has(settings.agent)) {
    throw new Problem(404, 'No agent has this name.', [{ path: 'agent', message: 'is not in CUECARD_CONFIG' }]);
  }
  return conversations.changeOrCreate(id, [TOKENS], (draft) => {
    if (draft.exists) {
      const current = settingsOf(services, draft.state);
      checkUnchanged(settings, { ...current, shareOutput: current.shareOutput ?? true });
    } else {
      draft.state.settings = settings;
      draft.state.ownId = given === undefined;
      scheduleExpiry(draft, limits);
    }
    if (headers) keepHeaders(draft, headers);
    return { id, token: issueToken(draft, id), created: !draft.exists };
  });
}

/** Whoever could guess the id could have a tool called in this visitor's name. */
function keepHeaders(draft: Draft, headers: Record<string, string>): void {
  const message = 'need an id that the server made: leave "id" out';
  if (draft.state.ownId) draft.keep('headers', '', headers);
  else if (Object.keys(headers).length > 0)
    throw new Problem(422, `headers: ${message}`, [{ path: 'headers', message }]);
}

function checkUnchanged(given: ConversationSettings, stored: Record<string, unknown>): void {
  const errors = Object.entries(given)
    .filter(([name, value]) => value !== undefined && !isDeepStrictEqual(value, stored[name]))
    .map(([path]) => ({ path, message: 'differs from what the conversation started with' }));
  if (errors.length > 0) throw new Problem(409, 'This conversation exists, with other settings.', errors);
}
