import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Limits } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText, isRecord } from '../../lib/json.ts';
import { Problem } from '../../lib/problem.ts';
import { openJson } from './json.ts';
import { conversationsIn, type Envelope, type Incoming, jsonBody } from './platform.ts';

const SIGNATURE_LIFE_MS = 5 * 60 * 1000;

/** A custom function's `{name, call, args}`. With "args only", or as a GET, it has no envelope. */
export function openRetell(incoming: Incoming, limits: Limits, secret?: string): Envelope {
  if (secret !== undefined) checkSignature(incoming, secret);
  const text = decodeText(incoming.body);
  const sent = text.trim() ? parseJson(text, limits) : undefined;
  if (!isRecord(sent) || typeof sent.name !== 'string' || !(isRecord(sent.call) || isRecord(sent.args)))
    return openJson(incoming, limits);
  const call = isRecord(sent.call) ? sent.call : {};
  // Retell sends no id for the function's call, but only a retry repeats the transcript too.
  const fingerprint = (call.transcript_with_tool_calls ?? call.transcript) ? text : undefined;
  return {
    calls: [{ fingerprint, ...jsonBody(sent.args ?? {}) }],
    conversations: conversationsIn(call.metadata, call.retell_llm_dynamic_variables),
  };
}

function checkSignature({ headers, body }: Incoming, secret: string): void {
  const [, time, digest] = headers.get('X-Retell-Signature')?.match(/^v=(\d+),d=([\da-f]{64})$/i) ?? [];
  if (!time || !digest) throw new Problem(401, 'The header X-Retell-Signature is missing or malformed.');
  const expected = createHmac('sha256', secret).update(body).update(time).digest();
  if (!timingSafeEqual(expected, Buffer.from(digest, 'hex')))
    throw new Problem(401, 'X-Retell-Signature is wrong. The tool\'s "secret" must be the key that Retell signs with.');
  if (Math.abs(Date.now() - Number(time)) > SIGNATURE_LIFE_MS)
    throw new Problem(401, "X-Retell-Signature was made more than five minutes from this server's time.");
}
