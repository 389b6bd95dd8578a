import type { Tool } from '../config/agents.ts';
import { Problem } from '../lib/problem.ts';

/**
 * The refusal for a tool that must not be called without the visitor's headers, or nothing if it may be called.
 * `headers` is absent where the store could not say.
 */
export function checkIdentity({ identity }: Tool, headers: Record<string, string> | undefined): Problem | undefined {
  if (!identity) return undefined;
  const refuse = (status: 403 | 503, cause: string): Problem =>
    new Problem(status, `The tool was not called, because it needs the visitor's identity and ${cause}.`);
  if (!headers) return refuse(503, 'the store did not answer in time. Try again');
  const present = Object.entries(headers).flatMap(([name, value]) => (value.trim() ? name.toLowerCase() : []));
  if (present.length === 0) return refuse(403, 'the call names no conversation that has "headers"');
  const missing = identity === 'required' ? [] : identity.filter((name) => !present.includes(name.toLowerCase()));
  return missing.length > 0 ? refuse(403, `the conversation's "headers" lack ${missing.join(' and ')}`) : undefined;
}
