import type { Limits } from '../config/limits.ts';
import { decodeText, isRecord, parseLossless } from '../lib/json.ts';
import { Problem } from '../lib/problem.ts';
import { type Source, sourceOf } from './exact-json.ts';

/** A call's arguments: those of its query and of its JSON body, which wins. A `Problem` says why they cannot be read. */
export function readArguments(query: string, body: Uint8Array, limits: Limits): Source | Problem {
  const inQuery = fromQuery(query);
  try {
    const inBody = sourceOf(decodeText(body).trim() || '{}', limits);
    if (Object.keys(inQuery).length === 0 || !isRecord(inBody.value)) return inBody;
    return sourceOf(JSON.stringify({ ...inQuery, ...(parseLossless(inBody.text) as object) }), limits);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return notCalled(`its arguments must be JSON or a query. ${error.message}`, error.status);
  }
}

export function notCalled(cause: string, status: Problem['status'] = 422): Problem {
  return new Problem(status, `The tool was not called, because ${cause}`);
}

/** A name that is repeated is a list. */
function fromQuery(query: string): Record<string, string | string[]> {
  const pairs = [...new URLSearchParams(query)].filter(([name]) => name !== 'conversation');
  const groups = [...Map.groupBy(pairs, ([name]) => name)];
  return Object.fromEntries(
    groups.map(([name, group]) => [name, group.length > 1 ? group.map(([, value]) => value) : (group[0]?.[1] ?? '')]),
  );
}
