import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Limits } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText, isRecord } from '../../lib/json.ts';
import { Problem } from '../../lib/problem.ts';
import { openJson } from './json.ts';
import { conversationsIn, type Envelope, type Incoming, jsonBody, type ToolReply } from './platform.ts';
import { shorten } from './shorten.ts';

const SIGNATURE_LIFE_MS = 5 * 60 * 1000;
/** Retell cuts a function's result here, wherever in the JSON that falls. */
const MAX_CHARACTERS = 15_000;

/** A custom function's `{name, call, args}`. With "args only", or as a GET, it has no envelope. */
export function openRetell(incoming: Incoming, limits: Limits, secret?: string): Envelope {
  if (secret !== undefined) checkSignature(incoming, secret);
  const text = decodeText(incoming.body);
  const sent = text.trim() ? parseJson(text, limits) : undefined;
  if (!isRecord(sent) || typeof sent.name !== 'string' || !(isRecord(sent.call) || isRecord(sent.args)))
    return { ...openJson(incoming, limits), fit };
  const call = isRecord(sent.call) ? sent.call : {};
  // Retell sends no id for the function's call, but only a retry repeats the transcript too.
  const fingerprint = (call.transcript_with_tool_calls ?? call.transcript) ? text : undefined;
  return {
    calls: [{ fingerprint, ...jsonBody(sent.args ?? {}) }],
    conversations: conversationsIn(call.metadata, call.retell_llm_dynamic_variables),
    fit,
  };
}

function fit(reply: ToolReply): ToolReply {
  if (reply instanceof Problem) return reply;
  const text = new TextDecoder().decode(reply.body);
  if (text.length <= MAX_CHARACTERS) return reply;
  return { ...reply, type: 'application/json', body: Buffer.from(shorten(text, MAX_CHARACTERS)) };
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
