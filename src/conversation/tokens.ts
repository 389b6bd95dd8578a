import { hash, randomBytes } from 'node:crypto';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { Problem } from '../lib/problem.ts';
import type { Services } from '../services.ts';
import type { Head } from '../store/store.ts';
import type { Draft } from './draft.ts';
import { decode, keyOf, type State, stateOf } from './records.ts';
import { settingsOf } from './settings.ts';

export const TOKENS = keyOf('tokens');
const TOKENS_KEPT = 100;

/** The conversation that a token opened. */
export interface Visit {
  id: string;
  head: Head;
  state: State;
  settings: ConversationSettings;
}

/** A token is its conversation's id and a secret, so finding it needs no index. */
export function issueToken(draft: Draft, id: string): string {
  const token = `${Buffer.from(id).toString('base64url')}.${randomBytes(24).toString('base64url')}`;
  const hashes = draft.get('tokens')?.record ?? [];
  draft.keep('tokens', '', [...hashes, digest(token)].slice(-TOKENS_KEPT));
  return token;
}

export async function openWithToken(services: Services, token: string): Promise<Visit> {
  const id = Buffer.from(token.split('.', 1)[0] ?? '', 'base64url').toString();
  const snapshot = await services.store.get(id, [TOKENS]);
  const tokens = snapshot?.entries[0];
  if (!snapshot || !tokens || !decode('tokens', tokens).record.includes(digest(token))) {
    throw new Problem(401, 'This token opens no conversation. It is wrong, or its conversation has ended.');
  }
  const state = stateOf(snapshot.head);
  return { id, head: snapshot.head, state, settings: settingsOf(services, state) };
}

function digest(token: string): string {
  return hash('sha256', token, 'base64url');
}
