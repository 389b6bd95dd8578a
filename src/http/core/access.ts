import { hash, timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import type { Agent, Agents } from '../../config/agents.ts';
import type { Grant } from '../../gateway/destination.ts';
import { memoize } from '../../lib/memoize.ts';
import { Problem } from '../../lib/problem.ts';
import { param } from './route.ts';

const digestOfSecret = memoize(digestOf);

export function bearerOf(c: Context): string {
  const credential = c.req.header('Authorization')?.match(/^Bearer\s+(\S+)$/i)?.[1];
  if (!credential) throw new Problem(401, 'Send the header "Authorization: Bearer …" with your key or token.');
  return credential;
}

export function checkApiKey(given: string, keys: string[]): void {
  if (!isOneOf(given, keys)) throw new Problem(401, 'The API key is wrong.');
}

/** Vapi's older credentials come in a header of its own. A wrong key does not learn which agents exist. */
export function grantOf(c: Context, agents: Agents, apiKeys: string[]): Grant {
  const agent = param(c, 'agent');
  const vapiSecret = c.req.header('X-Vapi-Secret');
  const given = vapiSecret ? [vapiSecret, ...(c.req.header('Authorization')?.match(/\S+$/) ?? [])] : [bearerOf(c)];
  const holds = (keys: string[]): boolean => given.some((key) => isOneOf(key, keys));
  const anyConversation = holds(apiKeys);
  if (anyConversation || holds(agents.get(agent)?.gatewayKey ?? [])) return { agent, anyConversation };
  throw new Problem(401, 'The key is neither this agent\'s "gatewayKey" nor the API key.');
}

/** Compares digests, with every secret, so the time taken tells nothing of any secret's length or content. */
export function isOneOf(given: string, secrets: string[]): boolean {
  const digest = digestOf(given);
  return secrets.filter((secret) => timingSafeEqual(digest, digestOfSecret(secret))).length > 0;
}

function digestOf(text: string): Buffer {
  // A buffer made from text comes from Node's pool, and one that `hash` makes is allocated afresh.
  return Buffer.from(hash('sha256', text));
}

export function findAgent(agents: Agents, name: string): Agent {
  const agent = agents.get(name);
  if (agent) return agent;
  throw unknownAgent(name);
}

export function unknownAgent(name: string): Problem {
  return new Problem(
    404,
    `No agent is named ${JSON.stringify(name)}. Check agentName, or add it to "agents" in CUECARD_CONFIG.`,
  );
}
