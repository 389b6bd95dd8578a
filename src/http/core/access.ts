import { hash, timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import type { Grant } from '../../gateway/gateway.ts';
import { memoize } from '../../lib/memoize.ts';
import { Problem } from '../../lib/problem.ts';
import type { Services } from '../../services.ts';
import { param } from './route.ts';

const digestOfOwn = memoize(digestOf);

export function bearerOf(c: Context): string {
  const credential = c.req.header('Authorization')?.match(/^Bearer\s+(\S+)$/i)?.[1];
  if (!credential) throw new Problem(401, 'Send the header "Authorization: Bearer …" with your key or token.');
  return credential;
}

export function checkApiKey(given: string, keys: string[]): void {
  if (!isOneOf(given, keys)) throw new Problem(401, 'The API key is wrong.');
}

/** Vapi's older credentials come in a header of its own. A wrong key does not learn which agents exist. */
export function grantOf(c: Context, { agents, apiKeys }: Services): Grant {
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
  return secrets.filter((secret) => timingSafeEqual(digest, digestOfOwn(secret))).length > 0;
}

function digestOf(text: string): Buffer {
  return hash('sha256', text, 'buffer');
}
