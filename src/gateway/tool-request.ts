import { isUtf8 } from 'node:buffer';
import { describeLimit, type Limits, variableFor } from '../config/limits.ts';
import { causeOf, fetchWithoutTimeouts } from '../lib/fetch.ts';
import { decodeText } from '../lib/json.ts';
import { parseLocated } from '../lib/json-syntax.ts';
import { Problem } from '../lib/problem.ts';
import { readUpTo } from '../lib/streams.ts';
import { TimeoutError, withTimeout } from '../lib/timeout.ts';
import { jsonBody, type ToolReply } from './platforms/platform.ts';

export interface ToolRequest {
  url: URL;
  method: string;
  headers: Headers;
  body: Uint8Array;
  timeoutMs: number | undefined;
  /** A success in plain text, such as "Created", is read as a JSON string. Otherwise it is a 502. */
  acceptsText: boolean;
  /** Aborts when a stopping replica can wait no longer. */
  stopped: AbortSignal;
}

/** The request left, and no reply that can be read came back. The tool may have acted. */
export class NoReply extends Problem {}

/** The causes for which a request never leaves. */
const NOT_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|_TLS_/;

/** Calls a tool once. It never throws, and a `Problem` that it returns quotes nothing of the tool's. */
export async function requestTool(request: ToolRequest, limits: Limits): Promise<ToolReply> {
  const { url, method, headers, stopped, acceptsText, timeoutMs = limits.gatewayTimeoutMs } = request;
  const body = request.body.length > 0 && method !== 'GET' && method !== 'HEAD' ? Buffer.from(request.body) : null;
  try {
    return await withTimeout(timeoutMs, async (signal) =>
      read(
        await fetchWithoutTimeouts(url, {
          method,
          headers,
          body,
          redirect: 'manual',
          signal: AbortSignal.any([signal, stopped]),
        }),
        acceptsText,
        limits,
      ),
    );
  } catch (error) {
    // Not 503, which invites a retry: the tool may have acted.
    if (stopped.aborted)
      return new NoReply(
        504,
        describeLimit(limits, 'gatewayShutdownMs', 'Cuecard is stopping, and the tool took too many milliseconds'),
      );
    if (!(error instanceof TimeoutError)) {
      const cause = causeOf(error);
      return new (NOT_SENT.test(cause) ? Problem : NoReply)(502, `The request to the tool failed (${cause}).`);
    }
    const setting = request.timeoutMs ? 'its "timeoutMs"' : variableFor('gatewayTimeoutMs');
    return new NoReply(504, `The tool did not answer within ${timeoutMs} ms (${setting}).`);
  }
}

async function read(response: Response, acceptsText: boolean, limits: Limits): Promise<ToolReply> {
  const { status } = response;
  if (status >= 300 && status < 400 && status !== 304) {
    await response.body?.cancel();
    return new NoReply(502, `The tool answered with a redirect (${status}), which is not followed.`);
  }
  // Counted after decompression, so that a small body cannot grow past the limit.
  const body = await readUpTo(response.body ?? [], limits.maxResultBytes);
  if (body.length > limits.maxResultBytes)
    return new NoReply(502, describeLimit(limits, 'maxResultBytes', "The tool's response has too many bytes"));
  const mistake = body.length === 0 ? undefined : mistakeIn(body);
  if (mistake === undefined) {
    const type = response.headers.get('Content-Type')?.match(/^application\/([\w.-]+\+)?json(;[^,]*)?$/i)?.[0];
    return { status, type: type ?? 'application/json', body };
  }
  // An error page goes back as text, so that no browser runs it on this origin.
  if (status >= 400) return { status, type: 'text/plain; charset=utf-8', body };
  const text = acceptsText ? plainTextIn(body) : undefined;
  if (text !== undefined) return { status, type: 'application/json', body: jsonBody(text).body };
  return new NoReply(502, `The tool's response is not JSON in UTF-8${mistake && `: ${mistake}`}.`);
}

/** Nothing for a page, which may be a proxy's sign-in form, or for broken JSON. Many APIs call any text `text/html`. */
function plainTextIn(body: Uint8Array): string | undefined {
  const text = isUtf8(body) ? decodeText(body).trim() : undefined;
  return text === undefined || /^[<{[]/.test(text) ? undefined : text;
}

/** `undefined` for JSON, and empty where the encoding is at fault. */
function mistakeIn(body: Uint8Array): string | undefined {
  try {
    parseLocated(decodeText(body));
    return undefined;
  } catch (error) {
    return error instanceof SyntaxError ? error.message : '';
  }
}
