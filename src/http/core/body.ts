import type { Context } from 'hono';
import type { z } from 'zod';
import { describeLimit, type Limits, pastLimit } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { decodeText } from '../../lib/json.ts';
import { Problem, parseOrRefuse } from '../../lib/problem.ts';
import { readUpTo } from '../../lib/streams.ts';
import { TimeoutError, withTimeout } from '../../lib/timeout.ts';

type BodyLimit = 'maxResultBytes' | 'maxInputBytes' | 'maxReplyBytes';
type TimeLimit = 'bodyTimeoutMs' | 'turnTimeoutMs';

/** The body as a JSON object of this schema; none at all counts as `{}`. */
export async function readJson<S extends z.ZodType>(
  c: Context,
  limits: Limits,
  schema: S,
  limit?: BodyLimit,
): Promise<z.output<S>> {
  const text = await readText(c, limits, limit);
  return parseOrRefuse(schema, text.trim() ? parseJson(text, limits) : {});
}

/** The content type is ignored, because curl and many tools label JSON as a form. */
export async function readText(c: Context, limits: Limits, limit?: BodyLimit): Promise<string> {
  return decodeText(await readBytes(c, limits, limit));
}

export async function readBytes(c: Context, limits: Limits, limit: BodyLimit = 'maxResultBytes'): Promise<Uint8Array> {
  checkHeaders(c, limits, limit);
  // The adapter reads a body of known length without making a web stream, which is much faster.
  const reading: Promise<Uint8Array> = c.req.header('Content-Length')
    ? c.req.arrayBuffer().then((buffer) => new Uint8Array(buffer))
    : readUpTo(c.req.raw.body?.values({ preventCancel: true }) ?? [], limits[limit]);
  const bytes = await refuseIfSlow(reading, limits, 'bodyTimeoutMs');
  if (bytes.length > limits[limit]) throw tooLarge(limits, limit);
  return bytes;
}

/** The body as it arrives, with `silence` allowed between its chunks. */
export async function* streamBody(c: Context, limits: Limits, silence: TimeLimit): AsyncGenerator<Uint8Array> {
  checkHeaders(c, limits, 'maxReplyBytes');
  const reader = c.req.raw.body?.getReader();
  while (reader) {
    const { done, value } = await refuseIfSlow(reader.read(), limits, silence);
    if (done) return;
    yield value;
  }
}

function checkHeaders(c: Context, limits: Limits, limit: BodyLimit): void {
  if (Number(c.req.header('Content-Length')) > limits[limit]) throw tooLarge(limits, limit);
  const encoding = c.req.header('Content-Encoding');
  if (encoding && encoding !== 'identity') throw new Problem(400, 'Send the body uncompressed.');
}

function tooLarge(limits: Limits, limit: BodyLimit): Problem {
  return pastLimit(limits, limit, 'The body has too many bytes');
}

async function refuseIfSlow<T>(reading: Promise<T>, limits: Limits, limit: TimeLimit): Promise<T> {
  try {
    return await withTimeout(limits[limit], () => reading);
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw new Problem(400, 'The body broke off before its end.');
    throw new Problem(408, describeLimit(limits, limit, 'The body took too many milliseconds'));
  }
}
