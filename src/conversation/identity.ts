import { Problem } from '../lib/problem.ts';
import type { Draft } from './draft.ts';
import { keyOf } from './records.ts';

export const HEADERS = keyOf('headers');

/** The visitor's identity. It goes to the agent's endpoint and tools, and nowhere else. */
export function headersOf(draft: Draft): Record<string, string> {
  return draft.get('headers')?.record ?? {};
}

/** Refuses an id that the caller chose: whoever guessed it could have a tool called in this visitor's name. */
export function storeHeaders(draft: Draft, headers: Record<string, string>): void {
  const message = 'need an id that the server made: leave "id" out';
  if (draft.state.ownId) draft.keep('headers', '', headers);
  else if (Object.keys(headers).length > 0)
    throw new Problem(422, `headers: ${message}`, [{ path: 'headers', message }]);
}
