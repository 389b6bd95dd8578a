import { hash, randomBytes } from 'node:crypto';
import type { Agent } from '../config/agents.ts';
import type { ConversationSettings } from '../config/conversation-settings.ts';
import { Problem } from '../lib/problem.ts';
import type { Head } from '../store/store.ts';
import type { Conversations } from './conversations.ts';
import type { Draft } from './draft.ts';
import { keyOf, type State } from './records.ts';

export const TOKENS = keyOf('tokens');
const TOKENS_KEPT = 100;

/** The conversation that a visitor's token opened, as it was at that moment. */
export interface Visit {
  id: string;
  epoch: string;
  head: Pick<Head, 'seq'>;
  state: State;
  agent: Agent | undefined;
  settings: ConversationSettings;
}

/** A token is its conversation's id and a secret, so finding it needs no index. */
export function issueToken(draft: Draft, id: string): string {
  const token = `${Buffer.from(id).toString('base64url')}.${randomBytes(24).toString('base64url')}`;
  const hashes = draft.get('tokens')?.record ?? [];
  draft.keep('tokens', '', [...hashes, digest(token)].slice(-TOKENS_KEPT));
  return token;
}

export async function openWithToken(conversations: Conversations, token: string): Promise<Visit> {
  const id = Buffer.from(token.split('.', 1)[0] ?? '', 'base64url').toString();
  const draft = await conversations.read(id, [TOKENS]);
  if (!draft?.get('tokens')?.record.includes(digest(token))) {
    throw new Problem(401, 'This token opens no conversation. It is wrong, or its conversation has ended.');
  }
  const { state, agent, settings, expectedSeq } = draft;
  return { id, epoch: state.epoch, head: { seq: expectedSeq }, state, agent, settings };
}

function digest(token: string): string {
  return hash('sha256', token, 'base64url');
}
