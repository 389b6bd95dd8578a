import { createParser } from 'eventsource-parser';
import { type Limits, pastLimit } from '../../config/limits.ts';
import { parseJson } from '../../fields/json.ts';
import { Problem } from '../../lib/problem.ts';

/** The AI SDK's last event, which is not JSON. */
export const DONE = '[DONE]';

/** Room for an event's own keys around a result. */
const ENVELOPE_BYTES = 4096;
const ENVELOPE_DEPTH = 4;

/** The JSON of each server-sent event in a body. The body is read no faster than its events are taken. */
export async function* eventsOf(body: AsyncIterable<Uint8Array>, limits: Limits): AsyncGenerator<unknown> {
  // A result may travel as a string, in which each quote is escaped.
  const maxBufferSize = 2 * limits.maxResultBytes + ENVELOPE_BYTES;
  const wrapped = { ...limits, maxJsonDepth: limits.maxJsonDepth + ENVELOPE_DEPTH };
  const decoder = new TextDecoder();
  const ready: string[] = [];
  const parser = createParser({
    maxBufferSize,
    onEvent: ({ data }) => ready.push(data),
    onError({ type }): void {
      if (type === 'max-buffer-size-exceeded') throw pastLimit(limits, 'maxResultBytes', 'An event has too many bytes');
    },
  });
  function* parse(text: string): Generator<unknown> {
    parser.feed(text);
    for (const data of ready.splice(0)) {
      // Servers send all sorts of things to keep a connection alive.
      if (data.trimStart().startsWith('{')) yield parseJson(data, wrapped);
      else if (data.trim() === DONE) yield DONE;
    }
  }

  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > limits.maxReplyBytes) throw pastLimit(limits, 'maxReplyBytes', 'The stream has too many bytes');
    yield* parse(decoder.decode(chunk, { stream: true }));
  }
  // A saved stream often lacks its last blank line, but a stream that was cut ends in half an event.
  try {
    yield* parse('\n\n');
  } catch (error) {
    if (!(error instanceof Problem && error.status === 400)) throw error;
  }
}
