import type { Limits } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText } from '../../lib/json.ts';
import type { Problem } from '../../lib/problem.ts';
import type { Envelope, Incoming } from './platform.ts';

/** No envelope at all: ElevenLabs, and any platform that sends the request that its user defined. */
export function openJson({ headers, body }: Incoming, limits: Limits): Envelope {
  try {
    parseJson(decodeText(body), limits);
  } catch (error) {
    // A body that is not JSON is the tool's business, but one past a limit is refused here as anywhere.
    if ((error as Problem).status !== 400) throw error;
  }
  const fingerprint = headers.get('Idempotency-Key') || undefined;
  return { calls: [{ fingerprint, body, type: headers.get('Content-Type') }], conversations: [] };
}
